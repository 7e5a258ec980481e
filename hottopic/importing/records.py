"""Read parsed JSON as the platforms send it."""

from datetime import datetime
from typing import Any

from hottopic.posts import Batch


def read_records(records: list[dict[str, Any]], seen_at: datetime | None = None) -> Batch:
    raise NotImplementedError
