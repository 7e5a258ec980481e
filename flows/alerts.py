"""What follows a crawl: a look at the latest hours."""

from hottopic.config.settings import load_settings
from hottopic.tasks.publish import publish_reports


def look_for_news(collection: str) -> None:
    """Raise alerts and show them on today's page. A collection without sources has only archives."""
    if not load_settings().of_collection(collection).sources:
        return
    from hottopic.tasks.alerts import check_for_alerts  # slow to import, with its means of delivery

    if check_for_alerts(collection):
        publish_reports(collection)
