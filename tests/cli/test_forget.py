import pytest

from hottopic.cli.commands import forget as command
from hottopic.errors import HottopicError
from tests.made_up import post, save, select
from tests.sources.crawling import configure
from tests.sources.fakes import Platform

DID = "did:plc:madeup234"


class Directory(Platform):
    def reply(self, request):
        self.requests.append(request)
        if self.faults:
            return self.faults.pop()
        if request.path.endswith(".identity.resolveHandle") and request.get("handle") == "ada.example.org":
            return 200, {"did": DID}
        return 400, {"error": "InvalidRequest", "message": "Unable to resolve handle"}


@pytest.fixture
def directory(collection, monkeypatch):
    """The server that the collection's Bluesky source asks. Two accounts have a post each."""
    monkeypatch.setattr(command, "rewrite_reports", lambda *_, **__: None)
    server = Directory()
    configure({"type": "bluesky", "url": server.url, "counts_url": server.url})
    for did in (DID, "did:plc:other"):
        save(
            collection,
            post(f"at://{did}/app.bsky.feed.post/1", namespace="bluesky", platform="bluesky", author=did),
        )
    yield server
    server.close()


def test_a_bluesky_handle_is_looked_up(directory, capsys):
    command.forget(author=["@Ada.example.org"])
    assert capsys.readouterr().out.startswith("Removed 1 post.")
    assert select("select author from posts") == [("did:plc:other",)]


def test_nobody_is_asked_about_a_handle_that_a_post_shows_or_about_a_did(directory):
    select("update stored_posts set handle = 'bo.example.org' where author <> %s returning 1", DID)
    command.forget(author=["bo.example.org", DID])
    assert directory.requests == select("select from posts") == []


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"author": ["adda"]}, "Nothing stored is by 'adda'.*only kept out of later imports"),
        ({"author": ["nobody.example.org"]}, "^Nothing stored is by"),
        ({"post": ["7"]}, "There is no post 7"),
    ],
)
def test_what_matches_nothing_is_an_error(directory, capsys, asked, message):
    with pytest.raises(HottopicError, match=message):
        command.forget(**asked)
    assert capsys.readouterr().out == ""


def test_a_failed_look_up_is_an_error_even_if_a_retweet_matched(directory, collection):
    save(collection, post("1", "RT @ada.example.org: hello"))
    directory.faults.append((403, {"error": "Forbidden"}))
    with pytest.raises(HottopicError, match="could not be looked up, so give its DID"):
        command.forget(author=["ada.example.org"])
    assert len(select("select from posts")) == 2
