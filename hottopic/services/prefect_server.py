"""The private Prefect server and its UI: on loopback only, behind a generated password."""

import os
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil

from hottopic.output.atomic_files import write_whole
from hottopic.services.service import LOOPBACK, Service

USER = "admin"
PROGRAM = Path(__file__).with_name("prefect_main.py")
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}


class PrivatePrefect(Service):
    name = "prefect"
    title = "The Prefect server"
    pid_file = "server.pid"
    marker = "ui"

    @property
    def ui_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def login(self) -> str:
        return f"{USER}:{self.password}"

    def client_environment(self) -> dict[str, str]:
        """Return the variables that point Prefect's client here."""
        # A proxy would be sent the password, and could not reach this server anyway.
        no_proxy = f"{os.environ.get('no_proxy') or os.environ.get('NO_PROXY', '')},{LOOPBACK}".lstrip(",")
        return {
            "no_proxy": no_proxy,
            "NO_PROXY": no_proxy,
            "PREFECT_HOME": str(self.folder),
            "PREFECT_API_URL": f"{self.ui_url}/api",
            "PREFECT_API_AUTH_STRING": self.login,
            "PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED": "false",  # both are of this installation
            "PREFECT_CLIENT_CSRF_SUPPORT_ENABLED": "false",  # it issues no tokens, and asking for one is slow
        }

    def start(self, is_awaited: bool = True) -> None:
        # Unlike PostgreSQL, it opens its files by their full paths, which fail once the home is renamed.
        with suppress(psutil.Error):
            process = self.find_process()
            if process and not self.is_at(self.find_origin(process)):
                self.stop(process)
        super().start(is_awaited)

    def is_at(self, folder: Path | None) -> bool:
        return folder is not None and folder.exists() and folder.samefile(self.folder)

    def is_ready(self) -> bool:
        with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, self.port, 5)) as connection:
            connection.request("GET", "/api/health")
            if connection.getresponse().status == 200:
                (self.folder / "migrated").touch()
                return True
        return False

    def ask_to_stop(self, process: psutil.Process) -> None:
        process.terminate()

    def launch(self) -> None:
        if not (self.folder / "migrated").exists():
            # A first start that was killed can leave SQLite half migrated. It holds no runs yet.
            for half_made in (*self.folder.glob("prefect.db*"), *self.folder.glob("memo_store.toml")):
                half_made.unlink()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
        settings = {
            "PREFECT_SERVER_API_AUTH_STRING": self.login,
            "PREFECT_SERVER_CORS_ALLOWED_ORIGINS": self.ui_url,
            "PREFECT_SERVER_UI_API_URL": "/api",
            "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(self.folder / "ui"),
            "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
            "PREFECT_SERVER_DATABASE_TIMEOUT": "60",
            "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "200",
            "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
            "PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED": "events,flow_runs",  # or a schedule fills the disk
        }
        # -P keeps the program's folder off the path, where site.py would hide the standard module.
        # The last argument only marks the process as this home's.
        command: list[str | Path] = [
            sys.executable,
            "-P",
            PROGRAM,
            LOOPBACK,
            str(self.port),
            self.folder / self.marker,
        ]
        with self.log.open("w") as log:
            server = subprocess.Popen(
                command,
                env=inherited | NO_TELEMETRY | self.client_environment() | settings,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        write_whole(self.folder / self.pid_file, str(server.pid), is_private=True)
