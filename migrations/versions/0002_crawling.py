"""Cursors, budgets and gaps of the sources."""

from hottopic.migrations.scripts import run_sql_beside

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    run_sql_beside(__file__)
