"""Writing the reports folder: a page for each day and week, and the indexes."""

from datetime import date
from pathlib import Path

from hottopic.report.content import Report
from hottopic.report.folder import DAY_PAGES, INDEX, STORIES, WEEK_PREFIX, WEEKS
from hottopic.report.formats import render_html
from hottopic.report.indexes import Indexes
from hottopic.report.periods import formats as period_formats
from hottopic.report.periods.content import PeriodReport
from hottopic.report.rendering import render_template
from hottopic.writing import DRAFTS, write_whole

INDEXES = {INDEX: "days.html", WEEKS: "weeks.html", STORIES: "stories.html"}  # and their templates


class Site:
    """One collection's part of the folder. Only one process may write at a time."""

    def __init__(self, root: Path, collection: str) -> None:
        self.root, self.collection = root, collection
        # A collection named index.html would clash with the index of collections. No name has a tilde.
        self.folder = root / (f"{collection}~" if collection.lower() == INDEX else collection)

    def list_days(self) -> set[date]:
        return _list_days(self.folder)

    def has_indexes(self) -> bool:
        return all(path.exists() for path in (self.root / INDEX, *(self.folder / name for name in INDEXES)))

    def write_day(self, report: Report) -> None:
        self._write(self.folder / f"{report.day}.html", render_html(report, is_in_site=True))

    def remove_day(self, day: date) -> None:
        (self.folder / f"{day}.html").unlink(missing_ok=True)

    def list_weeks(self) -> set[date]:
        """Return the Mondays of the weeks that have a page."""
        return _list_days(self.folder, WEEK_PREFIX)

    def write_week(self, report: PeriodReport) -> None:
        page = period_formats.render_html(report, is_in_site=True)
        self._write(self.folder / f"{WEEK_PREFIX}{report.first_day}.html", page)

    def remove_week(self, monday: date) -> None:
        (self.folder / f"{WEEK_PREFIX}{monday}.html").unlink(missing_ok=True)

    def write_indexes(self, indexes: Indexes) -> None:
        """Write the lists of days, weeks, stories and collections. This ends a round of writing."""
        for name, template in INDEXES.items():
            self._write(
                self.folder / name, render_template(template, collection=self.collection, **vars(indexes))
            )
        collections = [
            (folder.name, folder.name.removesuffix("~"), max(written), len(written))
            for folder in sorted(self.root.iterdir())
            if (written := _list_days(folder))
        ]
        self._write(self.root / INDEX, render_template("collections.html", collections=collections))
        for draft in self.folder.glob(DRAFTS):  # left by a killed run, and perhaps quoting a forgotten post
            draft.unlink()

    def _write(self, path: Path, page: str) -> None:
        for folder in (self.root, self.folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)  # pages quote posts, which may be private
        write_whole(path, page)


def _list_days(folder: Path, prefix: str = "") -> set[date]:
    return {date.fromisoformat(path.stem.removeprefix(prefix)) for path in folder.glob(prefix + DAY_PAGES)}
