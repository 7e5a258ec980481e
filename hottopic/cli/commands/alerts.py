"""`hottopic alerts`"""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.terminal import open_console, print_json
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.report.alerts import show_stored_alerts
from hottopic.report.content import ShownAlert
from hottopic.report.post_text import excerpt, flatten
from hottopic.report.wording import describe_surge, label_alert, list_details
from hottopic.store.alerts.raised import list_alerts, read_post_ids
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot

WithIds = list[tuple[ShownAlert, list[str]]]


def alerts(
    replay: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Show what these posts would have raised, with no database."),
    ] = None,
    sensitivity: Annotated[
        float | None, Option(metavar="X", help="For --replay: above 1 for more alerts, below 1 for fewer.")
    ] = None,
    limit: Annotated[int, Option(min=1, metavar="N", help="How many of the latest stored alerts.")] = 50,
    as_json: flags.AsJson = False,
    collection: flags.CollectionName = "default",
    timezone: flags.Timezone = None,
    columns: flags.Columns = None,
    encoding: flags.Encoding = None,
    source_timezone: flags.SourceTimezone = None,
    collected_at: flags.CollectedAt = None,
) -> None:
    """List the alerts that were raised for breaking stories, or replay a file to see which would be."""
    if replay:
        # Imported here, so that listing stored alerts does not wait for the analysis to load.
        from hottopic.cli.replaying import replay_files

        found = replay_files(
            replay, collection, timezone, sensitivity, (columns, encoding, source_timezone, collected_at)
        )
    elif sensitivity or timezone or columns or encoding or source_timezone or collected_at:
        raise HottopicError("That flag is for --replay FILE. Stored alerts follow hottopic.toml.")
    else:
        found = list_stored(collection, limit)
    if as_json:
        print_json(
            [
                asdict(alert)
                | {"at": alert.at.isoformat(), "since": alert.since.isoformat(), "post_ids": ids}
                for alert, ids in found
            ]
        )
    elif found:
        print_alerts([alert for alert, _ in found])
    else:
        print(
            "No alert would have gone out." if replay else f"{collection!r} has no alerts.", file=sys.stderr
        )


def list_stored(name: str, limit: int) -> WithIds:
    connect()
    with snapshot() as connection:
        collection = find_collection(connection, name)
        rows = list_alerts(connection, collection, limit=limit)
        ids = read_post_ids(connection, [key for row in rows for key in row.post_keys])
        shown = show_stored_alerts(connection, collection, rows)
    return [(alert, [ids[key] for key in row.post_keys]) for alert, row in zip(shown, rows, strict=True)]


def print_alerts(shown: list[ShownAlert]) -> None:
    console = open_console()
    for alert in shown:
        labels = ", ".join(label_alert(alert))
        console.print(f"{alert.at:%a %Y-%m-%d %H:%M}  {flatten(alert.name)}", style="bold", end="")
        console.print(f"  [{labels}]" if labels else "", style="cyan")
        console.print(f"  {describe_surge(alert)}")
        for post in alert.first_posts:
            console.print(
                f"  “{excerpt(post.text)}” {' · '.join(list_details(post))}", style="dim", soft_wrap=True
            )
        console.print()
