"""Writing the lists of days, weeks and stories and the words for search, from the pages' records."""

from calendar import monthrange
from itertools import groupby

from sqlalchemy import Connection

from hottopic.report import folder
from hottopic.report.due import Due
from hottopic.report.periods.content import Period, find_monday
from hottopic.report.site import Site
from hottopic.store.collections import Collection
from hottopic.store.publishing import pages, stories
from hottopic.store.queries.evidence import read_site_words

STORIES_LISTED = 300  # as the latest or the biggest; the lists of the months have all


def write_index_pages(connection: Connection, collection: Collection, due: Due, site: Site) -> None:
    """End a round of publishing. Of the files by week and by month, only those that are due are written."""
    for monday in due.word_weeks:
        if monday in due.week_pages:
            site.write_words(monday, read_site_words(connection, collection, *Period.week_of(monday)))
        else:
            site.remove(folder.WORD_FILE, monday)
    _write_story_lists(connection, collection, due, site)
    posts = {day: page.posts for day, page in reversed(due.wanted.items()) if page.posts}
    weeks = {
        Period.week_of(monday): [posts[day] for day in days] for monday, days in groupby(posts, find_monday)
    }
    site.write_indexes(list(due.wanted), pages.list_day_entries(connection, collection, posts), weeks)


def _write_story_lists(connection: Connection, collection: Collection, due: Due, site: Site) -> None:
    for month in due.months:
        last = month.replace(day=monthrange(month.year, month.month)[1])
        if entries := stories.list_entries_begun(connection, collection, month, last):
            site.write_month(month, entries)
        else:
            site.remove(folder.MONTH_PAGE, month)
    by_month = stories.list_paged_stories(connection, collection)
    total, months = sum(map(len, by_month.values())), sorted(by_month, reverse=True)
    for is_by_size in (False, True):
        entries = stories.list_leading_entries(connection, collection, is_by_size, STORIES_LISTED)
        site.write_story_list(entries, is_by_size, total, months)
