import subprocess
import sys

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
