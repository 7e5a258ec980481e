"""The files in the reports folder."""

from contextlib import suppress
from pathlib import Path

from hottopic.writing import DRAFTS

INDEX = "index.html"
STORIES = "stories.html"
WEEKS = "weeks.html"
DAY_PAGES = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].html"
WEEK_PREFIX = "week-"  # before its Monday
PATTERNS = (INDEX, STORIES, WEEKS, DAY_PAGES, WEEK_PREFIX + DAY_PAGES, DRAFTS)


def remove_pages(root: Path) -> None:
    """Remove the pages of all collections. Any other files in the folder are the user's, and stay."""
    for index in (root / INDEX, *root.glob(DRAFTS)):
        index.unlink(missing_ok=True)
    for folder in list(root.glob("*/")):
        for page in [page for name in PATTERNS for page in folder.glob(name)]:
            page.unlink()
        with suppress(OSError):  # it holds other files
            folder.rmdir()
