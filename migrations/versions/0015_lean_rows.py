"""Fewer rows to write for a day's vectors, and for a file that has grown."""

from hottopic.migrations.scripts import run_sql_beside

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    run_sql_beside(__file__)
