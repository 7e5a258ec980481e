"""Each revision keeps its statements in a .sql file of the same name."""

from pathlib import Path

from alembic import op


def run_sql_beside(revision_file: str) -> None:
    statements = Path(revision_file).with_suffix(".sql").read_text("utf-8")
    op.get_bind().exec_driver_sql(statements, execution_options={"no_parameters": True})
