import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from hottopic.report.indexes import load_indexes
from hottopic.report.site import Site
from hottopic.store.database import snapshot
from tests.ranked import BRIDGE, OTTERS, rank_day, report_of
from tests.stored_topics import add_side, change_topic

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
OFFLINE += ["--disable-component-update", "--disable-sync"]
MARKUP = "<script>document.title='run'</script><img src=x onerror=alert(1)> https://a.test/x\"onclick=\"y"
PANDAS = "成都动物园的大熊猫今天出生"


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
def test_the_site_in_a_browser(collection, tmp_path):
    rank_day(collection, 0, {BRIDGE: 19, OTTERS: 4})
    topics = {OTTERS: 12, PANDAS: 6, MARKUP: 4, "long " + "word" * 200: 3}
    rank_day(collection, 1, topics, url="javascript:alert(1)", likes=10**6)
    change_topic(0, 1, name="Bridge repairs")
    change_topic(1, 1, name="Otter pups")
    change_topic(1, 2, name="大熊猫")
    change_topic(1, 3, name=MARKUP, title="Markup")
    add_side(1, 1, MARKUP + "word" * 50, 5)
    site = Site(tmp_path, "default")
    site.write_day(report_of(collection, 0))
    site.write_day(replace(report_of(collection, 1), decision_graph=[(1, 0.1), (9, 0.9)]))
    with snapshot() as connection:
        site.write_indexes(load_indexes(connection, collection))

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 360, "height": 700})
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))

        def fits():
            return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        def ink():
            return int(page.evaluate("getComputedStyle(document.body).color").strip("rgb(").split(",")[0])

        page.goto((tmp_path / "index.html").as_uri())
        for link in ("default", "Stories", "11 Mar 2025 · 1"):
            page.get_by_role("link", name=link).click()
            page.wait_for_load_state()
            assert fits()
        assert page.title() == "default: Tuesday 11 March 2025"
        first = page.locator("#topic-1")
        assert first.locator("h3").inner_text() == "Otter pups"
        assert first.locator(".title").inner_text().startswith(f"“{OTTERS}” a")
        assert first.locator(".why").inner_text().startswith("rising ▲1 12 authors")
        assert first.locator(".hours rect").count() == 1
        assert first.locator(".story .dot").count() == 2
        assert "Bridge repairs" in page.locator("#departures").inner_text()
        assert page.locator("#decision-graph svg").is_visible()
        assert page.locator("h3 [lang=zh]").inner_text() == "大熊猫"

        assert "<script>document.title='run'</script>" in page.locator("#topic-3 blockquote").inner_text()
        assert page.locator("script, img, [onclick]").count() == 0
        assert page.locator("blockquote a").evaluate_all("all => all.map(a => a.href)") == [
            "https://a.test/x"
        ]
        assert len(requests) == 4
        assert complaints == []

        page.emulate_media(color_scheme="dark")
        assert ink() > 200
        page.emulate_media(media="print")
        assert ink() < 50
        assert not page.locator("nav").is_visible()
        browser.close()
