"""Which posts have which topic as their own."""

import pyarrow as pa
from sqlalchemy import Connection

from hottopic.store.bulk import copy_out

MEMBER_SCHEMA = pa.schema([("topic_id", pa.int64()), ("post_key", pa.int64()), ("side", pa.int32())])


def load_members(connection: Connection, topic_ids: list[int]) -> pa.Table:
    source = "assignments where topic_id = any(%(topics)s) and is_primary order by topic_id, post_key"
    return copy_out(connection, MEMBER_SCHEMA, source, topics=topic_ids)
