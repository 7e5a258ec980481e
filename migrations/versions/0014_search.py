"""A compact index of the words of posts, and evidence only for the stories that have a page."""

from hottopic.migrations.scripts import run_sql_beside

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    run_sql_beside(__file__)
