"""Story pages, their evidence, and the words of posts for search."""

from hottopic.migrations.scripts import run_sql_beside

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    run_sql_beside(__file__)
