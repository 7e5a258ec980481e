"""Checking the values of a method's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass

from hottopic.errors import HottopicError


@dataclass(frozen=True)
class Range:
    """The values that a parameter may take, ends included."""

    lowest: float
    highest: float
    is_whole: bool = False

    def check(self, name: str, value: float) -> float:
        if not self.lowest <= value <= self.highest or (self.is_whole and value % 1):
            kind = "a whole number" if self.is_whole else "a number"
            raise HottopicError(
                f"{name} must be {kind} from {self.lowest:,} to {self.highest:,}, not {value:g}."
            )
        return int(value) if self.is_whole else value


def check_parameters(parameters: Mapping[str, float | None], ranges: Mapping[str, Range]) -> dict[str, float]:
    """Return the parameters that have a value. One that has no range may have any.

    The command line gives every number as a float, so whole ones are returned as `int`, which serves as both.
    """
    checked = {}
    for name, value in parameters.items():
        if value is not None and name in ranges:
            checked[name] = ranges[name].check(name, value)
        elif value is not None:
            checked[name] = int(value) if isinstance(value, float) and value.is_integer() else value
    return checked
