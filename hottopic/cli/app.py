"""The list of commands, and how a failure reaches the user."""

import gc
import signal
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from hottopic import __version__
from hottopic.quick_imports import importing_quickly

# Each is the function of that name in the file of that name under commands/.
COMMANDS = {
    "init": "Write a starting hottopic.toml.",
    "approve": "Approve the hottopic.toml in this folder.",
    "run": "Take in new posts, and print the latest ranking.",
    "detect": "Rank each day's topics in memory.",
    "inspect": "Show how a file would be read.",
    "evaluate": "Compare methods on labelled posts.",
    "top": "Print a day's ranking.",
    "report": "Write a day's report.",
    "alerts": "List alerts of breaking stories, or replay a file.",
    "search": "Find past stories.",
    "show": "List a story's days and posts.",
    "story": "Rename, merge or hide a story.",
    "sql": "Run a read-only query.",
    "status": "Show whether each collection is keeping up.",
    "serve": "Keep the reports coming, on a schedule.",
    "ui": "Open the Prefect UI on past runs.",
    "backfill": "Apply new settings to past days.",
    "prune": "Drop old posts.",
    "forget": "Remove a post or an author for good.",
    "db": "Reach, back up and restore the database.",
}
IGNORING_SETTINGS = ("init", "approve", "inspect")


class LazyCommands(TyperGroup):
    """Imports a command only when it is called, so that none waits for the libraries of the others."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = {name: TyperCommand(name, help=summary) for name, summary in COMMANDS.items()}

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] in COMMANDS:
            self.commands[args[0]] = load_command(args[0])
        return super().resolve_command(ctx, args)


def load_command(name: str) -> Any:
    with importing_quickly():
        command = resolve_name(f"hottopic.cli.commands.{name}:{name}")
    holder = typer.Typer(add_completion=False, rich_markup_mode=None)
    if isinstance(command, typer.Typer):
        holder.add_typer(command, name=name)
    else:
        holder.command(name)(command)
    return typer.main.get_group(holder).commands[name]


app = typer.Typer(
    cls=LazyCommands,
    help="What people talked about yesterday, what is new and what is fading.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"hottopic {__version__}")
        raise typer.Exit


@app.callback()
def name_settings_file(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    # Not from config/settings.py, whose imports would slow the commands that read no settings.
    here = Path("hottopic.toml")
    if context.invoked_subcommand not in IGNORING_SETTINGS and here.exists():
        print(f"Settings: {here.resolve()}", file=sys.stderr)


def main() -> None:
    # An ordinary exit, so that the servers which this command started are stopped.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    if sys.argv[1:2] in (["detect"], ["inspect"]) or "--replay" in sys.argv:
        from hottopic.cli.start_up import tune_process

        tune_process()
    try:
        app(prog_name="hottopic")
    except Exception as error:
        from hottopic.failure_messages import explain_failure

        if (explanation := explain_failure(error)) is None:
            raise
        sys.exit(f"Error: {explanation}")
    finally:
        gc.freeze()  # or Python searches all objects for cycles before it exits
