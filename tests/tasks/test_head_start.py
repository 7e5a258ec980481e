import logging
from logging.handlers import BufferingHandler

import pytest

from hottopic.tasks.head_start import EarlyCall, await_early_call, run_in_background


def halve(number):
    logging.getLogger("hottopic.made_up").warning("halving %s", number)
    if number % 2:
        raise ValueError("odd")
    return number // 2


def test_each_outcome_is_given_once_and_the_calls_after_a_failure_are_left_to_their_tasks():
    run_in_background([EarlyCall(halve, number) for number in (8, 3, 6)])
    log = BufferingHandler(10)
    assert await_early_call("halve", (8,), log).result() == 4
    assert await_early_call("halve", (8,), log) is None
    with pytest.raises(ValueError, match="odd"):
        await_early_call("halve", (3,), log).result()
    assert await_early_call("halve", (6,), log) is None
    assert [record.getMessage() for record in log.buffer] == ["halving 8", "halving 3"]
