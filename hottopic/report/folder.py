"""The files in the reports folder."""

import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from hottopic.output.atomic_files import DRAFTS

INDEX = "index.html"
INDEXES = (INDEX, "weeks.html", "stories.html", "stories-by-size.html", "search.html")
DAY_PAGE = "{}.html"
WEEK_PAGE = "week-{}.html"  # by its Monday
WORD_FILE = "words-{}.js"  # of a week, for search
STORY_PAGE = "story-{}.html"

_DATE = r"\d{4}-[01]\d-[0-3]\d"
_KEYS = {DAY_PAGE: _DATE, WEEK_PAGE: _DATE, WORD_FILE: _DATE, STORY_PAGE: r"\d+"}


def list_keys(folder: Path, kind: str) -> list[str]:
    """Return the dates or ids in the names of the folder's files of one kind, such as DAY_PAGE."""
    before, after = map(re.escape, kind.split("{}"))
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 (thousands of Path objects are slow)
    return re.findall(f"(?m)^{before}({_KEYS[kind]}){after}$", "\n".join(names))


def list_dates(folder: Path, kind: str) -> set[date]:
    return set(map(date.fromisoformat, list_keys(folder, kind)))


def remove_pages(root: Path) -> None:
    """Remove the pages of all collections. Any other files in the folder are the user's, and stay."""
    for index in (root / INDEX, *root.glob(DRAFTS)):
        index.unlink(missing_ok=True)
    for folder in list(root.glob("*/")):
        names = [*INDEXES, *(kind.format(key) for kind in _KEYS for key in list_keys(folder, kind))]
        for page in [*(folder / name for name in names), *folder.glob(DRAFTS)]:
            page.unlink(missing_ok=True)
        with suppress(OSError):  # it holds other files
            folder.rmdir()
