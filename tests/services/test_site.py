import socket
from contextlib import redirect_stdout

import httpx

from hottopic.services.passwords import keep_password
from hottopic.services.service import find_free_port
from hottopic.services.site import serve_reports, spell_for_output


def test_the_site_opens_at_its_address_and_nowhere_else(tmp_path):
    key = keep_password(tmp_path / "key")
    assert keep_password(tmp_path / "key") == key and (tmp_path / "key").stat().st_mode & 0o777 == 0o600

    with (
        serve_reports(tmp_path / "reports", key, find_free_port(0)) as site,
        httpx.Client(trust_env=False, verify=False, follow_redirects=True) as client,
    ):
        assert "There is no report yet" in client.get(site).text
        (tmp_path / "reports" / "town").mkdir()
        (tmp_path / "reports" / "index.html").write_text("collections")
        for path in ("town/", "town/story-7.html"):
            missing = client.get(site + path)
            assert missing.status_code == 404 and f'<a href="/{key}/">See the reports' in missing.text
        (tmp_path / "reports" / "town" / "index.html").write_text("days")
        assert [client.get(url).text for url in (site, site[:-1], f"{site}town")] == [
            "collections",
            "collections",
            "days",
        ]
        assert client.get(site).headers["Referrer-Policy"] == "no-referrer"
        bare = site.removesuffix(f"{key}/")
        for path in ("", "index.html", "town/index.html", f"{key[:-1]}/", f"{key}0/", f"town/{key}/", "é/"):
            for method in ("GET", "HEAD"):
                assert client.request(method, bare + path).status_code == 403
        assert key not in client.get(bare).text
        assert client.get(site, headers={"Host": "elsewhere.example"}).status_code == 403


def test_the_key_reaches_no_log_that_others_can_read(tmp_path):
    address, log = "http://127.0.0.1:8700/s3cret/", tmp_path / "serve.log"
    log.touch(0o644)
    with log.open("w") as file, redirect_stdout(file):
        assert spell_for_output(address) == address
    assert log.stat().st_mode & 0o777 == 0o600
    journal, reader = socket.socketpair()
    with journal, reader, open(journal.fileno(), "w", closefd=False) as stream, redirect_stdout(stream):
        assert spell_for_output(address) == "http://127.0.0.1:8700/KEY/"
