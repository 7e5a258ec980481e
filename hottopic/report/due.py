"""Which of a collection's pages are stale, missing or left over."""

from datetime import timedelta

from sqlalchemy import Connection

from hottopic.config.home import find_home
from hottopic.report import folder
from hottopic.report.periods.content import find_monday
from hottopic.store.collections import Collection
from hottopic.store.publishing import pages
from hottopic.store.publishing.stories import list_paged_stories
from hottopic.store.publishing.weeks import list_week_pages


def is_site_up_to_date(connection: Connection, collection: Collection) -> bool:
    return not Due(connection, collection).has_work()


class Due:
    """The work of a round of publishing, found by comparing the rankings, the pages' records and the files.

    Weeks go by their Mondays, and months by their first days.

    Attributes
    ----------
    wanted : the page that each ranked day should have.
    day_pages, week_pages, paged_stories : the records of the pages that were written.
    stale, gone : the days whose ranking has changed, and those that no longer have one.
    days, weeks, stories, months, word_weeks : whose files must be written or removed.
    days_with_new_neighbours : the other days whose links to the previous or the next day must change.
    """

    def __init__(self, connection: Connection, collection: Collection) -> None:
        root = find_home() / "reports"
        self.files = files = folder.Listing(folder.find_folder(root, collection.name))
        self.has_indexes = (root / folder.INDEX).exists() and all(map(files.has, folder.INDEXES))
        self.wanted = {page.day: page for page in pages.list_pages(connection, collection)}
        in_order = [None, *self.wanted, None]
        self.neighbours = {
            day: [in_order[place], in_order[place + 2]] for place, day in enumerate(self.wanted)
        }

        self.day_pages = pages.list_day_pages(connection, collection)
        on_disk = files.list_dates(folder.DAY_PAGE)
        self.stale = {day for day, page in self.wanted.items() if page.is_stale}
        self.gone = (on_disk | self.day_pages.keys()) - self.wanted.keys()
        self.days = self.stale | (self.wanted.keys() - on_disk)
        self.days_with_new_neighbours = {
            day
            for day in self.wanted.keys() - self.days
            if self.day_pages[day].neighbours != self.neighbours[day]
        }

        self.week_pages = {page.monday: page for page in list_week_pages(connection, collection)}
        wanted_weeks = {find_monday(day) for day, page in self.wanted.items() if page.posts}
        changed_weeks = set(map(find_monday, self.stale | self.gone))
        this_week = find_monday(collection.today())
        self.weeks = (
            (wanted_weeks ^ self.week_pages.keys())
            | (wanted_weeks ^ files.list_dates(folder.WEEK_PAGE))
            | {week for week, page in self.week_pages.items() if page.is_in_progress != (week >= this_week)}
            # A week is compared with the one before it, so a change reaches the next week too.
            | wanted_weeks & {week + timedelta(weeks=later) for week in changed_weeks for later in (0, 1)}
        )
        self.word_weeks = changed_weeks | (wanted_weeks ^ files.list_dates(folder.WORD_FILE))

        by_month = list_paged_stories(connection, collection)
        self.paged_stories = {story_id for story_ids in by_month.values() for story_id in story_ids}
        self.stories = self.paged_stories ^ set(map(int, files.list_keys(folder.STORY_PAGE)))
        self.months = by_month.keys() ^ files.list_dates(folder.MONTH_PAGE)

    def has_work(self) -> bool:
        of_days = self.days, self.gone, self.days_with_new_neighbours
        return any((*of_days, self.weeks, self.word_weeks, self.stories, self.months)) or not self.has_indexes
