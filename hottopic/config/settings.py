"""Reading hottopic.toml and the HOTTOPIC_* variables."""

import os
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import SecretStr
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from hottopic.config import approval
from hottopic.config.choices import Choices, CollectionSettings, validate
from hottopic.config.home import find_home
from hottopic.config.model_names import locate_model, locate_models
from hottopic.config.precedence import Remembered, Settled, settle
from hottopic.errors import HottopicError

FILE_NAME = "hottopic.toml"
VARIABLES = ("timezone", "method", "topics", "seed", "granularity", "embeddings")


def find_settings_file() -> Path:
    here = Path(FILE_NAME).resolve()
    return here if here.exists() else find_home() / FILE_NAME


def is_in_home(path: Path) -> bool:
    return path.resolve() == (find_home() / FILE_NAME).resolve()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HOTTOPIC_", env_ignore_empty=True, hide_input_in_errors=True
    )

    database_url: SecretStr | None = None
    collections: dict[str, CollectionSettings] = {}
    _path: Path
    _is_approved: bool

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

    @property
    def path(self) -> Path:
        """The file that these were read from, or would have been if it existed."""
        return self._path

    @property
    def is_approved(self) -> bool:
        """Whether the file is the home's, or one that the user has made or approved."""
        return self._is_approved

    def refuse(self, privilege: str) -> HottopicError:
        return HottopicError(
            f"{self.path} would {privilege}, and you have not approved that. "
            "If you trust the file, run in its folder: hottopic approve"
        )

    def of_collection(self, name: str) -> CollectionSettings:
        return self.collections.get(name) or CollectionSettings()

    def find_split(self, name: str, otherwise: Iterable[str]) -> list[str]:
        """Return the collection's `split_by`, or `otherwise` if the file has no table for it."""
        return list(dict.fromkeys(self.collections[name].split_by if name in self.collections else otherwise))

    def settle(self, name: str, flags: Choices, remembered: Remembered | None = None) -> Settled:
        """Return the collection's zone and options. Without `remembered`, it is taken to be new."""
        return settle(flags, read_variables(), self.collections.get(name), remembered or Remembered())


def read_variables() -> Choices:
    variables = {key: value for key in VARIABLES if (value := os.environ.get(f"HOTTOPIC_{key.upper()}"))}
    if "embeddings" in variables:
        variables["embeddings"] = locate_model(variables["embeddings"], Path())
    return validate(Choices, variables, "A HOTTOPIC_ variable")


def read_settings_file(path: Path) -> tuple[Settings, dict[str, Any]]:
    """Return the file's settings, under the variables that replace them, and its content as written."""
    try:
        written = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise HottopicError(f"{path}: {error}") from None
    return validate(Settings, locate_models(written, path.parent), path), written


def load_settings() -> Settings:
    """Read the settings, and refuse a file that asks for more than it has been allowed."""
    path = find_settings_file()
    settings, written = read_settings_file(path)
    settings._path, settings._is_approved = path, is_in_home(path) or approval.is_approved(path, written)
    if not settings.is_approved and (asked := next(approval.list_privileges(written), None)):
        raise settings.refuse(asked[0])
    return settings
