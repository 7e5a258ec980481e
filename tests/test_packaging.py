import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = {
    "hottopic": "hottopic",
    "flows": "hottopic/flows",
    "tasks": "hottopic/tasks",
    "migrations": "hottopic/migrations",
}


@pytest.mark.slow
def test_the_wheel_holds_every_source_file_under_one_name(tmp_path):
    """Subpackages and data files are listed by hand, so a new one is easily left out."""
    copy = tmp_path / "copy"
    shutil.copytree(
        ROOT, copy, symlinks=True, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info")
    )
    expected = {
        f"{installed}/{path.relative_to(copy / folder)}"
        for folder, installed in SOURCES.items()
        for path in (copy / folder).rglob("*")
        if path.is_file()
    }
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=copy, check=True, capture_output=True)
    [wheel] = copy.glob("dist/*.whl")
    assert {name for name in ZipFile(wheel).namelist() if ".dist-info" not in name} == expected
