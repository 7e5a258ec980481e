"""An alert, as it is found and as it is stored."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Alert:
    """The view `alerts` explains the fields that have no comment here."""

    at: datetime
    since: datetime
    name: str
    voices: int  # in the last hour, with copies counting for less
    authors: int | None
    lift: float
    is_update: bool
    held: str | None
    terms: list[str]  # the heaviest first; with `weights`, they let a later check know the story
    weights: list[float]
    post_keys: list[int]
    first_posts: list[int]  # the keys of those to quote
