import json
import re
from datetime import timedelta

import pytest

from hottopic.cli.commands.show import show
from hottopic.errors import HottopicError
from hottopic.forgetting.requests import forget
from hottopic.report.stories.content import EVIDENCE_DAYS
from hottopic.store.database import transaction
from hottopic.store.posts.pruning import prune_days
from tests.commands import call
from tests.corrections.shortcuts import correct
from tests.made_up import MONDAY, analyse, select
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day
from tests.report.shortcuts import publish
from tests.stored_topics import change_posts, change_topic

EXTRA = "xylophonic https://a.test/zoo #Zoo"


@pytest.fixture
def folder(collection, home):
    rank_day(collection, 0, {OTTERS: 9, BRIDGE: 5})
    rank_day(collection, 1, {OTTERS: 4})
    link(collection)
    change_posts("text = text || %s where author = 'a1'", f" {EXTRA}")
    publish()
    return home / "reports" / "default"


def find_story(rank):
    [(story_id,)] = select("select story_id from hot_topics where day = %s and rank = %s", MONDAY, rank)
    return story_id


def read_pages(folder):
    return "".join(path.read_text() for path in folder.iterdir())


def read_traces(folder):
    tables = select("""select e::text from topic_evidence e union all select words from word_blocks
           union all select words from distinctive_words union all select entry from pages""")
    return str(tables + select("select entry from story_pages")) + read_pages(folder)


def test_the_page_the_views_and_show_have_the_same_evidence(folder):
    story_id = find_story(1)
    story = json.loads(call(f"show {story_id} --evidence --json"))
    assert story["links"] == [{"link": "https://a.test/zoo", "posts": 2}]
    assert story["hashtags"] == [{"hashtag": "#Zoo", "posts": 2}]
    assert story["accounts"][0] == {"account": "a0", "posts": 2, "reposted": 0, "engagement": 0}
    assert (story["took_off_at"], story["repost_share"]) == ("2025-03-10 12:00:00+00:00", 0)
    assert (
        len(story["telling_posts"])
        == select("select count(*) from story_posts where story_id = %s", story_id)[0][0]
        == 4
    )
    assert select("select link, posts from story_links where story_id = %s", story_id) == [
        ("https://a.test/zoo", 2)
    ]
    page = (folder / f"story-{story_id}.html").read_text()
    for text in (call(f"show {story_id}"), page):
        assert all(
            part in text for part in ("took off at 12:00 on Monday 10 March", "https://a.test/zoo", "#Zoo")
        )
    assert f"hottopic story hide {story_id}" in page


def test_every_link_in_the_site_leads_to_a_file(folder):
    links = {
        link
        for path in folder.glob("*.html")
        for link in re.findall(r'href="(?!http|data)([^"#]+)', path.read_text())
    }
    assert {f"story-{find_story(rank)}.html" for rank in (1, 2)} <= links
    assert [link for link in links if not (folder / link).exists()] == []


def test_forget_and_prune_reach_the_pages_the_evidence_and_the_search(collection, folder):
    assert "xylophonic" in (folder / "words-2025-03-10.js").read_text()
    with transaction() as connection:
        forget(connection, collection, [["a1"]])
    publish()
    assert not any(word in read_traces(folder) for word in ("xylophon", "a.test", "#Zoo"))

    select("update analyses set data_version = null returning 1")
    analyse()
    link(collection)
    publish()
    assert "<blockquote" in read_traces(folder)
    with transaction() as connection:
        prune_days(connection, collection, MONDAY + timedelta(9))
    publish()
    assert "<blockquote" not in read_traces(folder) and select("select from word_blocks") == []


def test_a_new_day_rewrites_only_its_own_stories_and_the_day_before(collection, folder):
    def list_rewritten():
        before = {path.name: path.stat().st_ino for path in folder.iterdir()}
        publish()
        return {path.stem for path in folder.iterdir() if before.get(path.name) != path.stat().st_ino}

    assert publish() is None
    rank_day(collection, 2, {OTTERS: 3, COMET: 3})
    link(collection)
    rewritten = list_rewritten()
    assert {"2025-03-11", "2025-03-12", f"story-{find_story(1)}"} <= rewritten
    assert not {"2025-03-10", f"story-{find_story(2)}"} & rewritten

    bridge = folder / f"story-{find_story(2)}.html"
    bridge.unlink()
    assert list_rewritten() == {bridge.stem}
    change_topic(0, 2, is_hot=False)
    select("update analyses set published_at = null returning 1")
    publish()
    assert not bridge.exists() and bridge.name not in read_traces(folder)


def test_the_day_before_gains_its_link_and_is_otherwise_as_if_written_anew(collection, folder):
    rank_day(collection, 2, {OTTERS: 3})
    link(collection)
    publish()
    relinked = (page := folder / "2025-03-11.html").read_text()
    page.unlink()
    publish()
    assert 'rel="next" href="2025-03-12.html"' in relinked and relinked == page.read_text()


def test_a_correction_indexes_only_a_merged_topic_and_search_follows_it(folder):
    def find(word):
        return [
            (each["story_id"], each["matching_posts"]) for each in json.loads(call(f"search {word} --json"))
        ]

    otters, bridge = find_story(1), find_story(2)
    blocks = "select ctid::text from word_blocks"
    before = select(blocks)
    for correction, found in (
        (("rename", otters, "Pups"), [(bridge, 5)]),
        (("hide", bridge), []),
        (("undo", bridge), [(bridge, 5)]),
    ):
        correct(*correction)
        publish()
        assert (find("millstone"), select(blocks)) == (found, before)
        assert ("millstone" in read_pages(folder).lower()) == bool(found)
    correct("merge", otters, bridge)
    with pytest.raises(HottopicError, match="hidden or merged"):
        show(bridge)
    publish()
    assert find("millstone") == [(otters, 5)] and len({*select(blocks)} - {*before}) == 1


def test_a_story_without_a_page_gets_its_evidence_when_it_is_shown(collection, home):
    rank_day(collection, 0, {OTTERS: 9, f"{BRIDGE} #Closed": 5})
    link(collection)
    change_topic(0, 2, is_hot=False)
    publish()
    assert select("select hashtag from story_hashtags") == []
    assert "#Closed (5 posts)" in call(f"show {find_story(2)}")
    assert select("select hashtag from story_hashtags") == [("#Closed",)]


def test_a_long_story_has_all_its_days_and_the_evidence_of_the_biggest(collection, home):
    for day in range(EVIDENCE_DAYS + 1):
        rank_day(collection, day, {f"{OTTERS} #Zoo": 2 if day == 3 else 3})
    link(collection)
    publish()
    folder = home / "reports" / "default"
    page = (folder / f"story-{find_story(1)}.html").read_text()
    assert re.search(r'(?s)<details>.*Its 1 smaller day.*href="2025-03-13.html".*</details>', page)
    assert select("select posts from story_hashtags") == [(3 * EVIDENCE_DAYS,)]
    assert f"story-{find_story(1)}.html" in (folder / "stories-2025-03-01.html").read_text()


def test_a_restricted_post_in_no_topic_bars_its_copies_and_its_reposts_from_the_page(collection, home):
    rank_day(collection, 0, {OTTERS: 9}, others=2)
    link(collection)
    secret = "The keeper has a secret that runs to a whole sentence"
    change_posts("text = %s, restriction = 'unquotable' where id = '0-9'", secret)
    change_posts("text = %s where id = '0-7'", secret)
    change_posts("text = 'A relayed secret', repost_of = '0-9' where id = '0-8'")
    # A restricted account's repost does not make an open post's words its own.
    change_posts("text = %s, repost_of = '0-0', restriction = 'unquotable' where id = '0-10'", OTTERS)
    select("update topics set examples = '{}' returning 1")
    publish()
    page = (home / "reports" / "default" / f"story-{find_story(1)}.html").read_text()
    assert re.search(f"(?s)most telling post.*{OTTERS}", page) and "secret" not in page


def test_show_lists_no_bluesky_post_that_was_not_checked(folder):
    change_posts("platform = 'bluesky', handle = case when author = 'a3' then 'checked.test' end")
    select("update topics set examples = '{}' returning 1")
    days = json.loads(call(f"show {find_story(1)} --json --limit 50"))
    assert [post["handle"] for day in days for post in day["examples"]] == ["checked.test"] * 2
