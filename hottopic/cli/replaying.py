"""What `hottopic alerts --replay` runs."""

from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from hottopic.alerts.replay import replay_alerts
from hottopic.cli.progress import show_progress
from hottopic.cli.reading import read_files
from hottopic.config.alerts import AlertSettings
from hottopic.config.choices import Choices, validate
from hottopic.config.settings import load_settings
from hottopic.importing.options import parse_read_options
from hottopic.report.alerts import show_alert
from hottopic.report.content import ShownAlert

ReadingFlags = tuple[list[str] | None, str | None, str | None, str | None]


def replay_files(
    files: list[Path], collection: str, timezone: str | None, sensitivity: float | None, reading: ReadingFlags
) -> list[tuple[ShownAlert, list[str]]]:
    """Return the alerts that would have gone out under the collection's settings, with their posts' ids."""
    settings = load_settings()
    settled = settings.settle(collection, validate(Choices, {"timezone": timezone}, "Bad option"))
    configured = settings.of_collection(collection)
    chosen = configured.alerts
    if sensitivity is not None:
        chosen = validate(AlertSettings, dict(chosen) | {"sensitivity": sensitivity}, "Bad option")
    columns, encoding, source_timezone, collected_at = reading
    interval = timedelta(minutes=configured.crawl_minutes)

    found: list[tuple[ShownAlert, list[str]]] = []
    with show_progress():
        posts = read_files(files, parse_read_options(columns, encoding, source_timezone, None, collected_at))
        for alert in replay_alerts(posts, settled.timezone, settled.options, chosen, interval):
            if not alert.held:
                quoted = {key: posts.slice(key, 1).to_pylist()[0] for key in alert.first_posts}
                values = asdict(alert) | {"alert_id": len(found) + 1, "story_id": None}
                shown = show_alert(values, quoted, ZoneInfo(settled.timezone))
                found.append((shown, posts["id"].take(alert.post_keys).to_pylist()))
    return found
