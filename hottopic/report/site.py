"""Writing the reports folder: a page for each day, week and story, the lists, and the words for search."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Self

from hottopic.output.atomic_files import write_whole
from hottopic.report import folder
from hottopic.report.content import Report
from hottopic.report.periods import formats as period_formats
from hottopic.report.periods.content import Period, PeriodReport
from hottopic.report.rendering import render_template
from hottopic.report.search import words
from hottopic.report.stories.content import Story

WRITERS = 4
_DAY_LINKS = re.compile(r'<nav class="turn".*?</nav>\n', re.DOTALL)  # a post's own "<" is escaped


class Site:
    """One collection's part of the folder. Only one process may write at a time, within a `with` block.

    An entry is a day's or a story's row in a list, as HTML.
    """

    def __init__(self, root: Path, collection: str) -> None:
        self.root, self.collection = root, collection
        self.folder = folder.find_folder(root, collection)
        # Each file waits for the disk, and meanwhile the next ones are rendered.
        self._writers = ThreadPoolExecutor(WRITERS)
        self._writes: list[Future[None]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Wait until all is written, and raise any failure."""
        self._writers.shutdown()
        for write in self._writes:
            write.result()

    def write_day(self, report: Report, earlier: date | None = None, later: date | None = None) -> str:
        """Write its page, and return its entry."""
        page = render_template("day.html", report=report, is_in_site=True, earlier=earlier, later=later)
        self._write(folder.DAY_PAGE.format(report.day), page)
        return render_template("day_entry.html", report=report)

    def relink_day(self, day: date, earlier: date | None, later: date | None) -> None:
        """Change only a page's links to the previous and the next day."""
        name = folder.DAY_PAGE.format(day)
        links = render_template("day_links.html", earlier=earlier, later=later)
        self._write(name, _DAY_LINKS.sub(links, (self.folder / name).read_bytes().decode(), count=1))

    def write_week(self, report: PeriodReport) -> None:
        self._write(
            folder.WEEK_PAGE.format(report.first_day), period_formats.render_html(report, is_in_site=True)
        )

    def write_story(self, story: Story) -> str:
        """Write its page, and return its entry."""
        self._write(folder.STORY_PAGE.format(story.story_id), render_template("story.html", story=story))
        return render_template("story_entry.html", story=story)

    def write_words(self, monday: date, topics: str) -> None:
        """Write a week's topics, given in JSON, as a script: all that a page opened as a file may load."""
        self._write(folder.WORD_FILE.format(monday), f"addTopics({topics});\n")

    def write_month(self, month: date, entries: Sequence[str]) -> None:
        self._write_list(folder.MONTH_PAGE.format(month), "month.html", month=month, entries=entries)

    def write_story_list(
        self, entries: Sequence[str], is_by_size: bool, total: int, months: Sequence[date]
    ) -> None:
        """Write the list of the latest or the biggest of all `total` stories, with links to the months'."""
        name = "stories-by-size.html" if is_by_size else "stories.html"
        self._write_list(
            name, "stories.html", entries=entries, is_by_size=is_by_size, total=total, months=months
        )

    def remove(self, kind: str, key: date | int) -> None:
        """Remove a file of one of the kinds in `folder.py`."""
        (self.folder / kind.format(key)).unlink(missing_ok=True)

    def write_indexes(
        self, days: Sequence[date], entries: Sequence[str], weeks: Mapping[Period, list[int]]
    ) -> None:
        """Write the search page and the lists of days, weeks and collections.

        Parameters
        ----------
        days : those that have a page.
        entries : of the days that have posts, the latest first.
        weeks : the posts on each week's days, the latest week first.
        """
        self._write_list(folder.INDEX, "days.html", entries=entries)
        self._write_list("weeks.html", "weeks.html", weeks=weeks)
        script = render_template("search.js", words=words)
        self._write_list(
            "search.html",
            "search.html",
            script=script,
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
            files=[folder.WORD_FILE.format(week.first) for week in weeks],
        )
        collections = [
            (each.name, each.name.removesuffix("~"), max(written), len(written))
            for each in sorted(self.root.iterdir())
            if (written := days if each == self.folder else folder.Listing(each).list_dates(folder.DAY_PAGE))
        ]
        write_whole(self.root / folder.INDEX, render_template("collections.html", collections=collections))

    def _write_list(self, name: str, template: str, **values: object) -> None:
        self._write(name, render_template(template, collection=self.collection, **values))

    def _write(self, name: str, content: str) -> None:
        """Write a file of the collection, unless it has this content already."""
        path, encoded = self.folder / name, content.encode()
        if not self.folder.exists():
            for each in (self.root, self.folder):
                each.mkdir(0o700, parents=True, exist_ok=True)  # pages quote posts, which may be private
        if not path.exists() or path.stat().st_size != len(encoded) or path.read_bytes() != encoded:
            self._writes.append(self._writers.submit(write_whole, path, encoded))
