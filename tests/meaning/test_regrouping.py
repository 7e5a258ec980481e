"""What meaning does to topics, with ready-made vectors."""

from collections import Counter
from itertools import cycle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import block_diag
from scipy.sparse import csr_array

import hottopic
from hottopic.meaning.communities import find_communities
from tests.made_up import post
from tests.meaning.made_up_meanings import (
    FERRY_ES,
    THEMES,
    complain,
    embed,
    find_groups,
    frame,
    two_languages,
)
from tests.talk import BAKING, COMET, FERRY, STRIKE, write

ENGLISH, SPANISH = " and they were with the", " y que los del por"
PLACES = ["Quillby", "Dunmarrow", "Oxmere", "Fenwold", "Harwick"]
OTHER_PLACES = ["Ashgill", "Brantor", "Corvale", "Eskdon", "Gorsey"]


def name(posts, names):
    """Let every other post have one of the names."""
    endings = cycle([ending for each in names for ending in (f" {each}", "")])
    return [each | {"text": each["text"] + next(endings)} for each in posts]


def embed_with(posts, meanings):
    """Embed each post without its function words, and with more words that its kind is meant to say."""
    texts = (each["text"].replace(ENGLISH, "").replace(SPANISH, "") for each in posts)
    kinds = (each["id"].split()[0] for each in posts)
    return embed(f"{text} {meanings.get(kind, '')}" for text, kind in zip(texts, kinds, strict=True))


def fix_word_topics(monkeypatch, posts, *topics):
    """Let words find these topics, the largest first. Each lists the kinds of posts that it has."""
    numbers = {kind: number for number, kinds in enumerate(topics) for kind in kinds.split()}
    in_order = sorted(posts, key=lambda each: each["created_at"])
    labels = np.array([numbers[each["id"].split()[0]] for each in in_order], np.int32)
    monkeypatch.setattr("hottopic.meaning.regrouping.find_topics", lambda *arguments: labels)


def with_meaning(posts, change=lambda vectors: vectors, **options):
    return find_groups(posts, embeddings=change(embed(each["text"] for each in posts)), **options)


def complaints(count=60):
    return [each for theme in THEMES for each in complain(theme, count)]


def assert_themes_are_found(groups, count, share=0.9):
    leading = [Counter(group).most_common(1)[0] for group in groups[:3]]
    assert sorted(name for name, _ in leading) == sorted(THEMES)
    for (_, posts), group in zip(leading, groups, strict=False):
        assert posts >= share * max(count, len(group))


def test_one_story_in_two_languages_is_one_topic():
    assert len(find_groups(two_languages())) == 5
    groups = with_meaning(two_languages())
    assert groups[0] == ["barco"] * 30 + ["ferry"] * 30
    assert sorted(groups[1:]) == [[name] * 30 for name in ("baking", "comet", "strike")]


def test_complaints_that_share_few_words_form_themes_and_an_event_stays_whole():
    posts = complaints() + write("comet", 12, COMET, hours=(9, 10))
    assert len(find_groups(posts)[0]) < 30
    groups = with_meaning(posts)
    assert_themes_are_found(groups, 60)
    assert ["comet"] * 12 in groups


def test_a_model_whose_cosines_are_all_high_does_as_well():
    def crowd(vectors):
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True) + 0.25

    assert with_meaning(two_languages(), crowd) == with_meaning(two_languages())
    assert_themes_are_found(with_meaning(complaints(), crowd), 60)


def test_vectors_that_say_nothing_leave_clear_stories_alone():
    assert sorted(with_meaning(two_languages(), np.ones_like)) == sorted(find_groups(two_languages()))


def test_a_story_that_fills_the_day_is_joined_too():
    posts = two_languages() + write("ferry", 300, FERRY)[30:] + write("barco", 300, FERRY_ES)[30:]
    assert with_meaning(posts)[0] == ["barco"] * 300 + ["ferry"] * 300


def test_posts_outside_the_sample_follow_it(monkeypatch):
    monkeypatch.setattr("hottopic.meaning.constants.MAX_SAMPLE", 75)
    assert with_meaning(two_languages())[0] == ["barco"] * 30 + ["ferry"] * 30
    monkeypatch.setattr("hottopic.meaning.constants.MAX_SAMPLE", 240)
    assert_themes_are_found(with_meaning(complaints(120)), 120, share=0.75)


def test_names_join_a_report_and_the_reactions_to_it_in_another_language():
    """The two mean a little alike, as do the reactions and a second report, which has other names."""

    def find(places):
        posts = name(write("ferry", 40, FERRY, suffix=ENGLISH), PLACES)
        posts += name(write("comet", 40, COMET, suffix=ENGLISH), OTHER_PLACES)
        posts += name(write("miedo", 40, "miedo susto ayuda fuerza rezar abrazo", suffix=SPANISH), places)
        posts += write("strike", 40, STRIKE, suffix=ENGLISH) + write("baking", 40, BAKING, suffix=ENGLISH)
        kinds = {"ferry": "sky dawn", "comet": "ferry pier", "miedo": f"{FERRY} {COMET}"}
        return find_groups(posts, embeddings=embed_with(posts, kinds))[0]

    assert find(PLACES) == ["ferry"] * 40 + ["miedo"] * 40
    assert len(find(["Tarbeck", "Ulvane", "Wexmoor", "Yarrin", "Zelby"])) == 40


def test_two_matches_that_a_model_finds_alike_are_kept_apart_by_their_names():
    def count_topics(spell):
        posts = write("north", 40, spell("Quillby Dunmarrow") + " corner header")
        posts += write("south", 40, spell("Oxmere Fenwold") + " penalty tackle")
        posts += write("strike", 40, STRIKE) + write("baking", 40, BAKING) + write("comet", 40, COMET)
        vectors = embed_with(posts, dict.fromkeys(["north", "south"], f"{FERRY} {FERRY} {FERRY}"))
        return len(find_groups(posts, embeddings=vectors))

    assert count_topics(str.lower) == 4
    assert count_topics(str) == 5


def test_a_few_posts_of_an_event_under_a_hashtag_of_their_own_become_its_side(monkeypatch):
    posts = write("ferry", 150, FERRY) + write("comet", 40, COMET) + write("baking", 40, BAKING)
    posts = name(posts[:60], ["#quillby"]) + posts[60:] + write("tag", 10, "#quillby")
    fix_word_topics(monkeypatch, posts, "ferry", "comet", "baking", "tag")
    placed = hottopic.detect(frame(posts), embeddings=embed_with(posts, {"tag": "ferry pier"})).assignments
    assert placed["topic"][placed["id"].str.match("ferry|tag")].nunique() == 1
    assert placed["side"].tail(10).nunique(dropna=False) == 1
    assert placed["side"].iloc[-1] not in set(placed["side"].head(150).dropna())


def test_a_post_that_says_little_joins_the_theme_of_its_author():
    posts = complaints()
    replies = [
        each
        | {"id": f"{first['id']} again", "author": first["author"]}
        | {"text": f"{each['text']} {first['text'].split()[-1]}"}
        for each, first in zip(write("reply", 18), posts[::10], strict=True)
    ]

    def count_strays(more):
        groups = with_meaning(posts + more)[:3]
        return 198 - sum(Counter(group).most_common(1)[0][1] for group in groups)

    assert count_strays(replies) <= 6
    assert count_strays([each | {"author": each["id"]} for each in replies]) >= 12


def test_a_word_that_two_stories_share_does_not_keep_them_together(monkeypatch):
    """In the second language, words make one topic of both. Each half means what an English topic does."""
    shared = "sismo temblor magnitud alerta heridos rescate"
    posts = write("ferry", 40, FERRY) + write("comet", 40, COMET) + write("strike", 40, STRIKE)
    posts += write("baking", 40, BAKING)
    posts = [each | {"text": each["text"] + ENGLISH} for each in posts]
    posts += write("barco", 30, shared, suffix=SPANISH) + write("astro", 30, shared, suffix=SPANISH)
    fix_word_topics(monkeypatch, posts, "barco astro", "ferry", "comet", "strike", "baking")
    vectors = embed_with(posts, {"barco": f"{FERRY} {FERRY}", "astro": f"{COMET} {COMET}"})
    assert sorted(find_groups(posts, embeddings=vectors)[:2]) == [
        ["astro"] * 30 + ["comet"] * 40,
        ["barco"] * 30 + ["ferry"] * 40,
    ]


def test_two_meanings_under_the_same_words_become_sides():
    shared = "sismo temblor magnitud alerta heridos rescate"
    posts = write("ferry", 40, FERRY) + write("baking", 40, BAKING)
    posts += write("norte", 30, shared) + write("sur", 30, shared)
    vectors = embed_with(posts, {"norte": f"{STRIKE} {STRIKE}", "sur": f"{COMET} {COMET}"})
    placed = hottopic.detect(frame(posts), embeddings=vectors).assignments.tail(60)
    assert placed["topic"].nunique() == 1
    assert sorted([set(placed["side"][:30]), set(placed["side"][30:])], key=min) == [{1}, {2}]


def test_vectors_follow_their_rows_past_skipped_rows_copies_and_any_index():
    posts = frame(two_languages()).sample(frac=1, random_state=0)
    posts = pd.concat([posts.head(3).assign(text=None, id="bad"), posts.head(2), posts])
    vectors = pd.Series(list(embed(posts["text"].fillna("x"))), posts.index)
    vectors.iloc[0] = vectors.iloc[0] * np.nan
    placed = hottopic.detect(posts, embeddings=vectors).assignments.dropna(subset="id")
    topics = placed["topic"].groupby(placed["id"].str.split().str[0]).unique().map(list)
    assert topics["ferry"] == topics["barco"] != topics["comet"]
    assert len(topics["ferry"]) == 1


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (np.ones((2, 8)), "2 vectors for 3 posts"),
        (np.ones(3), "a 2D array"),
        ([[1, 2], [3], [4, 5]], "a 2D array"),
        (True, "a 2D array"),
        ([[1, 2], [3, np.nan], [4, 5]], "row 1 "),
        ([[1, 2], [3, 4], [0, 0]], "row 2 is all zeros"),
    ],
)
def test_bad_vectors_are_refused(vectors, message):
    with pytest.raises(hottopic.HottopicError, match=message):
        hottopic.detect(["one", "two", "three"], embeddings=vectors)


def test_the_methods_of_the_papers_refuse_vectors():
    with pytest.raises(hottopic.HottopicError, match="Only peaks takes embeddings="):
        with_meaning(two_languages(), method="mdpc")


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(
        st.lists(st.sampled_from([*FERRY.split(), "@ada", "#tag", "the"]), min_size=1, max_size=4),
        min_size=1,
        max_size=40,
    ),
    st.sampled_from([0.1, 1, 10]),
    st.sampled_from([8, 6000]),
)
def test_any_small_day_gives_whole_topics_that_keep_copies_together(texts, granularity, most):
    posts = frame([post(str(number), " ".join(words), author=None) for number, words in enumerate(texts * 2)])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hottopic.meaning.constants.MAX_SAMPLE", most)
        found = hottopic.detect(posts, embeddings=embed(posts["text"]), granularity=granularity)
    topics = found.assignments["topic"]
    assert (topics.groupby(posts["text"]).nunique(dropna=False) == 1).all()
    assert (topics.value_counts() >= 3).all()


def test_communities_are_the_cliques_of_a_ring():
    edges = block_diag(*[np.ones((6, 6)) - np.eye(6)] * 5)
    for first in range(0, 30, 6):
        edges[first, first - 1] = edges[first - 1, first] = 1
    labels = find_communities(csr_array(edges), 1, runs=4).reshape(5, 6)
    assert (labels == labels[:, :1]).all()
    assert len(set(labels[:, 0])) == 5
