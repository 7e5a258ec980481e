"""The tables of alerts. The migrations explain their columns."""

from sqlalchemy import REAL, BigInteger, Boolean, Column, Double, Integer, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.store.tables import Moment, key, metadata, required

raised_alerts = Table(
    "raised_alerts",
    metadata,
    key("alert_id", BigInteger),
    required("collection_id", Integer),
    required("at", Moment),
    required("since", Moment),
    required("name", Text),
    required("voices", Integer),
    Column("authors", Integer),
    required("lift", Double),
    required("is_update", Boolean),
    Column("held", Text),
    required("terms", ARRAY(Text)),
    required("weights", ARRAY(REAL)),
    required("post_keys", ARRAY(BigInteger)),
    required("first_posts", ARRAY(BigInteger)),
    Column("correction_id", BigInteger),
)

sent_alerts = Table("sent_alerts", metadata, key("alert_id", BigInteger), key("target", Text))
