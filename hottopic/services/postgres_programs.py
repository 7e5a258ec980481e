"""Finding PostgreSQL's server programs, or installing them where there are none."""

import asyncio
import logging
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from hottopic.errors import HottopicError

OLDEST_MAJOR = 15

logger = logging.getLogger(__name__)


def list_installed_folders() -> Iterator[Path]:
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    if pg_config := shutil.which("pg_config"):
        yield Path(subprocess.run([pg_config, "--bindir"], capture_output=True, text=True).stdout.strip())
    yield from sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)


def read_major(programs: Path) -> int:
    """Return the major version of the server in the folder, or 0 if there is none."""
    if not (programs / "postgres").exists():
        return 0
    words = subprocess.check_output([programs / "postgres", "--version"], text=True).split()
    return int(words[2].partition(".")[0].partition("beta")[0].partition("rc")[0])


def list_usable_folders(downloads: Path, major: int | None) -> Iterator[Path]:
    """Yield folders of programs of that major version, or of any that will do; the last may be a download."""
    own = (marker.parent / "bin" for marker in downloads.glob("*/complete"))
    for programs in (*own, *list_installed_folders()):
        found = read_major(programs)
        if found >= OLDEST_MAJOR and major in (None, found):
            yield programs
    yield install_programs(downloads, major)


def install_programs(downloads: Path, major: int | None) -> Path:
    from rattler import VirtualPackage, install, solve

    prefix = downloads / str(major or "first")
    if (prefix / "complete").exists():
        return prefix / "bin"
    logger.info("Installing PostgreSQL from conda-forge into %s; this happens once.", prefix)
    shutil.rmtree(prefix, ignore_errors=True)

    async def download() -> None:
        wanted = f"postgresql {major}.*" if major else f"postgresql >={OLDEST_MAJOR}"
        records = await solve(["conda-forge"], [wanted], virtual_packages=VirtualPackage.detect())
        await install(records, prefix, cache_dir=downloads / "cache", show_progress=False)

    try:
        asyncio.run(download())
    except Exception as error:
        raise HottopicError(
            f"PostgreSQL {major or OLDEST_MAJOR} is not installed, and downloading it failed "
            f"({' '.join(str(error).split())}). Install it, or set HOTTOPIC_DATABASE_URL."
        ) from error
    shutil.rmtree(downloads / "cache")
    (prefix / "complete").touch()
    return prefix / "bin"
