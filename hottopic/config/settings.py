"""Settings: flags first, then HOTTOPIC_* variables, then hottopic.toml."""

import os
import re
import tomllib
from datetime import time
from pathlib import Path
from typing import Annotated, Any, TypeVar
from zoneinfo import available_timezones

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from hottopic.config.options import Options
from hottopic.errors import HottopicError

FILE_NAME = "hottopic.toml"
VARIABLES = ("timezone", "method", "topics", "seed", "granularity")

Model = TypeVar("Model", bound=BaseModel)


def find_home() -> Path:
    """Return the folder of the private database, Prefect's state and the reports."""
    if chosen := os.environ.get("HOTTOPIC_HOME"):
        return Path(chosen).expanduser().resolve()
    # PostgreSQL refuses to run as root, and no other user can enter root's folder.
    return Path("/var/lib/hottopic") if os.geteuid() == 0 else user_data_path("hottopic")


def find_settings_file() -> Path:
    here = Path(FILE_NAME).resolve()
    return here if here.exists() else find_home() / FILE_NAME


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


class Choices(BaseModel):
    """What flags can say of a collection. None leaves the choice to the next place that makes one."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)

    timezone: Annotated[str, AfterValidator(spell_timezone)] | None = None
    method: Annotated[str, AfterValidator(str.lower)] | None = None
    topics: Annotated[int, Field(ge=1)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**32)] | None = None
    granularity: float | None = None
    parameters: dict[str, float] | None = None

    def tuning(self) -> dict[str, Any]:
        """Return the choices that belong to one method."""
        return self.model_dump(include={"topics", "seed", "granularity", "parameters"}, exclude_none=True)


class CollectionSettings(Choices):
    stop_words: tuple[str, ...] = ()
    muted_words: tuple[str, ...] = ()
    muted_authors: tuple[str, ...] = ()
    sources: list[dict[str, Any]] = Field(default=[], repr=False)
    crawl_minutes: Annotated[float, Field(ge=1)] = 15
    report_at: Annotated[time, BeforeValidator(read_clock)] = time(7)
    notify: list[SecretStr] = []

    def choose_options(self, flags: Choices, usual_method: str, remembered: dict[str, Any]) -> Options:
        """Settle the options: flags over this file over what is remembered of the usual method."""
        method = flags.method or self.method or usual_method
        tuning = remembered if method == usual_method else {}
        if method == (self.method or usual_method):
            tuning = tuning | self.tuning()
        return Options(
            method=method,
            stop_words=self.stop_words,
            muted_words=self.muted_words,
            muted_authors=self.muted_authors,
            **tuning | flags.tuning(),
        )


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HOTTOPIC_", env_ignore_empty=True, hide_input_in_errors=True
    )

    database_url: SecretStr | None = None
    collections: dict[str, CollectionSettings] = {}

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    def of_collection(self, name: str, unless_named: dict[str, Any] | None = None) -> CollectionSettings:
        """Return the variables over the file's table for the collection, or over `unless_named`."""
        written = self.collections.get(name) or CollectionSettings(**unless_named or {})
        variables = {key: value for key in VARIABLES if (value := os.environ.get(f"HOTTOPIC_{key.upper()}"))}
        chosen = validate(Choices, variables, "A HOTTOPIC_ variable")
        return written.model_copy(update=chosen.model_dump(exclude_none=True))


def validate(model: type[Model], values: dict[str, Any], origin: object) -> Model:
    """Build the model, or say in one line which value from `origin` is wrong."""
    try:
        return model(**values)
    except ValidationError as error:
        first = error.errors()[0]
        reason = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        name = ".".join(map(str, first["loc"]))
        raise HottopicError(f"{origin}: {name}: {reason.removeprefix('Value error, ')}") from None


def load_settings() -> Settings:
    path = find_settings_file()
    try:
        written = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise HottopicError(f"{path}: {error}") from None
    return validate(Settings, written, path)
