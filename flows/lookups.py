"""Between ranking and publishing: check what the rankings quote, and fetch fresh counts."""

from collections.abc import Callable

from hottopic.tasks.lookups import list_lookups, look_up_posts, withhold_unchecked_quotes

MOST_RANKINGS = 3  # the next run goes on from there


def look_up_and_rank_again(collection: str, rank_changed_days: Callable[[], None]) -> None:
    """Look posts up until the rankings stand still, since each new ranking may quote other posts.

    Whatever happens, no restricted or unchecked post is left in a title or an example.
    """
    if not list_lookups(collection):
        return
    try:
        for number in range(MOST_RANKINGS + 1):
            if not look_up_posts(collection, is_first_round=number == 0) or number == MOST_RANKINGS:
                break
            rank_changed_days()
    finally:
        withhold_unchecked_quotes(collection)
