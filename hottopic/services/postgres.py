"""The private PostgreSQL cluster: on loopback only, behind a generated password."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from hottopic.errors import HottopicError
from hottopic.services.postgres_programs import list_usable_folders
from hottopic.services.service import LOOPBACK, Service

NAME = "hottopic"  # of the role and of the database
UNICODE_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"  # so that ilike matches É with é
SERVER_SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",  # none, since a long home or one with a comma would break it
    "shared_buffers": "256MB",
    "work_mem": "32MB",
    "max_wal_size": "2GB",
    "wal_level": "minimal",  # enough to recover from a crash; nothing replicates this cluster
    "max_wal_senders": "0",
    "wal_buffers": "32MB",
    "wal_init_zero": "off",
    # The server may live only as long as one command. By default, autovacuum would first look after a minute,
    # and the space of replaced rankings and deleted posts would never be used again.
    "autovacuum_naptime": "2s",
    "autovacuum_vacuum_cost_delay": "0",
    "random_page_cost": "1.1",
    "jit": "off",
    "timezone": "UTC",
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",  # log no statements: they can hold posts and passwords
}


class PrivatePostgres(Service):
    name = "postgres"
    title = "PostgreSQL"
    pid_file = "data/postmaster.pid"
    marker = "data"

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def downloads(self) -> Path:
        return self.folder / "programs"

    def url(self) -> str:
        return f"postgresql://{NAME}:{self.password}@{LOOPBACK}:{self.port}/{NAME}"

    def is_ready(self) -> bool:
        with suppress(FileNotFoundError):
            return (self.folder / self.pid_file).read_text().split()[-1:] == ["ready"]
        return False

    def ask_to_stop(self, process: psutil.Process) -> None:
        process.send_signal(signal.SIGINT)  # a "fast shutdown": ends sessions, then writes a checkpoint

    def launch(self) -> None:
        self.folder.chmod(0o711)
        programs = self.find_programs()
        if not self.data.exists():
            self.create_cluster(programs)
        # No server is running here, but PostgreSQL refuses to start if another process has the old pid.
        (self.folder / self.pid_file).unlink(missing_ok=True)
        settings = [f"--{name}={value}" for name, value in SERVER_SETTINGS.items()]
        self.log.touch(0o600)
        with self.log.open("w") as log:
            server = subprocess.Popen(
                [programs / "postgres", "-D", self.data, "-p", str(self.port), *settings],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.as_owner(),
            )
        while self.find_process() is None and server.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                server.wait(0.01)

    def find_programs(self) -> Path:
        """Return programs that the cluster's owner can run, of the version that made the data."""
        major = int((self.data / "PG_VERSION").read_text()) if self.data.exists() else None
        if not self.is_allowed("-x", self.folder):
            raise HottopicError(
                f"PostgreSQL cannot run as root, and no other user can enter {self.folder.parent}. "
                "Set HOTTOPIC_HOME to a folder that others can reach, such as /var/lib/hottopic."
            )
        for programs in list_usable_folders(self.downloads, major):
            if self.is_allowed("-x", programs / "postgres"):
                return programs
        raise HottopicError(f"PostgreSQL's user cannot run the programs under {self.folder}.")

    def is_allowed(self, test: str, path: Path) -> bool:
        """Whether the shell's `test` with this flag succeeds for the cluster's owner."""
        return (
            subprocess.run(["/bin/sh", "-c", 'test "$0" "$1"', test, path], **self.as_owner()).returncode == 0
        )

    def as_owner(self) -> dict[str, Any]:
        """Return the arguments of `subprocess` that run a program as the cluster's owner, never root."""
        # A bare environment keeps the user's tokens and PG* variables from the server.
        bare = {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}}
        if os.geteuid() != 0:
            return bare
        if self.data.exists():
            owner = self.data.stat()
            return bare | {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
        users = {user.pw_name: user for user in pwd.getpwall()}
        user = users.get("postgres") or users["nobody"]
        return bare | {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def create_cluster(self, programs: Path) -> None:
        """Build the cluster beside its place and move it there, so that a half-made one is never used."""
        for abandoned in self.folder.glob("draft-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=self.folder))
        password = draft / "password"
        password.write_text(self.password)
        owner = self.as_owner()
        for path in (draft, password):
            os.chown(path, owner.get("user", -1), owner.get("group", -1))
        data = draft / "data"
        initdb = [programs / "initdb", "-D", data, "-U", NAME, "-A", "scram-sha-256", f"--pwfile={password}"]
        steps: list[tuple[list[Any], str]] = [
            ([*initdb, "--encoding=UTF8", "--lc-collate=C", f"--lc-ctype={UNICODE_LOCALE}"], ""),
            ([programs / "postgres", "--single", "-D", data, "postgres"], f"create database {NAME}"),
        ]
        for command, statements in steps:
            done = subprocess.run(command, input=statements, capture_output=True, text=True, **owner)
            if done.returncode:
                raise HottopicError(f"Making the database failed: {' '.join(done.stderr.split())}")
        data.rename(self.data)
        shutil.rmtree(draft)
