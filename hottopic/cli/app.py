"""The list of commands, and how a failure reaches the user."""

import signal
import sys
from typing import Annotated

import typer

from hottopic import __version__
from hottopic.cli.backfill import backfill
from hottopic.cli.db import db
from hottopic.cli.detect import detect
from hottopic.cli.evaluate import evaluate
from hottopic.cli.init import init
from hottopic.cli.inspect import inspect
from hottopic.cli.report import report
from hottopic.cli.retention import forget, prune
from hottopic.cli.run import run
from hottopic.cli.search import search
from hottopic.cli.serve import serve, ui
from hottopic.cli.show import show
from hottopic.cli.sql import sql
from hottopic.cli.status import status
from hottopic.cli.top import top

app = typer.Typer(
    help="What people talked about yesterday, what is new and what is fading.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    init,
    run,
    detect,
    inspect,
    evaluate,
    top,
    report,
    search,
    show,
    sql,
    status,
    serve,
    ui,
    backfill,
    prune,
    forget,
):
    app.command()(command)
app.add_typer(db, name="db")


def print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"hottopic {__version__}")
        raise typer.Exit


@app.callback()
def accept_version(
    version: Annotated[
        bool, typer.Option("--version", callback=print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # An ordinary exit, so that the servers which this command started are stopped.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        app(prog_name="hottopic")
    except Exception as error:
        from hottopic.failures import explain_failure

        if (explanation := explain_failure(error)) is None:
            raise
        sys.exit(f"Error: {explanation}")
