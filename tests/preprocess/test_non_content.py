"""What made-up posts share without being about it gives no terms, and what they are about keeps its terms."""

import pytest

from tests.preprocess.shortcuts import list_terms

SUBJECTS = [
    "Origami dragon tutorial",
    "Restoring rusty axes",
    "Otters holding hands",
    "Parrot sings opera",
    "Medieval bread explained",
    "Beginner watercolour skies",
]
CHINESE_SUBJECTS = ["折纸教程", "修复旧斧头", "水獭牵手", "鹦鹉唱歌剧", "古代面包", "水彩天空"]


def list_term_sets(texts, author=None):
    authors = [author or f"user{row}" for row in range(len(texts))]
    return [set(terms.split()) for terms in list_terms(*texts, authors=authors)]


@pytest.mark.parametrize(
    ("wording", "author"),
    [
        ("Just finished {} on Quizzo, beat my score", None),
        ("RT @ann: Just finished {} on Quizzo, beat my score", None),
        ("{} https://example.org/1 Your daily dose of wonder", None),
        ("{} via @Clips", None),
        ("Look what I found on ShopNest! {0} https://example.org/{0[1]}{0[2]}", None),
        ("Now playing: {0} https://example.org/watch?v={0[1]}{0[2]} #NowPlaying", None),
        ("I liked a @Clips video {}", None),
        ("{} (Sent from my iPhone)", None),
        ("{} Скачайте наше приложение", None),
        ("{}. Harbour Gazette, news worth knowing", "gazette"),
        ("{} @gazette", "gazette"),
        ("@ann @bo, @cy @di {}", None),
        ("{} #fyp #viral #PhotoOfTheDay #love", None),
    ],
)
def test_shared_wording_gives_no_terms(wording, author):
    expected = [terms | {"@ann"} if wording.startswith("RT") else terms for terms in list_term_sets(SUBJECTS)]
    assert list_term_sets([wording.format(subject) for subject in SUBJECTS], author) == expected


def test_share_wording_goes_in_a_script_without_spaces():
    shared = [f"{subject}（分享自小鹿视频）" for subject in CHINESE_SUBJECTS]
    assert list_term_sets(shared) == list_term_sets(CHINESE_SUBJECTS)


@pytest.mark.parametrize(
    "wording",
    [
        "Ferry hits the pier at Dunmere. {}",
        "{}: Ferry hits the pier at Dunmere https://example.org/1",
        "{}: Ferry hits the pier at Dunmere https://example.org/1 via @Gazette",
        "{} https://example.org/1 QT @port Ferry hits the pier at Dunmere",
        "Ferry hits the pier at Dunmere. {0} https://t.co/{0[1]}{0[2]}",
        "Ferry hits the pier at Dunmere. {0} https://example.org/ferry?from={0[1]}{0[2]}",
        "Ferry hits the pier at Dunmere. {0} https://example.org/{0[1]}{0[2]}.jpg",
        "{} #Ferry #Pier #Dunmere",
    ],
)
def test_a_headline_with_different_comments_is_content(wording):
    for terms in list_term_sets([wording.format(subject) for subject in SUBJECTS]):
        assert {"ferri", "pier", "dunmer"} <= terms


def test_copies_and_close_variants_of_one_sentence_are_content():
    middles = ["the old", "the north", "the old stone", "a small", "a stone", "the north stone"]
    variants = [f"Ferry hits {middle} pier at Dunmere" for middle in middles]
    for texts in (variants, ["Download the ferry app at the Dunmere pier"] * 9):
        assert all({"ferri", "pier", "dunmer"} <= terms for terms in list_term_sets(texts))


def test_a_message_that_one_account_repeats_is_no_signature():
    message = "The ferry from Marlow has hit the pier at Dunmere, and nobody is hurt"
    for terms in list_term_sets([f"{subject}: {message}" for subject in SUBJECTS], "gazette"):
        assert {"ferri", "dunmer", "hurt"} <= terms


def test_a_hashtag_or_handle_that_people_use_alone_stays_in_a_long_row():
    texts = ["#fyp #Storm #viral #love", "@ann @bo @port @cy", "#storm @port"]
    assert list_term_sets(texts)[:2] == [{"#storm", "storm"}, {"@port"}]


def test_a_row_does_not_run_on_into_the_next_post():
    assert list_term_sets(["@ann @bo", "@cy @di"]) == [{"@ann", "@bo"}, {"@cy", "@di"}]
