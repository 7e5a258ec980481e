"""Ending the runs whose process is gone. Prefect alone would show them as Running for ever."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter, TaskRunFilter
from prefect.context import FlowRunContext
from prefect.exceptions import ObjectNotFound
from prefect.states import Cancelled, Crashed, State

from hottopic.services.run_locks import RunLock, list_abandoned

UNFINISHED = {"type": {"any_": ["PENDING", "RUNNING", "CANCELLING"]}}
KILLED = "Its process ended before it had finished. The next run does what is left."


@contextmanager
def tracked() -> Iterator[None]:
    """Decorates a flow, so that its run is ended after a kill. Earlier runs that were killed end now."""
    context = FlowRunContext.get()
    if not (context and context.flow_run) or context.flow_run.parent_task_run_id:
        yield  # a subflow is ended with its parent
        return
    end_abandoned_runs()
    lock = RunLock(context.flow_run.id)
    try:
        yield
    except Exception:
        lock.finish()
        raise
    else:
        lock.finish()
    finally:
        lock.abandon()  # after an interrupt, the run may not live to report its end


def end_abandoned_runs() -> None:
    for path in list_abandoned():
        with get_client(sync_client=True) as client, suppress(ObjectNotFound):
            state = client.read_flow_run(UUID(path.name)).state
            is_cancelled = state and (state.is_cancelling() or state.is_cancelled())
            end_run(client, UUID(path.name), Cancelled() if is_cancelled else Crashed(message=KILLED))
        path.unlink(missing_ok=True)


def end_run(client: SyncPrefectClient, run_id: UUID, state: State[Any]) -> None:
    """Give the state to a run, its subflows and their tasks, but not to any of them that has ended."""
    children = FlowRunFilter.model_validate({"parent_flow_run_id": {"any_": [run_id]}, "state": UNFINISHED})
    for child in client.read_flow_runs(flow_run_filter=children):
        end_run(client, child.id, state)
    tasks = TaskRunFilter.model_validate({"flow_run_id": {"any_": [run_id]}, "state": UNFINISHED})
    while found := client.read_task_runs(task_run_filter=tasks):  # a page at a time
        for task in found:
            client.set_task_run_state(task.id, state.fresh_copy(), force=True)
    current = client.read_flow_run(run_id).state
    if not (current and current.is_final()):
        client.set_flow_run_state(run_id, state.fresh_copy(), force=True)
