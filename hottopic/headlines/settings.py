"""The table [collections.NAME.headlines]."""

from typing import Annotated

from pydantic import ConfigDict, Field

from hottopic.sources.client.tokens import TokenSettings
from hottopic.sources.source import WebAddress, Word


class HeadlineSettings(TokenSettings):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    url: WebAddress  # of an OpenAI-compatible API, up to but without /chat/completions
    model: Word
    language: Word = "English"  # the reader's
    topics: Annotated[int, Field(ge=1, le=25)] = 10  # of each day's hot ones
    daily_calls: Annotated[int, Field(ge=1)] = 60
