"""Keeping the site's page for each week up to date."""

from datetime import date, timedelta

from sqlalchemy import Connection

from hottopic.report.periods.content import Period
from hottopic.report.periods.gathering import load_period
from hottopic.report.site import Site
from hottopic.store.collections import Collection
from hottopic.store.publishing.weeks import WeekPage, list_week_pages
from hottopic.store.queries.days import list_ranked_days
from hottopic.store.queries.stories import find_renamed


def find_due_weeks(
    connection: Connection, collection: Collection, site: Site, changed: set[date]
) -> set[date]:
    """Return the Mondays of the pages to write or remove, given the days whose pages are stale or gone."""
    ranked = list_ranked_days(connection, collection, date.min, date.max)
    wanted = {Period.week_of(row.day).first for row in ranked if row.posts}
    written = {page.monday: page for page in list_week_pages(connection, collection)}
    due = (wanted ^ written.keys()) | (wanted ^ site.list_weeks())
    today = collection.today()
    due |= {
        day for day, page in written.items() if page.is_in_progress != (Period.week_of(day).last >= today)
    }
    if changed:
        # A week is compared with the one before it, so a change reaches the next week too.
        due |= wanted & {
            Period.week_of(day).first + timedelta(weeks=later) for day in changed for later in (0, 1)
        }
        due |= find_renamed(connection, {monday: page.story_names for monday, page in written.items()})
    return due


def write_weeks(
    connection: Connection, collection: Collection, site: Site, mondays: set[date]
) -> list[WeekPage]:
    """Write or remove these weeks' pages, and return those that now exist."""
    pages = []
    for monday in mondays:
        if report := load_period(connection, collection, Period.week_of(monday)):
            site.write_week(report)
            pages.append(WeekPage(monday, report.is_in_progress, report.story_names))
        else:
            site.remove_week(monday)
    return pages
