"""A server shared by commands: the first to need it starts it, and the last to end stops it.

Each command that uses the server holds a shared file lock, which the system releases even after a kill.
"""

import atexit
import fcntl
import logging
import os
import socket
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, ClassVar

import psutil

from hottopic.errors import HottopicError
from hottopic.output.atomic_files import write_whole
from hottopic.services.passwords import keep_password

LOOPBACK = "127.0.0.1"
START_SECONDS = 180
STOP_SECONDS = 30
WATCH_SECONDS = 2

logger = logging.getLogger(__name__)


def find_free_port(preferred: int) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, preferred))
        except OSError:
            probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


class Service(ABC):
    name: ClassVar[str]  # of its folder in the home
    title: ClassVar[str]  # for messages
    pid_file: ClassVar[str]  # within its folder; the first line is the server's process id
    marker: ClassVar[str]  # the subfolder whose path is on the server's command line
    held: ClassVar[list[tuple["Service", IO[str]]]] = []  # this process's shared locks, with their servers
    in_use: ClassVar[set[Path]] = set()  # the folders of those that have started

    def __init__(self, home: Path) -> None:
        self.folder = home / self.name
        self.log = self.folder / "server.log"

    @abstractmethod
    def launch(self) -> None:
        """Start the server, in a session of its own so that it can outlive this command."""

    @abstractmethod
    def is_ready(self) -> bool: ...

    @abstractmethod
    def ask_to_stop(self, process: psutil.Process) -> None: ...

    @property
    def port(self) -> int:
        return int((self.folder / "port").read_text())

    @property
    def password(self) -> str:
        return (self.folder / "password").read_text()

    def hold(self, is_awaited: bool = True) -> None:
        """Have the server running until this process ends. Unless `is_awaited`, return while it starts."""
        if self.folder in self.in_use:
            return
        with self.take_control():
            if self.folder in self.in_use:
                return
            lease = (self.folder / "users.lock").open("a")
            fcntl.flock(lease, fcntl.LOCK_SH)
            if not self.held:
                atexit.register(self.release_all)
            self.held.append((self, lease))
            self.start(is_awaited)
            self.in_use.add(self.folder)
        threading.Thread(target=self.restart_when_gone, daemon=True).start()

    def await_ready(self) -> None:
        with self.take_control():
            self.start()

    @classmethod
    def release_all(cls) -> None:
        """Give up this process's servers. Those that nobody else uses stop side by side."""
        cls.in_use.clear()
        for _, lease in cls.held:
            lease.close()
        # In one order, so that two commands that end together do not wait for each other's control.
        servers = {server.folder.resolve(): server for server, _ in cls.held}
        with ExitStack() as stopping:
            for _, server in sorted(servers.items()):
                with suppress(FileNotFoundError, psutil.NoSuchProcess):
                    stopping.enter_context(server.take_control(create=False))
                    if process := server.find_unused():
                        server.ask_to_stop(process)
                        stopping.callback(await_end, process)

    def keep(self, is_kept: bool) -> bool:
        """Have the server run with no command holding it, or no longer. Returns whether it runs."""
        with self.take_control():
            if is_kept:
                self.start()
                (self.folder / "kept").touch()
            else:
                (self.folder / "kept").unlink(missing_ok=True)
                if process := self.find_unused():
                    self.stop(process)
            return self.find_process() is not None

    @contextmanager
    def take_control(self, create: bool = True) -> Iterator[None]:
        """Become the only process that may start or stop the server."""
        if create:
            self.folder.parent.mkdir(0o711, parents=True, exist_ok=True)
            self.folder.mkdir(0o700, exist_ok=True)
        with (self.folder / "control.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def start(self, is_awaited: bool = True) -> None:
        is_launched = False
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            if self.find_process() is None:
                if is_launched:
                    break
                self.choose_address()
                self.launch()
                is_launched = True
            elif not is_awaited or self.is_ready():
                return
            time.sleep(0.02)
        last_lines = self.log.read_text(errors="replace").strip().splitlines()[-3:]
        raise HottopicError(f"{self.title} did not start: {' '.join(last_lines)} (see {self.log})")

    def choose_address(self) -> None:
        """Keep the port and password from last time where possible, so that saved logins go on working."""
        keep_password(self.folder / "password")
        last_port = self.port if (self.folder / "port").exists() else 0
        if (port := find_free_port(last_port)) != last_port:
            write_whole(self.folder / "port", str(port), is_private=True)

    def restart_when_gone(self) -> None:
        while self.folder in self.in_use:
            if self.find_process() is None:
                with suppress(HottopicError, OSError), self.take_control(create=False):
                    if self.folder in self.in_use and self.find_process() is None:
                        logger.warning("%s has stopped; starting it again.", self.title)
                        self.start()
            time.sleep(WATCH_SECONDS)

    def find_unused(self) -> psutil.Process | None:
        """Return the server if it is running, but neither held by a command nor kept."""
        with (self.folder / "users.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return None
        return None if (self.folder / "kept").exists() else self.find_process()

    def stop(self, process: psutil.Process) -> None:
        with suppress(psutil.NoSuchProcess):
            self.ask_to_stop(process)
        await_end(process)

    def find_process(self) -> psutil.Process | None:
        """Return this home's server if it is running, even if the home has been renamed since it started."""
        with suppress(psutil.Error):
            if (pid := self.read_pid(self.folder)) and is_alive(process := psutil.Process(pid)):
                origin = self.find_origin(process)
                # A copied home, or a pid that has been reused, can lead to another home's server.
                # That home then still has the pid on record.
                if origin is not None and (origin == self.folder or not self.is_claimed(origin, pid)):
                    return process
        return None

    def find_origin(self, process: psutil.Process) -> Path | None:
        """Return the folder that the process was started for, or None if it is no server of this kind."""
        ending = f"/{self.name}/{self.marker}"
        return next((Path(word).parent for word in process.cmdline() if word.endswith(ending)), None)

    def is_claimed(self, other: Path, pid: int) -> bool:
        """Whether a folder other than this server's has the pid on record. A link to this one is no other."""
        try:
            return self.read_pid(other) == pid and not other.samefile(self.folder)
        except PermissionError:
            return True

    def read_pid(self, folder: Path) -> int | None:
        with suppress(FileNotFoundError, NotADirectoryError, IndexError, ValueError):
            return abs(int((folder / self.pid_file).read_text().split()[0]))  # negative in single-user mode
        return None


def is_alive(process: psutil.Process) -> bool:
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def await_end(process: psutil.Process) -> None:
    """Wait for a process that was asked to stop, and kill it if it takes too long."""
    deadline = time.monotonic() + STOP_SECONDS
    with suppress(psutil.NoSuchProcess):
        while is_alive(process):
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.01)
        if process.ppid() == os.getpid():
            process.wait()
