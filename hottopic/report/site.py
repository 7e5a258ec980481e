"""The reports folder: a page for each day, and the indexes."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from hottopic.report.content import Report
from hottopic.report.formats import render_html
from hottopic.report.rendering import render_template
from hottopic.writing import write_whole

INDEX = "index.html"
STORIES = "stories.html"
DAY_PAGES = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].html"


class Site:
    """One collection's part of the folder. Only one process may write at a time."""

    def __init__(self, root: Path, collection: str) -> None:
        self.root, self.collection = root, collection
        # No name has a tilde, and this one would take the place of the index of collections.
        self.folder = root / (f"{collection}~" if collection.lower() == INDEX else collection)

    def list_days(self) -> set[date]:
        return _list_days(self.folder)

    def has_indexes(self) -> bool:
        return all(path.exists() for path in (self.root / INDEX, self.folder / INDEX, self.folder / STORIES))

    def write_day(self, report: Report) -> None:
        _replace(self.folder / f"{report.day}.html", render_html(report, is_in_site=True))

    def remove_day(self, day: date) -> None:
        (self.folder / f"{day}.html").unlink(missing_ok=True)

    def write_indexes(self, days: Sequence[object], stories: Sequence[object]) -> None:
        _replace(self.folder / INDEX, render_template("days.html", collection=self.collection, days=days))
        _replace(
            self.folder / STORIES,
            render_template("stories.html", collection=self.collection, stories=stories),
        )
        collections = [
            (folder.name, folder.name.removesuffix("~"), max(written), len(written))
            for folder in sorted(self.root.iterdir())
            if (written := _list_days(folder))
        ]
        _replace(self.root / INDEX, render_template("collections.html", collections=collections))


def _list_days(folder: Path) -> set[date]:
    return {date.fromisoformat(path.stem) for path in folder.glob(DAY_PAGES)}


def _replace(path: Path, page: str) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)  # pages quote posts, which may be private
    write_whole(path, page)
