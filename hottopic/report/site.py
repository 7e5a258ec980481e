"""Writing the reports folder: a page for each day, week and story, the indexes, and the words for search."""

import json
from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from hashlib import sha256
from pathlib import Path

from hottopic.output.atomic_files import DRAFTS, write_whole
from hottopic.report import search_words
from hottopic.report.content import Report
from hottopic.report.folder import (
    DAY_PAGE,
    INDEX,
    INDEXES,
    STORY_PAGE,
    WEEK_PAGE,
    WORD_FILE,
    list_dates,
    list_keys,
)
from hottopic.report.indexes import Indexes
from hottopic.report.periods import formats as period_formats
from hottopic.report.periods.content import PeriodReport
from hottopic.report.rendering import render_template
from hottopic.report.stories.content import Story
from hottopic.store.publishing.stories import StoryPage


class Site:
    """One collection's part of the folder. Only one process may write at a time."""

    def __init__(self, root: Path, collection: str) -> None:
        self.root, self.collection = root, collection
        # A collection named index.html would clash with the index of collections. No name has a tilde.
        self.folder = root / (f"{collection}~" if collection.lower() == INDEX else collection)

    def list_days(self) -> set[date]:
        return list_dates(self.folder, DAY_PAGE)

    def list_weeks(self) -> set[date]:
        """Return the Mondays of the weeks that have a page."""
        return list_dates(self.folder, WEEK_PAGE)

    def list_word_files(self) -> set[date]:
        return list_dates(self.folder, WORD_FILE)

    def list_stories(self) -> set[int]:
        return set(map(int, list_keys(self.folder, STORY_PAGE)))

    def has_indexes(self) -> bool:
        return all(path.exists() for path in (self.root / INDEX, *(self.folder / name for name in INDEXES)))

    def write_day(self, report: Report, earlier: date | None = None, later: date | None = None) -> None:
        page = render_template("day.html", report=report, is_in_site=True, earlier=earlier, later=later)
        self._write(DAY_PAGE.format(report.day), page)

    def write_week(self, report: PeriodReport) -> None:
        self._write(WEEK_PAGE.format(report.first_day), period_formats.render_html(report, is_in_site=True))

    def write_words(self, monday: date, rows: Sequence[object]) -> None:
        """Write a week's words as a script, since a page that is opened as a file may load no other kind."""
        self._write(WORD_FILE.format(monday), f"addWords({json.dumps(rows, ensure_ascii=False)});\n")

    def write_story(self, story: Story) -> str:
        """Write its page, and return its row for the lists of stories."""
        self._write(STORY_PAGE.format(story.story_id), render_template("story.html", story=story))
        return render_template("story_entry.html", story=story)

    def remove_day(self, day: date) -> None:
        (self.folder / DAY_PAGE.format(day)).unlink(missing_ok=True)

    def remove_week(self, monday: date) -> None:
        for name in (WEEK_PAGE, WORD_FILE):
            (self.folder / name.format(monday)).unlink(missing_ok=True)

    def remove_story(self, story_id: int) -> None:
        (self.folder / STORY_PAGE.format(story_id)).unlink(missing_ok=True)

    def write_indexes(self, indexes: Indexes, stories: Sequence[StoryPage]) -> None:
        """Write the search page and the lists of days, weeks, stories and collections. This ends a round."""
        by_size = sorted(stories, key=lambda story: (-story.posts, story.story_id))
        by_date = sorted(by_size, key=lambda story: story.days[-1], reverse=True)
        script = render_template("search.js", words=search_words)
        pages: dict[str, tuple[str, dict[str, object]]] = {
            "index.html": ("days.html", {"days": indexes.days}),
            "weeks.html": ("weeks.html", {"weeks": indexes.weeks}),
            "stories.html": ("stories.html", {"stories": by_date, "is_by_size": False}),
            "stories-by-size.html": ("stories.html", {"stories": by_size, "is_by_size": True}),
            "search.html": (
                "search.html",
                {
                    "script": script,
                    "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
                    "stories": [
                        (each.story_id, each.name, each.posts, str(each.days[0]), str(each.days[-1]))
                        for each in by_size
                    ],
                    "files": [WORD_FILE.format(week.first) for week in indexes.weeks],
                },
            ),
        }
        for name in INDEXES:
            template, values = pages[name]
            self._write(name, render_template(template, collection=self.collection, **values))
        collections = [
            (folder.name, folder.name.removesuffix("~"), max(written), len(written))
            for folder in sorted(self.root.iterdir())
            if (written := list_dates(folder, DAY_PAGE))
        ]
        write_whole(self.root / INDEX, render_template("collections.html", collections=collections))
        for draft in self.folder.glob(DRAFTS):  # left by a killed run, and perhaps quoting a forgotten post
            draft.unlink()

    def _write(self, name: str, content: str) -> None:
        """Write a file of the collection, unless it has this content already."""
        for folder in (self.root, self.folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)  # pages quote posts, which may be private
        path, encoded = self.folder / name, content.encode()
        if not path.exists() or path.read_bytes() != encoded:
            write_whole(path, encoded)
