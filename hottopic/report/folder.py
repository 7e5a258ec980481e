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
MONTH_PAGE = "stories-{}.html"  # of the stories that began in a month, by its first day
WORD_FILE = "words-{}.js"  # of a week, for search
STORY_PAGE = "story-{}.html"

_DATE = r"\d{4}-[01]\d-[0-3]\d"
_KEYS = {DAY_PAGE: _DATE, WEEK_PAGE: _DATE, MONTH_PAGE: _DATE, WORD_FILE: _DATE, STORY_PAGE: r"\d+"}


def find_folder(root: Path, collection: str) -> Path:
    # A collection named index.html would clash with the index of collections. No name has a tilde.
    return root / (f"{collection}~" if collection.lower() == INDEX else collection)


class Listing:
    """The files that a collection's folder had at one moment. A year makes ten thousand of them."""

    def __init__(self, folder: Path) -> None:
        names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 (so many Path objects are slow)
        self._names = "/".join(["", *names, ""])

    def has(self, name: str) -> bool:
        return f"/{name}/" in self._names

    def list_keys(self, kind: str) -> list[str]:
        """Return the dates or ids in the names of the files of one kind, such as DAY_PAGE."""
        before, after = map(re.escape, kind.split("{}"))
        return re.findall(f"/{before}({_KEYS[kind]}){after}(?=/)", self._names)

    def list_dates(self, kind: str) -> set[date]:
        return set(map(date.fromisoformat, self.list_keys(kind)))

    def list_drafts(self) -> list[str]:
        before, after = map(re.escape, DRAFTS.split("*"))
        return re.findall(f"/({before}[^/]*{after})(?=/)", self._names)


def remove_pages(root: Path) -> None:
    """Remove the pages of all collections. Any other files in the folder are the user's, and stay."""
    for index in (root / INDEX, *root.glob(DRAFTS)):
        index.unlink(missing_ok=True)
    for folder in list(root.glob("*/")):
        files = Listing(folder)
        pages = [kind.format(key) for kind in _KEYS for key in files.list_keys(kind)]
        for name in (*INDEXES, *pages, *files.list_drafts()):
            (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # it holds other files
            folder.rmdir()
