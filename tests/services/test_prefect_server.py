import asyncio
import subprocess
import sys
from types import SimpleNamespace

import httpx
from starlette.responses import Response

from hottopic.services.prefect_main import AdvisingQuickRetries, is_set_up, record_setup
from hottopic.services.prefect_server import PrivatePrefect
from hottopic.services.service import is_alive


class IdlePrefect(PrivatePrefect):
    """Runs a process that only waits, since the real server takes many seconds to start."""

    def launch(self):
        waiting = [sys.executable, "-c", "import time; time.sleep(60)", self.folder / self.marker]
        self.child = subprocess.Popen(waiting)
        (self.folder / self.pid_file).write_text(str(self.child.pid))

    def is_ready(self):
        return True


def test_the_server_of_a_renamed_home_is_replaced_and_not_left_running(tmp_path):
    first, renamed = IdlePrefect(tmp_path / "first"), IdlePrefect(tmp_path / "renamed")
    first.keep(True)
    old = first.find_process()
    assert first.keep(True) and first.find_process() == old
    (tmp_path / "first").rename(tmp_path / "renamed")
    assert renamed.keep(True) and not is_alive(old)
    assert not renamed.keep(False)


def test_a_client_is_told_to_retry_at_once_and_later_if_refusals_go_on(monkeypatch):
    monkeypatch.setattr("hottopic.services.prefect_main.time", SimpleNamespace(monotonic=lambda: 0))

    async def ask(*statuses):
        async def answer(scope, receive, send):
            await Response(status_code=int(scope["path"][1:]))(scope, receive, send)

        transport = httpx.ASGITransport(AdvisingQuickRetries(answer))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            return [(await client.get(f"/{status}")).headers.get("retry-after") for status in statuses]

    advice = asyncio.run(ask(200, *[503] * 6))
    assert advice == [None, "0.05", "0.20", "0.80", "3.20", "12.80", "20.00"]


def test_a_deleted_database_is_set_up_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert not is_set_up()
    record_setup()
    assert is_set_up()
    with monkeypatch.context() as patch:
        patch.setattr("hottopic.services.prefect_main.RELEASE_STAMP", 1)  # as after an upgrade
        assert not is_set_up()
    (tmp_path / "prefect.db").unlink()
    assert not is_set_up()
