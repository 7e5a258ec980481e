"""What every source's settings have in common."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Annotated, ClassVar

import httpx
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from hottopic.sources.client.tokens import TokenSettings
from hottopic.sources.visit import Visit


def check_address(*schemes: str, is_base: bool = True) -> AfterValidator:
    """Accept a URL with one of the schemes, or add the first. A base for paths loses its last slash."""

    def check(address: str) -> str:
        try:
            url = httpx.URL(address.strip() if "://" in address else f"{schemes[0]}://{address.strip()}")
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in schemes or not url.host or url.userinfo:
            raise ValueError(f"must read {schemes[0]}://host, with no user name or password")
        return str(url).rstrip("/") if is_base else str(url)

    return AfterValidator(check)


WebAddress = Annotated[str, check_address("https", "http")]
Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Tag = Annotated[str, AfterValidator(lambda tag: tag.strip("# ")), Field(min_length=1)]


class Source(BaseModel):
    """A source's settings, and how to crawl it."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    # Whether it reads posts in order of time, so that "how far it has read" means something.
    has_timeline: ClassVar[bool] = True
    # Whether its first crawl is so slow that the latest hour is worth ranking beforehand.
    has_first_look: ClassVar[bool] = False
    # Whether its posts may be quoted only once `look_up` has seen them. `type` is then their platform.
    checks_quotes: ClassVar[bool] = False

    type: str

    @property
    def lookup_url(self) -> str | None:
        """Where stored posts can be looked up again, if anywhere."""
        return None

    def find_token(self, load_block: Callable[[str], str]) -> str | None:
        return None

    @abstractmethod
    def crawl(self, visit: Visit) -> None:
        """Store what is new, or raise HottopicError."""

    def look_up(self, visit: Visit, is_first_round: bool) -> None:
        """Bring ranked posts up to date from `lookup_url`, or raise HottopicError.

        If that changes a post, its day is ranked again and another round follows, for the new quotes.
        """

    def find_unquotable(self, visit: Visit, ids: list[str]) -> set[str]:
        """Look up those of the stored posts that are this platform's, and return the ones not cleared."""
        return set()


class SourceWithToken(TokenSettings, Source):
    """A source that can send a token to its server."""
