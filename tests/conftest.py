"""Real servers for the tests: one PostgreSQL cluster and one Prefect server, started when first needed.

To skip their start, run `hottopic db start` and `hottopic ui`, and set TEST_SERVERS_HOME to their home.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from hottopic.config.approval import approve
from hottopic.connecting import connect
from hottopic.services.postgres import PrivatePostgres
from hottopic.services.prefect_server import NO_TELEMETRY, PrivatePrefect
from hottopic.store.collections import create_collection
from hottopic.store.database import open_engine, open_migrated_engine, transaction


def make_home():
    """pytest's own folders are closed to others, so PostgreSQL's user could not enter them under root."""
    home = Path(tempfile.mkdtemp(prefix="hottopic ")).resolve()
    home.chmod(0o711)
    return home


if "TEST_SERVERS_HOME" not in os.environ:  # parallel workers inherit it, and share the servers
    os.environ["TEST_SERVERS_HOME"] = str(make_home())
    atexit.register(shutil.rmtree, os.environ["TEST_SERVERS_HOME"], ignore_errors=True)
POSTGRES = PrivatePostgres(Path(os.environ["TEST_SERVERS_HOME"]))
PREFECT = PrivatePrefect(Path(os.environ["TEST_SERVERS_HOME"]))

# Prefect reads its settings when it is imported, so its address is settled before any test module loads.
for inherited in [name for name in os.environ if name.startswith(("HOTTOPIC_", "PREFECT_"))]:
    del os.environ[inherited]
with PREFECT.take_control():
    if not (PREFECT.folder / "port").exists():
        PREFECT.choose_address()
os.environ.update(NO_TELEMETRY | PREFECT.client_environment())


@pytest.fixture
def home(monkeypatch, tmp_path):
    """An empty home, with the test's own folder as the current one."""
    folder = make_home()
    monkeypatch.setenv("HOTTOPIC_HOME", str(folder))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hottopic.store.database._url", None)
    approve(tmp_path / "hottopic.toml")  # as if `init` had made it
    yield folder
    for server in (PrivatePostgres(folder), PrivatePrefect(folder)):
        if server.folder.exists():  # a test that failed may have left it running
            server.keep(False)
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def databases():
    """Makes databases on the shared cluster."""
    POSTGRES.hold()
    names = []

    def make(template="template0"):
        names.append(f"test_{uuid.uuid4().hex}")
        admin.execute(f"create database {names[-1]} template {template}")
        admin.execute(f"alter database {names[-1]} set synchronous_commit = off")
        return f"{POSTGRES.url().rpartition('/')[0]}/{names[-1]}"

    with psycopg.connect(POSTGRES.url(), autocommit=True) as admin:
        yield make
        if (POSTGRES.folder / "kept").exists():  # otherwise the whole cluster goes
            for name in names:
                admin.execute(f"drop database {name} with (force)")


@pytest.fixture(scope="session")
def migrated_template(databases):
    engine = open_migrated_engine(url := databases())
    engine.dispose()
    return url.rpartition("/")[2]


@pytest.fixture
def make_database(home, databases, migrated_template, monkeypatch):
    """Switches this process and its children to a new database with no posts, and returns its URL."""
    urls = []

    def make(is_migrated=True):
        urls.append(databases(migrated_template) if is_migrated else databases())
        monkeypatch.setenv("HOTTOPIC_DATABASE_URL", urls[-1])
        return connect()

    yield make
    for url in urls:
        open_engine(url).dispose()


@pytest.fixture
def database(make_database):
    return make_database()


@pytest.fixture
def collection(database):
    with transaction() as connection:
        return create_collection(connection, "default")


@pytest.fixture(scope="session")
def prefect_server():
    PREFECT.hold()
    return PREFECT


@pytest.fixture
def start(home, tmp_path):
    """Starts a Python module in the background, with its output in `.log`. It is killed if it lingers."""
    started = []

    def start(module, *arguments, **options):
        log = tmp_path / f"process-{len(started)}.log"
        with log.open("w") as output:
            command = [sys.executable, "-m", module, *map(str, arguments)]
            started.append(psutil.Popen(command, stdout=output, stderr=output, **options))
        started[-1].log = log
        return started[-1]

    yield start
    for process in started:
        print(process.log.read_text())  # pytest shows it if the test has failed
        with suppress(psutil.NoSuchProcess):
            for each in [*process.children(recursive=True), process]:
                each.kill()


@pytest.fixture
def hottopic(home):
    """Runs the command as a user would, and expects the given exit code."""

    def run(*arguments, expect=0, **options):
        command = [sys.executable, "-m", "hottopic", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=240, **options)
        assert done.returncode == expect, done.stdout + done.stderr
        return done

    return run


SLOW_FIXTURES = {"databases", "prefect_server", "start", "hottopic"}


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI a skip is a failure, unless the test's `may_skip` mark says why it cannot be helped."""
    report = yield
    excuse = item.get_closest_marker("may_skip")
    if os.environ.get("CI") and report.skipped and not (excuse and excuse.args):
        report.outcome, report.longrepr = "failed", f"CI must run this test, but: {report.longrepr}"
    return report
