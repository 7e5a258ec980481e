"""The notice that a scheduled run has failed."""

from hottopic.delivery.message import Message, defuse_mentions


def compose_failure_notice(collection: str, causes: str) -> Message:
    """`causes` are joined by bars, as in a run's message."""
    paragraphs = [defuse_mentions(cause) or "No cause is known." for cause in causes.split(" | ")]
    return Message(f"hottopic, {collection}: a scheduled run failed", paragraphs, "More: hottopic status")
