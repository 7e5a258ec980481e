"""Settings that say where a token is kept. The token itself is never in a settings file."""

import os
from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from hottopic.errors import HottopicError


def check_variable_name(name: str) -> str:
    # A token pasted here by mistake must not come back in the message that says it is not set.
    if not (name.isidentifier() and name.isupper()):
        raise ValueError("must be the name of an environment variable, in capitals, not the token")
    return name


VariableName = Annotated[str, AfterValidator(check_variable_name)]


class TokenSettings(BaseModel):
    token_env: VariableName | None = None
    token_block: Annotated[str, Field(pattern=r"^[a-z0-9-]+$")] | None = None

    def find_token(self, load_block: Callable[[str], str]) -> str | None:
        """Return the token, or None if the settings name none. `load_block` reads a Prefect Secret block."""
        if self.token_block:
            origin, token = "the Secret block that token_block names", load_block(self.token_block).strip()
        elif self.token_env:
            origin, token = self.token_env, os.environ.get(self.token_env, "").strip()
        else:
            return None
        if not token:
            raise HottopicError(f"There is no token. Put it in {origin}.")
        if not all("!" <= character <= "~" for character in token):
            raise HottopicError(f"The token in {origin} has a space or a stray character. Copy it again.")
        return token

    @property
    def token_advice(self) -> str:
        if self.token_block or self.token_env:
            return f"Check the token in {self.token_block or self.token_env}, and what it may read."
        return "It wants a token: name one with token_env, or choose another server."
