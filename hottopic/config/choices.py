"""What a user can choose for a collection, and the checks on each value."""

import re
from datetime import time
from typing import Annotated, Any, TypeVar
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError

from hottopic.config.alerts import AlertSettings
from hottopic.config.model_names import spell_model
from hottopic.errors import HottopicError

Model = TypeVar("Model", bound=BaseModel)


def spell_timezone(name: str) -> str:
    if name == "UTC":
        return name
    for known in available_timezones():
        if known.lower() == name.lower():
            return known
    raise ValueError(f"{name!r} is no time zone; use a name such as Europe/Paris or Asia/Shanghai")


def read_clock(written: object) -> str:
    if not re.fullmatch(r"\d?\d:\d\d(:\d\d)?", str(written)):
        raise ValueError('write a time of day with no zone, as "07:00"')
    return re.sub(r"^(\d):", r"0\1:", str(written))


def list_columns(written: object) -> object:
    return [written] if isinstance(written, str) else written


class Choices(BaseModel):
    """What flags can say of a collection. None leaves the choice to the next place that makes one."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)

    timezone: Annotated[str, AfterValidator(spell_timezone)] | None = None
    method: Annotated[str, AfterValidator(str.lower)] | None = None
    topics: Annotated[int, Field(ge=1)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**32)] | None = None
    granularity: float | None = None
    parameters: dict[str, float] | None = None
    embeddings: Annotated[str, AfterValidator(spell_model)] | None = None

    def tuning(self) -> dict[str, Any]:
        """Return the choices that belong to one method."""
        names = {"topics", "seed", "granularity", "parameters", "embeddings"}
        return self.model_dump(include=names, exclude_none=True)


class CollectionSettings(Choices):
    """A collection's table in hottopic.toml."""

    stop_words: tuple[str, ...] = ()
    muted_words: tuple[str, ...] = ()
    muted_authors: tuple[str, ...] = ()
    adult_posts: bool = False
    split_by: Annotated[tuple[str, ...], BeforeValidator(list_columns)] = ()
    sources: list[dict[str, Any]] = Field(default=[], repr=False)
    crawl_minutes: Annotated[float, Field(ge=1)] = 15
    report_at: Annotated[time, BeforeValidator(read_clock)] = time(7)
    notify: list[SecretStr] = []
    headlines: dict[str, Any] | None = Field(default=None, repr=False)  # checked where used, like a source
    alerts: AlertSettings = AlertSettings()
    weekly_digest: bool = False


def validate(model: type[Model], values: dict[str, Any], origin: object) -> Model:
    """Build the model, or say in one line which value from `origin` is wrong."""
    try:
        return model(**values)
    except ValidationError as error:
        first = error.errors()[0]
        reason = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        name = ".".join(map(str, first["loc"]))
        raise HottopicError(f"{origin}: {name}: {reason.removeprefix('Value error, ')}") from None
