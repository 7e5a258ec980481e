"""From flags to the settings of an analysis."""

from hottopic.errors import HottopicError
from hottopic.options import Options
from hottopic.settings import Choices, load_settings, validate


def parse_choices(
    timezone: str | None,
    method: str | None,
    topics: int | None,
    seed: int | None,
    granularity: float | None,
    parameters: list[str] | None,
) -> Choices:
    if any("=" not in parameter for parameter in parameters or ()):
        raise HottopicError("--set takes NAME=NUMBER, as in --set epsilon=0.25.")
    named = {
        name.strip().replace("-", "_"): value for name, value in (p.split("=", 1) for p in parameters or ())
    }
    flags = {
        "timezone": timezone,
        "method": method,
        "topics": topics,
        "seed": seed,
        "granularity": granularity,
    }
    return validate(Choices, flags | {"parameters": named or None}, "Bad option")


def choose_options(
    collection: str,
    method: str | None,
    topics: int | None,
    seed: int | None,
    granularity: float | None,
    parameters: list[str] | None,
) -> Options:
    """Settle the options of a command that uses no database."""
    flags = parse_choices(None, method, topics, seed, granularity, parameters)
    return load_settings().of_collection(collection).choose_options(flags, Options.method, {})
