"""Which import or crawl supplied each post, and what was forgotten."""

from hottopic.migrations.scripts import run_sql_beside

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    run_sql_beside(__file__)
