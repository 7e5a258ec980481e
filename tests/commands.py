"""Running a command line in the test's own process, so that an error arrives as its exception."""

from typer.testing import CliRunner

from hottopic.cli.app import app


def invoke(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


def call(line):
    """Returns what the command prints."""
    return invoke(line).stdout
