"""Collections, posts, features and daily rankings."""

from hottopic.migrations.scripts import run_sql_beside

revision = "0001"
down_revision = None


def upgrade() -> None:
    run_sql_beside(__file__)
