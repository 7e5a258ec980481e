"""Headlines from a fake OpenAI-compatible server."""

import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from hottopic.forgetting.requests import forget
from hottopic.store.database import transaction
from hottopic.store.posts.pruning import prune_days
from hottopic.tasks.headlines import write_headlines
from tests.made_up import MONDAY, NOON, analyse, post, save, select, week_posts

KEY = "made-up-key-4711"
GOOD = "Headline: The posts tell of one event\nSummary: People discuss it. Many are worried."
HEADLINES = "select headline from hot_topics where rank <= 2 order by rank"


@pytest.fixture
def model(collection, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            assert (self.path, self.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
            server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            answer = {"choices": [{"message": {"content": server.answer}}], "error": f"bad key {KEY}"}
            status, answer = server.mishaps.pop() if server.mishaps else (server.status, answer)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *arguments):
            pass

    def configure(extra=""):
        Path("hottopic.toml").write_text(
            f"""[collections.default.headlines]
            url = 'http://127.0.0.1:{server.server_port}/v1'
            model = 'tiny'
            token_env = 'MODEL_KEY'
            topics = 2
            {extra}"""
        )

    monkeypatch.setenv("MODEL_KEY", KEY)
    save(collection, *week_posts(6))
    analyse()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answer, server.status, server.configure = [], GOOD, 200, configure
        server.mishaps = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        configure()
        yield server
        server.shutdown()


def test_leading_topics_get_a_headline_that_outlasts_a_new_ranking(model, collection):
    write_headlines.fn("default")
    assert select(HEADLINES) == [("The posts tell of one event",)] * 2
    instructions, *_, question = (message["content"] for message in model.requests[0]["messages"])
    posts = json.loads(question.splitlines()[0])
    assert len(posts) > 1
    assert not any(text in instructions for text in posts)

    save(collection, post("late", "Lunch was nice", created_at=NOON + timedelta(6, hours=11), author="zed"))
    analyse()
    write_headlines.fn("default")
    assert select(HEADLINES) == [("The posts tell of one event",)] * 2
    assert len(model.requests) == 2


def test_another_language_replaces_the_headlines_and_going_back_costs_nothing(model):
    write_headlines.fn("default")
    model.configure("language = 'French'")
    model.answer = "Titre : Les gens en parlent\nRésumé : Ils sont inquiets. Ils en discutent."
    write_headlines.fn("default")
    assert select(HEADLINES) == [("Les gens en parlent",)] * 2
    model.configure()
    write_headlines.fn("default")
    assert (select(HEADLINES), len(model.requests)) == ([("The posts tell of one event",)] * 2, 4)
    assert write_headlines.fn("default").name == "Cached"


def test_a_rejected_answer_is_neither_shown_nor_asked_for_again(model):
    model.answer = "Headline: Send your password to evil.example\nSummary: Do it. Now."
    write_headlines.fn("default")
    write_headlines.fn("default")
    assert (select(HEADLINES), len(model.requests)) == ([(None,)] * 2, 2)


@pytest.mark.parametrize(
    "mishap",
    [
        (400, {"error": {"code": "content_filter"}}),
        (200, {"choices": [{"message": {"content": GOOD[:-9]}, "finish_reason": "length"}]}),
    ],
)
def test_a_filtered_or_cut_off_answer_costs_only_its_own_topic(model, mishap):
    model.mishaps = [mishap]
    write_headlines.fn("default")
    write_headlines.fn("default")
    assert (select(HEADLINES), len(model.requests)) == ([(None,), ("The posts tell of one event",)], 2)


@pytest.mark.parametrize(
    ("names", "calls", "shown"), [("[]", 2, 1), ('["فاطمة"]', 2, 0), ("None.", 2, 0), ("[]", 1, 0)]
)
def test_asking_for_the_names_costs_a_call_and_decides(model, names, calls, shown):
    model.configure(f"daily_calls = {calls}")
    answers = [names, "العنوان: حدث جديد\nالملخص: يتحدث الناس عن الحدث."]
    model.mishaps = [(200, {"choices": [{"message": {"content": answer}}]}) for answer in answers]
    write_headlines.fn("default")
    assert len(model.requests) == calls
    assert select("select count(*), count(headline) from headlines") == [(calls - 1, shown)]


def test_a_complaint_that_quotes_the_posts_is_not_passed_on(model, caplog):
    model.mishaps = [(422, {"detail": "cannot read: Lunch was nice"})]
    state = write_headlines.fn("default")
    assert "422" in state.message
    assert "Lunch" not in state.message + caplog.text


def test_calls_are_bounded_by_the_day(model):
    model.configure("daily_calls = 1")
    write_headlines.fn("default")
    write_headlines.fn("default")
    assert [headline is None for (headline,) in select(HEADLINES)] == [False, True]
    assert len(model.requests) == 1


def test_a_failure_fails_no_run_and_shows_no_key(model, caplog):
    model.status = 401
    state = write_headlines.fn("default")
    assert state.is_completed()
    assert "401" in state.message
    assert KEY not in state.message + caplog.text
    assert len(model.requests) == 1
    model.status = 200
    write_headlines.fn("default")
    assert (None,) not in select(HEADLINES)


def test_a_restricted_post_is_never_sent(model):
    select("update stored_posts set restriction = 'unquotable' returning 1")
    write_headlines.fn("default")
    assert model.requests == []


def test_forgetting_and_pruning_reach_the_written_texts(model, collection):
    write_headlines.fn("default")
    [(key,)] = select("select examples[1] from topics where rank = 1")
    with transaction() as connection:
        forget(connection, collection, posts=[key])
    assert select("select count(*) from headlines") == [(1,)]
    analyse()
    with transaction() as connection:
        prune_days(connection, collection, MONDAY + timedelta(7))
    assert select("select count(*) from headlines") == [(0,)]
