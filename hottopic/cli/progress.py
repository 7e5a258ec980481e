"""Progress on standard error: a line for each event, and on a terminal a spinner for the step at work."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from hottopic.cli.terminal import printable

logger = logging.getLogger("hottopic")


class ProgressHandler(logging.Handler):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.task = progress.add_task("Working")

    def emit(self, record: logging.LogRecord) -> None:
        message = printable(record.getMessage())
        if record.levelno < logging.INFO:
            self.progress.update(self.task, description=message)
        else:
            style = "yellow" if record.levelno >= logging.WARNING else "dim"
            self.progress.console.print(message, style=style, markup=False, highlight=False, soft_wrap=True)


@contextmanager
def show_progress() -> Iterator[None]:
    console = Console(stderr=True)
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as progress:
        handler = ProgressHandler(progress)
        logger.addHandler(handler)
        logger.setLevel(logging.DEBUG)
        logger.propagate = False
        try:
            yield
        finally:
            logger.removeHandler(handler)
