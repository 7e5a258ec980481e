"""Writing and reading archives with PostgreSQL's own client programs."""

import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from hottopic.errors import HottopicError

SIGNATURE = b"PGDMP"  # the first bytes of an archive in pg_dump's custom format


def is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE


@dataclass(frozen=True)
class Archiver:
    url: str  # of the database
    programs: Path  # the folder of pg_dump, pg_restore and psql, of the server's major version

    def dump(self, file: IO[bytes]) -> None:
        """Write the whole database, as it is at one moment."""
        _finish(self._start_connected("pg_dump", "--format=custom", "--compress=1", "--no-acl", stdout=file))

    def read_rows(self, path: Path, table: str) -> list[str]:
        """Return a small table's rows from an archive, each as a line of COPY; none if it lacks the table."""
        flags = "--data-only", f"--table={table}", "--file=-"
        script = _finish(self._start("pg_restore", *flags, path.resolve(), stdout=subprocess.PIPE))
        return script.partition(" FROM stdin;\n")[2].partition("\\.\n")[0].splitlines()

    def load(self, path: Path, preamble: str) -> None:
        """Run some statements and then load the archive, in one transaction."""
        # pg_restore cannot run statements of ours, so its script goes through psql. The script ends with
        # COMMIT, which a damaged archive never reaches.
        flags = "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"
        with self._start_connected("psql", *flags, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as psql:
            assert psql.stdin
            print(f"begin; set client_min_messages = error; {preamble}", file=psql.stdin, flush=True)
            flags = "--single-transaction", "--clean", "--if-exists", "--no-owner"
            script = self._start(
                "pg_restore", *flags, "--no-acl", "--file=-", path.resolve(), stdout=psql.stdin
            )
            try:
                _finish(script)
            except HottopicError:
                if script.returncode == -signal.SIGPIPE:  # psql had stopped at an error of its own
                    _finish(psql)
                psql.kill()
                raise
            _finish(psql)

    def _start_connected(self, program: str, *arguments: str, **streams: Any) -> subprocess.Popen[str]:
        address = conninfo_to_dict(self.url)
        # Every user of the machine can read a command line, so the password goes in the environment.
        password = {"PGPASSWORD": str(address.pop("password"))} if "password" in address else {}
        target = f"--dbname={make_conninfo('', **address)}"
        return self._start(program, target, "--no-password", *arguments, env=os.environ | password, **streams)

    def _start(self, program: str, *arguments: str | Path, **options: Any) -> subprocess.Popen[str]:
        command = [self.programs / program, *arguments]
        return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace", **options)


def _finish(process: subprocess.Popen[str]) -> str:
    """Wait for a program and return its output, or raise its error message."""
    output, errors = process.communicate()
    if process.returncode:
        raise HottopicError(
            " ".join(errors.split()).replace(": error:", ":") or "A client program was killed."
        )
    return output
