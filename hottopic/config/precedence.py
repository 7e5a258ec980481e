"""Which of the places that can make a choice wins."""

from dataclasses import dataclass, field, fields
from typing import Any

from hottopic.config.choices import Choices, CollectionSettings
from hottopic.config.model_names import NO_MODEL
from hottopic.config.options import Options


@dataclass(frozen=True)
class Remembered:
    """What the database keeps of a collection's settings. The defaults are those of a new one."""

    timezone: str = "UTC"
    method: str = Options.method
    tuning: dict[str, Any] = field(default_factory=dict)  # the flags that were given for that method
    configured: dict[str, Any] = field(default_factory=dict)  # the options in its last settings file


@dataclass(frozen=True)
class Settled:
    timezone: str
    options: Options


def settle(
    flags: Choices, variables: Choices, written: CollectionSettings | None, remembered: Remembered
) -> Settled:
    """Let flags beat variables, which beat the settings file, which beats what is remembered.

    Tuning (topics, seed, granularity, parameters, embeddings) belongs to the method that it was given for,
    and is left behind when a stronger choice names another method.

    Parameters
    ----------
    flags : what the command line, or a flow's parameters, chose.
    variables : what the HOTTOPIC_* variables chose.
    written : the file's table for the collection. Without one, the remembered table takes its place, so
        that a command from another folder ranks alike.
    remembered : what is stored with the collection.
    """
    table = written or CollectionSettings(**remembered.configured)
    standing_method = variables.method or table.method or remembered.method
    method = flags.method or standing_method

    tuning = dict(remembered.tuning) if method == remembered.method else {}
    if method == standing_method:
        tuning |= table.tuning() | variables.tuning()
    tuning |= flags.tuning()
    if tuning.get("embeddings") == NO_MODEL:
        del tuning["embeddings"]

    # The other options, such as the mutes, can only be written in the file.
    file_only = table.model_dump(
        include={option.name for option in fields(Options)} - set(Choices.model_fields)
    )
    timezone = flags.timezone or variables.timezone or table.timezone or remembered.timezone
    return Settled(timezone, Options(method=method, **tuning, **file_only))
