"""Where a backfill's tasks run: on local processes or a Dask cluster."""

from multiprocessing.queues import Queue
from typing import Any, Self

from prefect.task_runners import ProcessPoolTaskRunner, TaskRunner

from hottopic.errors import HottopicError


class LocalProcesses(ProcessPoolTaskRunner):
    """Prefect's process pool, but the program can still exit after a worker was killed.

    Workers send their logs through one queue. One that is killed while it writes never releases the
    queue's lock, so Prefect's closing message is never sent, and at exit Python would wait for it for ever.
    """

    def __enter__(self) -> Self:
        super().__enter__()
        for member in vars(self).values():  # the queue has no public name
            if isinstance(member, Queue):
                member.cancel_join_thread()
        return self


def choose_runner(workers: int, dask_address: str | None) -> TaskRunner[Any]:
    if dask_address is None:
        return LocalProcesses(max_workers=workers)
    try:
        from prefect_dask import DaskTaskRunner
    except ImportError:
        raise HottopicError("A Dask cluster needs the extra: install hottopic with [dask].") from None
    return DaskTaskRunner(address=dask_address)
