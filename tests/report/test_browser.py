import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from hottopic.report.publishing import publish_site
from hottopic.services.service import find_free_port
from hottopic.services.site import serve_reports
from tests.made_up import select
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day
from tests.stored_topics import add_side, change_posts, change_topic

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
OFFLINE += ["--disable-component-update", "--disable-sync"]
MARKUP = (
    "</script><script>document.title='run'</script><img src=x onerror=alert(1)> https://a.test/x\"onclick=\"y"
)
PANDAS = "成都动物园的大熊猫今天出生"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.fixture
def root(collection, home):
    rank_day(collection, 0, {BRIDGE: 19, OTTERS: 4, COMET: 3})
    topics = {OTTERS: 12, PANDAS: 6, MARKUP: 4, "long " + "word" * 200: 3}
    rank_day(collection, 1, topics, url="javascript:alert(1)", likes=10**6)
    link(collection)
    change_topic(0, 1, name="Bridge repairs")
    change_topic(0, 3, name="Night sky", is_hot=False)
    change_topic(1, 1, name="Otter pups")
    change_topic(1, 2, name="大熊猫")
    change_topic(1, 3, name=MARKUP, title="Markup")
    add_side(1, 1, MARKUP + "word" * 50, 5)
    change_posts("text = text || ', says keeper Zoë Okafor' where id = '0-20'")
    select(
        """insert into post_densities select analysis_id, post_key, post_key, 0.5
           from analyses join stored_posts using (day) returning 1"""
    )
    publish_site("default")
    return home / "reports"


@pytest.fixture
def page():
    """A page as wide as the smallest phones. It records what it asks for and complains of."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 320, "height": 700})
        page.requests, page.complaints = [], []
        page.on("request", lambda request: page.requests.append(request.url))
        page.on("console", lambda message: page.complaints.append(message.text))
        page.on("pageerror", lambda error: page.complaints.append(error.message))
        yield page
        browser.close()


def follow(page, *links):
    for name in links:
        with page.expect_navigation():
            page.get_by_role("link", name=name).first.click()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        assert page.locator("script, img, [onclick]").count() == 0


def test_a_story_is_followed_from_a_day_to_its_page_and_on_to_another_day(root, page):
    page.goto((root / "index.html").as_uri())
    follow(page, "default", "Weeks", "10 to 16 March", "document.title", "Stories", "Biggest first")
    assert page.locator("a.name").all_inner_texts()[:2] == ["Bridge repairs", "Otter pups"]
    follow(page, "Latest first", "11 Mar 2025 · 1")
    assert page.title() == "default: Tuesday 11 March 2025"
    first = page.locator("#topic-1")
    assert first.locator("h3").inner_text() == "Otter pups"
    assert first.locator(".title").inner_text().startswith(f"“{OTTERS}” a")
    assert first.locator(".why").inner_text().startswith("rising ▲1 12 authors")
    assert (first.locator(".hours rect").count(), first.locator(".story .dot").count()) == (1, 2)
    assert "Bridge repairs" in page.locator("#departures a").inner_text()
    assert page.locator("#decision-graph svg").is_visible()
    assert page.locator("h3 [lang=zh]").inner_text() == "大熊猫"
    assert "<script>document.title='run'</script>" in page.locator("#topic-3 blockquote").inner_text()
    assert page.locator("blockquote a").evaluate_all("all => all.map(a => a.href)") == ["https://a.test/x"]

    follow(page, "Otter pups")
    assert page.locator("h1").inner_text() == "Otter pups"
    assert page.locator(".curve span").all_inner_texts() == ["4", "12"]
    follow(page, "Mon 10 Mar")
    assert page.title() == "default: Monday 10 March 2025"
    follow(page, "Tue 11 Mar →", "← Mon 10 Mar")
    assert all(url.startswith(root.as_uri()) for url in page.requests) and page.complaints == []

    def read_ink():
        return int(page.evaluate("getComputedStyle(document.body).color").strip("rgb(").split(",")[0])

    page.emulate_media(color_scheme="dark")
    assert read_ink() > 200
    page.emulate_media(media="print")
    assert read_ink() < 50 and not page.locator("nav").first.is_visible()


def test_the_box_finds_a_story_by_its_posts_from_files_and_from_the_server(root, page):
    def search(words):
        page.get_by_role("searchbox").fill(words)
        with page.expect_navigation():
            page.get_by_role("searchbox").press("Enter")
        expect(page.get_by_role("status")).to_contain_text(f"“{words}”")
        return page.locator("#results .name").all_inner_texts()

    with serve_reports(root, "key", find_free_port(0)) as served:
        for site in (f"{root.as_uri()}/", served):
            page.goto(f"{site}default/2025-03-11.html")
            assert search("动物园") == search("猫") == ["大熊猫"]
            assert search("okafor bridge") == search("猫熊") == []
            assert search("<img onerror") == [MARKUP] and page.locator("img").count() == 0
            assert search("northern comet") == ["Night sky"] and page.locator("#results a").count() == 0
            assert re.search(r"(?s)found in 3 posts.*hottopic show \d", page.locator("#results").inner_text())
            assert search("ZOE keepers okafor's") == ["Otter pups"]
            follow(page, "Otter pups")
            assert "Zoë Okafor" in page.locator("#posts").inner_text()
    assert page.complaints == []
