"""The day on which a post is stored, which near pruned days is not always its calendar day."""

from collections import defaultdict
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, select

from hottopic.posts import assign_days
from hottopic.store.collections import Collection
from hottopic.store.posts.tables import pruned_days


class Placement:
    """Puts posts on days.

    A pruned day keeps the hours that it had when it was pruned, whatever the collection's zone is now.
    A post from those hours has no day, or importing an old file would undo the pruning. A post from other
    hours never goes to a pruned day, where nothing would analyse it: it has its day by the earlier zone.
    """

    def __init__(self, connection: Connection, collection: Collection) -> None:
        self._timezone = collection.timezone
        self._pruned_by_zone: dict[str, list[date]] = defaultdict(list)
        pruned = select(pruned_days.c.timezone, pruned_days.c.day).order_by(pruned_days.c.day.desc())
        for zone, day in connection.execute(pruned.filter_by(collection_id=collection.collection_id)):
            self._pruned_by_zone[zone].append(day)

    def place(self, posts: pa.Table) -> pa.ChunkedArray:
        """Return each post's day, or null for a post from the hours of a pruned day."""
        days = assign_days(posts, self._timezone)
        if not self._pruned_by_zone:
            return days
        no_day = pa.scalar(None, pa.date32())
        all_pruned = pa.array([day for pruned in self._pruned_by_zone.values() for day in pruned])
        for zone, pruned in self._pruned_by_zone.items():
            as_then = assign_days(posts, zone)
            days = pc.if_else(pc.is_in(days, all_pruned), as_then, days)
            days = pc.if_else(pc.is_in(as_then, pa.array(pruned)), no_day, days)
        return pc.if_else(pc.is_in(days, all_pruned), no_day, days)
