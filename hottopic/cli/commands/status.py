"""`hottopic status`"""

from dataclasses import asdict
from datetime import datetime
from zoneinfo import ZoneInfo

from typer import Exit

from hottopic.cli import flags
from hottopic.cli.terminal import print_json, printable
from hottopic.config.home import find_home
from hottopic.config.settings import is_in_home, load_settings
from hottopic.connecting import connect
from hottopic.report.wording import count
from hottopic.store.collections import select_collections
from hottopic.store.database import snapshot
from hottopic.store.queries.health import Health, check_health


def status(collection: flags.OneOrAllCollections = None, as_json: flags.AsJson = False) -> None:
    """Show what each collection holds. Exits with 1 if one is stale, stalled or failing."""
    connect()
    with snapshot() as connection:
        reports = [check_health(connection, each) for each in select_collections(connection, collection)]
    if as_json:
        print_json([asdict(health) for health in reports])
    else:
        print(f"Home: {find_home()}")
        settings_file = load_settings().path
        if settings_file.exists() and is_in_home(settings_file):  # any other has been named already
            print(printable(f"Settings: {settings_file}"))
        for health in reports:
            print("", *map(printable, describe(health)), sep="\n")
        if not reports:
            print("There are no collections yet. Start with: hottopic run FILE")
    if any(health.problems for health in reports):
        raise Exit(1)


def describe(health: Health) -> list[str]:
    def when(moment: datetime | None) -> str:
        return f"{moment.astimezone(ZoneInfo(health.timezone)):%Y-%m-%d %H:%M}" if moment else "never"

    span = f" from {health.first_day} to {health.last_day}" if health.first_day else ""
    facts = [count(health.posts, "post") + span, f"Last run: {when(health.last_run_at)}"]
    if health.days_waiting:
        facts.append(f"Days waiting for analysis: {health.days_waiting}")
    if health.skipped_rows:
        facts.append(f"Bad rows: {health.skipped_rows:,} (see the skipped_rows view)")
    for crawl in health.crawls:
        progress = f", read up to {when(crawl.read_until)}" if crawl.read_until else ""
        facts.append(f"{crawl.source}: last crawled {when(crawl.crawled_at)}{progress}")
    facts += [
        f"Gap in {gap.source}, {when(gap.starts_at)} to {when(gap.ends_at)}: {gap.reason}"
        for gap in health.gaps
    ]
    verdict = "needs attention" if health.problems else "OK"
    heading = f"{health.collection} ({health.timezone}, {health.method}): {verdict}"
    return [heading, *(f"  {line}" for line in health.problems + facts)]
