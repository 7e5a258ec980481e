"""The folder of the private database, Prefect's state and the reports."""

import os
from pathlib import Path

from platformdirs import user_data_path


def find_home() -> Path:
    if chosen := os.environ.get("HOTTOPIC_HOME"):
        return Path(chosen).expanduser().resolve()
    # PostgreSQL refuses to run as root, and no other user can enter root's folder.
    return Path("/var/lib/hottopic") if os.geteuid() == 0 else user_data_path("hottopic")


def make_home() -> Path:
    """Others may pass through it, as PostgreSQL's user must under root, but not list it."""
    home = find_home()
    home.mkdir(0o711, parents=True, exist_ok=True)
    return home
