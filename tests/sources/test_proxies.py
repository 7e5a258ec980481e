import os
import select
import socket
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest

from hottopic.errors import HottopicError
from tests.sources.crawling import crawl
from tests.sources.fakes import FakeFeeds, FakeJetstream, FakeMastodon, make_posts

pytestmark = pytest.mark.usefixtures("collection")


class Socks5(StreamRequestHandler):
    """Connects a client to the port that it asks for, on loopback."""

    rbufsize = 0

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        is_named = self.rfile.read(4)[3] == 3
        self.rfile.read(self.rfile.read(1)[0] if is_named else 4)
        self.server.ports.append(port := int.from_bytes(self.rfile.read(2)))
        with socket.create_connection(("127.0.0.1", port)) as server:
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            other = {server: self.request, self.request: server}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)


@pytest.fixture
def proxy(monkeypatch):
    with ThreadingTCPServer(("127.0.0.1", 0), Socks5) as server:
        server.ports, server.daemon_threads = [], True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{server.server_address[1]}")
        yield server
        server.shutdown()


@pytest.mark.parametrize("kind", [FakeJetstream, FakeMastodon, FakeFeeds])
def test_crawls_go_through_all_proxy_unless_no_proxy_names_the_host(fake, proxy, monkeypatch, kind):
    server = fake(kind, make_posts(3))
    assert crawl(server.settings) == 3
    assert set(proxy.ports) == {int(server.url.rpartition(":")[2])}
    proxy.ports.clear()
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    crawl(server.settings)
    assert not proxy.ports


def test_an_unusable_proxy_is_named_without_its_password(fake, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"gopher://me:Secret1@127.0.0.1:{proxy.server_address[1]}")
    with pytest.raises(HottopicError, match=r"proxy.*gopher") as raised:
        crawl(fake(FakeJetstream).settings)
    assert "Secret1" not in str(raised.value)
