"""A collection's settings for alerts: the table [collections.NAME.alerts]."""

import re
from datetime import time
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


def read_span(written: object) -> object:
    if not isinstance(written, str):
        return written
    clock = r"(\d?\d)(?:[:.](\d\d))?"
    if not (match := re.fullmatch(rf"\s*{clock}\s*(?:-|–|to)\s*{clock}\s*", written)):
        raise ValueError('write two times of day, as "22:00-07:00"')
    first_hour, first_minute, last_hour, last_minute = (int(part or 0) for part in match.groups())
    start, end = (
        time(0 if hour == 24 else hour, minute)
        for hour, minute in ((first_hour, first_minute), (last_hour, last_minute))
    )
    if start == end:
        raise ValueError("the two times are the same; to send nothing all day, set send = false")
    return start, end


class AlertSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)

    send: bool = False  # to the collection's delivery targets; alerts are stored and listed either way
    sensitivity: Annotated[float, Field(ge=0.1, le=10)] = 1.0
    daily_cap: Annotated[int, Field(ge=1)] = 20  # of messages
    quiet_hours: Annotated[tuple[time, time], BeforeValidator(read_span)] | None = None
    watch_words: tuple[str, ...] = ()

    def is_quiet(self, clock: time) -> bool:
        """Whether that local time is in the quiet hours, which may run through midnight."""
        if self.quiet_hours is None:
            return False
        start, end = self.quiet_hours
        return start <= clock < end if start <= end else not end <= clock < start
