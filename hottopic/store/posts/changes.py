"""Recording in a day's row that its posts have changed."""

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, Date, Integer, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, insert

from hottopic.store.analyses.tables import days
from hottopic.store.collections import Collection


def note_change(
    connection: Connection,
    collection: Collection,
    changed: pa.ChunkedArray,
    *,
    added_each: int = 0,
    in_posts: bool = False,
    in_counts: bool = False,
) -> None:
    """Record a change of some posts. It waits for any stage that is at work on their days.

    Parameters
    ----------
    changed : the day of each changed post.
    added_each : 1 if the posts are new on their days, -1 if they have left them.
    in_posts : whether the days must be analysed again.
    in_counts : whether the days must be ranked again.
    """
    if not len(changed):
        return
    # In order of date, so that two writers take the rows' locks in the same order.
    dates, sizes = pc.value_counts(changed).sort(by="values").flatten()
    steps = {
        "posts": func.unnest(literal(pc.multiply(sizes, added_each).to_pylist(), ARRAY(Integer))),
        "posts_version": literal(int(in_posts)),
        "counts_version": literal(int(in_counts)),
    }
    row = steps | {
        "collection_id": literal(collection.collection_id),
        "day": func.unnest(literal(dates.to_pylist(), ARRAY(Date))),
        "method": literal(collection.method),
    }
    new = insert(days).from_select(list(row), select(*row.values()))
    connection.execute(
        new.on_conflict_do_update(
            index_elements=days.primary_key,
            set_={name: days.c[name] + new.excluded[name] for name in steps},
            where=~days.c.is_pruned,
        )
    )
