"""Getting a collection's sources into the database."""

from hottopic.tasks.policy import retried_task


@retried_task
def refresh_engagement(collection: str) -> bool:
    return False
