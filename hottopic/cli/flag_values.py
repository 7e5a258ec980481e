"""From flags to the settings of an analysis."""

from pathlib import Path

from hottopic.config.model_names import locate_model
from hottopic.config.settings import Choices, validate
from hottopic.errors import HottopicError


def parse_choices(
    timezone: str | None,
    method: str | None,
    topics: int | None,
    seed: int | None,
    granularity: float | None,
    parameters: list[str] | None,
    embeddings: str | None,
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
        "embeddings": embeddings and locate_model(embeddings, Path()),
    }
    return validate(Choices, flags | {"parameters": named or None}, "Bad option")
