"""The values that the parameters of the papers' methods may take."""

from collections.abc import Mapping
from dataclasses import dataclass

from hottopic.errors import HottopicError


@dataclass(frozen=True)
class Range:
    lowest: float
    highest: float
    is_whole: bool = False


RANGES = {
    "n_clusters": Range(1, 500, is_whole=True),
    "min_words": Range(0, 1_000, is_whole=True),
    "cutoff": Range(0.001, 1),
    "m": Range(1.01, 10),
    "dimensions": Range(2, 500, is_whole=True),
    "max_iter": Range(1, 10_000, is_whole=True),
    "tol": Range(0, 1),
    "first_step": Range(0, 10),
    "step_decay": Range(0, 100),
    "epsilon": Range(0, 1),
    "beta0": Range(0, 1),
    "gamma": Range(0, 100),
    "reposts_weight": Range(0, 1),
    "replies_weight": Range(0, 1),
    "likes_weight": Range(0, 1),
    "particles": Range(1, 200, is_whole=True),
    "inertia": Range(0, 1),
    "acceleration": Range(0, 4),
}


def check_parameters(parameters: Mapping[str, float | None]) -> dict[str, float]:
    """Return those that have a value and a range, with whole numbers as `int`."""
    checked: dict[str, float] = {}
    for name, value in parameters.items():
        if value is None or name not in RANGES:
            continue
        allowed = RANGES[name]
        if not allowed.lowest <= value <= allowed.highest or (allowed.is_whole and value % 1):
            kind = "a whole number" if allowed.is_whole else "a number"
            raise HottopicError(
                f"{name} must be {kind} from {allowed.lowest:,} to {allowed.highest:,}, not {value:g}."
            )
        checked[name] = int(value) if allowed.is_whole else value
    return checked
