"""Words by which the site's search finds the stories that have no page."""

from hottopic.migrations.scripts import run_sql_beside

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    run_sql_beside(__file__)
