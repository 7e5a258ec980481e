import os

import pytest
from prefect import get_client

from hottopic.errors import HottopicError
from hottopic.services.proxies import normalise_proxy_variables
from hottopic.services.service import find_free_port


@pytest.mark.parametrize(
    ("scheme", "spelled"),
    [
        ("socks5", "socks5"),
        ("socks", "socks5"),
        ("SOCKS4", "socks5"),
        ("socks4a", "socks5h"),
        ("http", "http"),
    ],
)
def test_a_proxy_is_kept_and_the_private_server_is_reached_without_it(
    prefect_server, monkeypatch, scheme, spelled
):
    address = f"127.0.0.1:{find_free_port(0)}/"  # nothing listens there
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{address}")
    monkeypatch.setenv("no_proxy", "localhost,[::1],::1/128,127.0.0.1")
    normalise_proxy_variables()
    assert (os.environ["ALL_PROXY"], os.environ["no_proxy"]) == (
        f"{spelled}://{address}",
        "localhost,::1,::1,127.0.0.1",
    )
    with get_client(sync_client=True) as client:
        assert client.api_healthcheck() is None


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"gopher://me:hunter2@127.0.0.1:{find_free_port(0)}")
    with pytest.raises(HottopicError, match="ALL_PROXY") as raised:
        normalise_proxy_variables()
    assert "hunter2" not in str(raised.value)
