"""Forgetting: first which posts go and stay out, then what becomes of their days' rankings."""

import math
from datetime import timedelta
from pathlib import Path

import pytest

from hottopic.errors import HottopicError
from hottopic.forgetting.requests import forget
from hottopic.importing.options import ReadOptions
from hottopic.intake.files import store_file
from hottopic.posts import DELETED_SCHEMA, Batch
from hottopic.report.publishing import publish_site
from hottopic.store.bulk import copy_out
from hottopic.store.collections import create_collection
from hottopic.store.crawls.server_ids import save_server_ids
from hottopic.store.posts.amendments import find_by_prefix, keep_held
from hottopic.store.posts.forgetting import search
from hottopic.store.posts.saving import save_batch
from hottopic.tasks.link import link_stories
from tests.made_up import MONDAY, NOON, analyse, post, save, select, table, week_posts
from tests.ranked import BRIDGE, COMET, OTTERS, rank_day
from tests.store.posts.shortcuts import (
    change,
    forget_author,
    forget_post,
    list_tables_holding,
    prune,
    stored_ids,
)

SECRET = "Storm Willa flooded my xylophonium"
TRACES = r"xylophon|\mada\M"
TOPICS = "select day, rank, topic_id from hot_topics order by 1, 2"
DID = "did:plc:madeup234"


@pytest.fixture
def analysed(collection):
    """Day 0 is closed and day 5 open."""
    echo = post("echo", f"RT @ada: {SECRET}", repost_of="@ada")
    save(collection, *week_posts(0, 5), post("secret", SECRET, author="Ada"), echo)
    analyse()
    return collection


@pytest.fixture(params=["stored", "pruned"])
def maybe_prune(request):
    return lambda collection: request.param == "pruned" and prune(collection)


def load(collection, content, name="posts.csv", **reading):
    Path(name).write_text(content)
    return change(store_file, collection, Path(name).resolve(), ReadOptions(**reading))


def count_gone(forgotten):
    return len(forgotten.post_keys) + forgotten.pruned_posts


def test_a_forgotten_author_is_in_no_table_and_does_not_come_back(analysed, maybe_prune):
    save(analysed, post("secret", SECRET, seen_at=NOON + timedelta(1), created_at=None, is_date_only=None))
    assert {"post_versions", "day_terms", "post_vectors"} <= set(list_tables_holding(TRACES))
    maybe_prune(analysed)
    assert count_gone(forget_author("@ADA")) == 2
    today = {"created_at": NOON + timedelta(5)}
    assert save(analysed, post("new", author="ada", **today), post("again", repost_of="@Ada", **today)) == 0
    assert list_tables_holding(TRACES) == []


COPIES = [
    post("1", "RT @ada: words", repost_of="555555555555"),
    post("2", "So true QT @Ada words"),
    post("3", "“@ada: words” ha"),
    post("4", "转发 //@bo:好 //@ada:words"),
    post("5", "RT @ada今日の words"),
    post("6", "words", repost_of="666666666666", original_author="ada"),
    post("7", "Look at this", quote_of="777777777777", original_author="ada"),
    post("8", "Look at that", quote_of="111111111111"),
    post("9", "words", repost_of="111111111111"),
    post("10", "RT @bo: Look at that", repost_of="8"),
    post("11", "RT  @ada: words"),
    post("12", "RT\u00a0@ada: words"),
    post("13", "RT ＠ada: words"),
    post("14", "RT .@ada: words"),
    post("15", "QRT @ada words"),
    post("16", "转发 @ada：words"),
    post("17", "Retweeted Ada L (@ada): words"),
]
OTHERS = [
    post("mention", "Hello @ada, and ada"),
    post("longer name", "RT @ada_lovelace: words //@ada的猫:words", author="adam"),
    post("other server", "RT @ada@example.org: words", author="ada@example.org"),
    post("appeal", "Please RT @ada's appeal, 转发 @ada 看看, and ART @ada: words"),
    post("quote of a quote", "I agree", quote_of="8"),
    post("same words", "words", author="bo"),
]


def test_reposts_and_quotes_go_and_stay_out_but_other_peoples_posts_stay(collection):
    save(collection, post("111111111111", "words", author="ada"), *COPIES, *OTHERS)
    assert count_gone(forget_author("ada")) == len(COPIES) + 1
    later = [each | {"id": f"later {each['id']}", "created_at": NOON + timedelta(3, 1)} for each in COPIES]
    assert save(collection, *COPIES, *later) == 0
    assert stored_ids() == sorted(each["id"] for each in OTHERS)


@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("张三", {"text": "好 //@张三：今天"}),
        ("émile", {"text": "RT @ÉMILE: oui"}),
        ("ada@example.org", {"repost_of": "https://example.org/users/ada/statuses/1"}),
        (DID, {"quote_of": f"at://{DID}/app.bsky.feed.post/1"}),
    ],
)
def test_a_repost_goes_though_its_original_was_never_stored(collection, name, copy):
    save(collection, post("copy") | copy, post("other"))
    assert forget_author(name).unknown_authors == []
    assert stored_ids() == ["other"]


@pytest.mark.parametrize("author", ["424242", "928bc105e1b4", "Ada Lovelace", "ada@example.org"])
def test_retweets_under_another_name_go_unless_the_words_may_be_somebody_elses(
    collection, maybe_prune, author
):
    shared, copied = "Our whole caucus stands behind this bill", "A famous line that everybody repeats"
    later, earlier = ({"created_at": NOON + timedelta(hours=hours)} for hours in (1, -1))
    own = [post(f"own {text}", text, author=author) for text in (SECRET, shared, copied, "Good morning")]
    echoes = [post("rt", f"RT @ada {SECRET}", **later), post("qt", f"Oh no QT @ada: {SECRET}", **later)]
    others = [
        post("colleague", shared, author="515151"),
        post("colleague's", f"RT @bo: {shared}", **later),
        post("star's", f"RT @star: {copied}", **earlier),
        post("greeting", "RT @bo: Good morning", **later),
    ]
    save(collection, *own, *echoes, *others)
    analyse()
    maybe_prune(collection)
    assert count_gone(forget_author(author)) == len(own + echoes)
    assert list_tables_holding("xylophon") == []
    assert save(collection, post("again", f"RT @ada: {SECRET}", created_at=NOON + timedelta(5))) == 0


def test_a_repost_that_names_the_authors_post_shows_what_other_retweets_call_them(collection, maybe_prune):
    next_day = {"created_at": NOON + timedelta(1)}
    save(
        collection,
        post("111111111111", "words", author="424242"),
        post("rt", "RT @Ada: words", repost_of="111111111111"),
        post("chain", "//@bo:well said //@Ada:words", repost_of="111111111111"),
        post("older", f"RT @ada: {SECRET}", repost_of="555555555555", **next_day),
        post("namesake", "Tea is ready", author="ada", namespace="weibo", **next_day),
        post("bo's", "RT @bo: Tea is cold", **next_day),
    )
    analyse()
    maybe_prune(collection)
    assert count_gone(forget_author("424242")) == 4
    assert stored_ids() == ["bo's", "namesake"]
    assert save(collection, post("again", "RT @ada: more words", **next_day)) == 0


def test_forgetting_a_post_takes_its_retweets_and_leaves_the_authors_others(collection, maybe_prune):
    long = f"{SECRET} and the water is still rising in the lower part of the music room"
    own = [post("1", f"{long} https://t.co/a", author="ada"), post("2", "Tea is ready", author="ada")]
    echoes = [
        post(str(n), f"RT @ada: {text}", repost_of="@ada")
        for n, text in ((3, long[:90]), (4, "Tea is ready"))
    ]
    save(collection, *own, *echoes)
    analyse()
    maybe_prune(collection)
    assert count_gone(forget_post("1")) == 2
    assert list_tables_holding("xylophon") == []
    assert "day_terms" in list_tables_holding(r"\mtea\M")


def test_a_row_number_means_a_post_only_within_its_file(collection):
    header = "id,created_at,text,author,repost_of\n"
    load(collection, f"{header}7,2025-03-10 10:00,Fog,ada,\n8,2025-03-10 11:00,Yes: Fog,bo,7\n", "a.csv")
    load(collection, f"{header}7,2025-03-10 10:00,Sun,cy,\n9,2025-03-10 11:00,Sun,bo,7\n", "b.csv")
    forget_author("ada")
    forget_author("7")
    load(collection, f"{header}7,2025-03-11 10:00,Hail,cy,\n5,2025-03-11 11:00,Hail,bo,7\n", "c.csv")
    assert sorted(select("select text from posts")) == [("Hail",), ("Hail",), ("Sun",), ("Sun",)]


@pytest.mark.parametrize("author", ["ada", ""])
@pytest.mark.parametrize("ids", [("1", "2"), ("a81f3c9d27be", "b81f3c9d27be")])
def test_a_forgotten_post_does_not_come_back_in_any_disguise(collection, author, ids):
    def export(first, second, by=author):
        rows = f"{first},2025-03-10 23:10:05,{SECRET},{by}\n{second},2025-03-10 23:10:05,Fog,{by}\n"
        return f"id,created_at,text,author\n{rows}"

    existing = change(create_collection, "existing")
    load(collection, export(*ids))
    load(existing, export("41", "42"), source_timezone="Asia/Kolkata")
    assert count_gone(forget_post(ids[0])) == 2
    load(collection, export(*ids), source_timezone="America/New_York")
    load(collection, export("51", "52"), "renumbered.csv")
    load(collection, export("", "", by=""), "bare.csv")
    load(change(create_collection, "later"), export(*ids))
    assert select("select distinct text from posts") == [("Fog",)]
    assert len(stored_ids("later")) == 1


def test_other_peoples_posts_of_the_same_headline_stay(collection):
    rows = "id,created_at,text\n" + "".join(
        f"{n},2025-03-10 10:{n // 3 * 15:02},{SECRET}\n" for n in range(4)
    )
    load(collection, rows)
    assert count_gone(forget_post("0")) == 1
    load(collection, f"{rows}4,2025-03-20 10:00,{SECRET}\n")
    assert stored_ids() == ["1", "2", "3", "4"]


def test_forgetting_in_one_collection_leaves_the_others_alone(collection):
    other = change(create_collection, "other")
    for each in (collection, other):
        save(each, post("1", author="ada"))
    forget_author("ada", only=collection)
    assert [save(each, post("2", "new", author="ada")) for each in (collection, other)] == [0, 1]
    assert stored_ids("other") == ["1", "2"]


@pytest.mark.parametrize("shown", [{"handle": "ada.example.org"}, {"author": "ada.example.org"}])
@pytest.mark.parametrize("name", ["@Ada.example.org", DID])
def test_one_post_that_shows_a_bluesky_handle_finds_all_of_the_account(collection, maybe_prune, shown, name):
    def skeet(number, did=DID, **fields):
        usual = {"namespace": "bluesky", "platform": "bluesky", "author": did}
        return post(f"at://{did}/app.bsky.feed.post/{number}", f"text {number}", **usual | fields)

    today = {"created_at": NOON + timedelta(1)}
    save(collection, skeet(1, **shown), skeet(2, **today), skeet(3, "did:plc:other", **today))
    analyse()
    maybe_prune(collection)
    assert count_gone(forget_author(name)) == 2
    assert save(collection, skeet(4, **today), post("rt", "RT @ada.example.org: hi", **today)) == 0
    assert select("select text from posts") == [("text 3",)]


def test_a_later_copy_that_names_a_forgotten_author_removes_the_stored_post(collection):
    save(collection, post("1"), post("2"))
    assert forget_author("ada").unknown_authors == ["ada"]
    save(collection, post("1", original_author="ada"))
    assert stored_ids() == ["2"]


def test_a_quote_that_was_edited_away_is_not_left_in_an_earlier_version(collection):
    row = "id,created_at,text,seen_at\na81f3c9d27be,2025-03-10 10:00,{},2025-03-1{} 12:00\n".format
    load(collection, row(f"So true QT @ada {SECRET}", 1), "a.csv")
    load(collection, row("So true", 2), "b.csv")
    assert list_tables_holding(TRACES) == ["post_versions"]
    forget_author("ada")
    assert list_tables_holding(TRACES) == []


def test_a_mastodon_servers_id_for_a_post_goes_with_the_post(collection, maybe_prune):
    mastodon, later = {"namespace": "mastodon"}, NOON + timedelta(1)
    save(
        collection, post("a", author="ada", **mastodon), post("b", author="bo", created_at=later, **mastodon)
    )
    change(save_server_ids, collection, "https://one.test", "mastodon", {"a": "1", "b": "2"})
    analyse()
    maybe_prune(collection)
    forget_author("ada")
    assert select("select server_id from server_ids") == [("2",)]


def test_bad_rows_lose_a_forgotten_authors_words_now_and_later(collection):
    rows = "created_at,text,author\n2025-03-10 10:00,Fog,bo\nxylophonium,oops,Ada\nsoon,Rain,adam\n"
    load(collection, rows)
    assert forget_author("ada").skipped_rows == 1
    load(collection, rows + "2025-03-10 11:00,Sun,bo\n", "copy.csv")
    assert list_tables_holding(TRACES) == []
    assert select("select count(*), count(content) from skipped_rows") == [(4, 2)]


def test_an_id_that_two_posts_share_is_refused_and_an_unknown_one_is_reported(collection):
    save(collection, post("1"))
    save(change(create_collection, "other"), post("1", "other words", namespace="0123456789abcdef"))
    with pytest.raises(HottopicError, match="2 different posts"):
        forget_post("1")
    [(key,)] = select("select post_key from posts where collection = 'other'")
    assert forget_post("2", key).unknown_posts == ["2"]
    assert (stored_ids(), stored_ids("other")) == (["1"], [])
    with pytest.raises(HottopicError, match="needs a name"):
        forget_author("@")


def test_many_authors_are_forgotten_in_one_search_and_each_unknown_one_is_named(
    collection, maybe_prune, monkeypatch
):
    names = [f"user{n}" for n in range(8)]
    own = [post(f"{n}", f"Words of number {n}", author=name) for n, name in enumerate(names)]
    save(collection, *own, post("echo", "So true QT @quoted words"), post("other", author="bo"))
    load(collection, "id,created_at,text,author\n1,2025-03-10 10:00,Fog,bo\n2,soon,Rain,misread\n")
    analyse()
    maybe_prune(collection)
    searches = []
    monkeypatch.setattr(
        search, "copy_out", lambda *given, **values: searches.append(1) or copy_out(*given, **values)
    )
    forgotten = change(forget, None, [[name] for name in ("nobody", *names, "quoted", "misread")])
    assert (count_gone(forgotten), forgotten.skipped_rows, forgotten.unknown_authors) == (9, 1, ["nobody"])
    assert 0 < len(searches) < 5


def test_a_twin_goes_from_a_collection_that_holds_another_of_the_forgotten_posts(collection):
    other = change(create_collection, "other")
    header = "id,created_at,text,author\n"
    load(collection, f"{header}1,2025-03-10 10:00,{SECRET},ada\n")
    rows = f"{header}7,2025-03-10 10:00,{SECRET},ada\n2,2025-03-10 11:00,Fog,bo\n3,2025-03-10 11:00,Sun,cy\n"
    load(other, rows, "other.csv", source_timezone="Asia/Tokyo")
    forget_post("1", "2")
    assert select("select text from posts") == [("Sun",)]


def test_a_retweet_of_a_reply_goes_under_any_name(collection, monkeypatch):
    monkeypatch.setattr(search, "POSTS_PER_QUERY", 1)
    later = {"created_at": NOON + timedelta(1)}
    reply = post("reply", f"@bo {SECRET}", author="12345678")
    save(
        collection,
        reply,
        post("echo", f"RT @ada: @bo {SECRET}", **later),
        post("other", "@bo Hello", **later),
    )
    forget_author("12345678")
    assert stored_ids() == ["other"]


def test_a_closed_day_loses_its_title_without_clustering_again(analysed, maybe_prune):
    before = select(TOPICS)
    [(topic_id, title, posts, quoted)] = select(
        """select topic_id, title, posts, id from topics join stored_posts on post_key = title_post
           where rank = 1 and day = %s""",
        MONDAY,
    )
    maybe_prune(analysed)
    assert count_gone(forget_post(quoted)) == 1
    assert analyse() == {}
    assert select(TOPICS) == before
    [(new_title, name, new_posts)] = select(
        "select title, name, posts from topics where topic_id = %s", topic_id
    )
    assert (new_title, new_posts) == (name, posts - 1)
    assert new_title != title
    assert save(analysed, *week_posts(0)) == 0


def test_a_closed_day_can_be_ranked_again_after_a_deletion(analysed):
    forget_author("ada")
    save(analysed, week_posts(0)[0] | {"likes": 50, "seen_at": NOON + timedelta(9)})
    assert analyse() == {0: ["rank"]}


def test_an_open_day_is_analysed_again(analysed):
    forget_post(week_posts(5)[0]["id"])
    assert list(analyse()) == [5]


def test_a_day_that_loses_its_last_post_is_gone_and_closed_days_stay_as_they_are(collection):
    save(collection, post("only", created_at=NOON - timedelta(1)), *week_posts(0, 5))
    analyse()
    forget_post("only")
    assert select("select min(day) from days") == select("select min(day) from analyses") == [(MONDAY,)]
    assert 0 not in analyse()


@pytest.fixture
def closed(collection):
    """Monday's topics have 6, 4 and 3 posts, each with 4 likes. Ada wrote the second, and all of a side."""
    rank_day(collection, 0, {OTTERS: 6, f"{COMET} xylophonium": 4, BRIDGE: 3}, others=2, likes=4)
    for number in (4, 5):
        rank_day(collection, number, {BRIDGE: 3})
    select(
        """with theirs as (
               update stored_posts set author = 'ada', text = text || ' zither'
               where id in ('0-0', '0-1', '0-6', '0-7', '0-8', '0-9')),
           sided as (
               update assignments m set side = case when id < '0-3' then 1 when id < '0-5' then 2 else 3 end
               from stored_posts p where p.post_key = m.post_key and id ~ '^0-[0-5]$'
               returning topic_id, side),
           named as (
               update topics set name = 'Zither zoo', keywords = '{zither,Otter,zoo}'
               where topic_id in (select topic_id from sided))
           insert into topic_sides (topic_id, side, name, keywords, posts, authors)
           select topic_id, side, 'zither', '{zither,pups}', count(*), count(*) from sided group by 1, 2
           returning 1"""
    )
    return collection


FIGURES = """select rank, size_rank, influence_rank, posts, authors, engagement, influence
             from hot_topics where day = '2025-03-10' order by rank"""
SIDES = "select side, posts, authors from sides order by side"


def skip_to_pruned(collection):
    """Prune Monday. `rank_day` leaves its days stale, so they are first declared up to date."""
    select(
        """update analyses a set data_version = (
               select sum(posts_version) from days d where d.day <= a.day) returning 1"""
    )
    prune(collection)


@pytest.mark.parametrize("is_pruned", [False, True])
def test_a_closed_day_is_counted_again_with_no_hole_in_its_ranks_or_sides(closed, is_pruned):
    if is_pruned:
        skip_to_pruned(closed)
    assert count_gone(forget_author("ada")) == 6
    each = math.log2(2 + 0.5 * 4)
    assert select(FIGURES) == [(1, 1, 1, 4, 4, 16, 4 * each), (2, 2, 2, 3, 3, 12, 3 * each)]
    assert select("select posts, authors from days join analyses using (day) where day = %s", MONDAY) == [
        (9, 9)
    ]
    assert select(SIDES) == [(1, 2, 2), (2, 1, 1), (3, 1, 1)]
    forget_post("0-2")
    assert select(SIDES) == [(1, 2, 2), (2, 1, 1)]
    if not is_pruned:
        assert select("select post_id, side from topic_posts where side notnull order by 1") == [
            ("0-3", 1),
            ("0-4", 1),
            ("0-5", 2),
        ]


def test_names_and_keywords_of_topics_and_sides_lose_the_words_that_only_the_author_had(closed):
    forget_author("ada")
    assert list_tables_holding("zither|xylophon|comet") == []
    assert select("select name from hot_topics where rank = 1 and day = %s", MONDAY) == [("Otter, zoo",)]
    assert select("select distinct name, keywords from sides") == [("pups", ["pups"])]


def test_a_topic_that_was_mostly_one_authors_sinks(closed):
    forget_post(*(f"0-{n}" for n in range(5)))
    assert [row[:4] for row in select(FIGURES)] == [(1, 1, 1, 4), (2, 2, 2, 3), (3, 3, 3, 1)]


def test_a_deletion_that_a_platform_announces_is_counted_on_a_closed_day_too(closed):
    deleted = table(post("0-10")).select(DELETED_SCHEMA.names)
    change(save_batch, closed, Batch(deleted=deleted))
    assert select(FIGURES)[2][3:6] == (2, 2, 8)


def test_a_pruned_day_loses_a_topic_that_was_the_authors_and_their_retweeters(collection):
    text = "My xylophonium concert in the harbour crypt was cancelled tonight"
    echoes = [post(f"rt{n}", f"RT @ada: {text}", author=f"fan{n}", repost_of="@ada") for n in range(30)]
    save(collection, *week_posts(0, 5), post("own", text, author="ada"), *echoes)
    analyse()
    prune(collection)
    assert {"topics", "day_terms"} <= set(list_tables_holding("xylophon"))
    assert count_gone(forget_author("ada")) == 31
    assert list_tables_holding("xylophon|crypt") == []
    ranks = [rank for (rank,) in select("select rank from hot_topics where day = %s order by 1", MONDAY)]
    assert ranks == list(range(1, len(ranks) + 1)) != []
    assert select("select posts from day_terms where day = %s", MONDAY) == [(len(week_posts(0)),)]
    assert forget_author("ada").unknown_authors == ["ada"]


@pytest.mark.parametrize("is_account_closed", [False, True])
def test_a_deletion_that_a_platform_announces_reaches_a_pruned_days_title(collection, is_account_closed):
    rank_day(collection, 0, {SECRET: 1, OTTERS: 3})
    uri = f"at://{DID}/app.bsky.feed.post/1"
    select("update stored_posts set id = %s where text = %s returning 1", uri, SECRET)
    skip_to_pruned(collection)
    assert "topics" in list_tables_holding("xylophon")
    deleted = table(post(uri), post("unknown")).select(DELETED_SCHEMA.names)
    if is_account_closed:
        deleted = change(find_by_prefix, collection, [f"at://{DID}/"])
    for _ in range(2):
        change(save_batch, collection, change(keep_held, collection, Batch(deleted=deleted)))
    assert list_tables_holding("xylophon") == []
    assert select("select rank, posts from hot_topics") == select("select 1, posts from days") == [(1, 3)]


@pytest.mark.parametrize("remove", [prune, lambda _: forget_author("a0")])
def test_what_story_pages_drew_from_a_day_goes_at_once_with_its_posts(collection, remove):
    save(collection, *week_posts(0), post("secret", SECRET, author="a0"))
    analyse()
    link_stories.fn("default")
    publish_site("default")
    drawn = "select exists (select from topic_evidence), exists (select from word_blocks)"
    assert select(drawn) == [(True, True)]
    remove(collection)
    assert select(drawn) == [(False, False)]
