"""Ending the runs whose process is gone. Prefect alone would show them as Running for ever."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter, TaskRunFilter
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.context import FlowRunContext
from prefect.exceptions import ObjectNotFound
from prefect.states import Cancelled, Crashed, State

from hottopic.services.run_locks import RunLock, list_abandoned

AT_WORK = [StateType.PENDING, StateType.RUNNING, StateType.CANCELLING]
UNFINISHED = {"type": {"any_": AT_WORK}}  # as a filter on states
KILLED = "Its process ended before it had finished. The next run does what is left."


@contextmanager
def ending_after_a_kill() -> Iterator[None]:
    """Have the current run ended after a kill. Earlier runs that were killed end now."""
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


def end_lost_tasks(flow_state: State[Any]) -> None:
    """End the tasks that killed workers left unfinished, in the flow run that ended in this state."""
    if run_id := flow_state.state_details.flow_run_id:
        with get_client(sync_client=True) as client:
            end_run(client, run_id, Crashed(message="Its worker ended before it had finished."))


def end_run(client: SyncPrefectClient, run_id: UUID, state: State[Any]) -> None:
    """Give the state to a run, its subflows and their tasks, but only to those that seem to be at work.

    A subflow that has ended can still have such a task, since tasks are reported in the background.
    """
    family = [client.read_flow_run(run_id), *list_subflows(client, [run_id])]
    of_family = {"flow_run_id": {"any_": [run.id for run in family]}, "state": UNFINISHED}
    while tasks := client.read_task_runs(task_run_filter=TaskRunFilter.model_validate(of_family)):
        for task in tasks:
            client.set_task_run_state(task.id, state.fresh_copy(), force=True)
    for run in reversed(family):
        if run.state_type in AT_WORK:
            client.set_flow_run_state(run.id, state.fresh_copy(), force=True)


def list_subflows(client: SyncPrefectClient, parent_ids: list[UUID]) -> list[FlowRun]:
    """Return the subflows at every depth, each after its parent."""
    of_parents = FlowRunFilter.model_validate({"parent_flow_run_id": {"any_": parent_ids}})
    children: list[FlowRun] = []
    while page := client.read_flow_runs(flow_run_filter=of_parents, offset=len(children)):
        children += page
    return children + list_subflows(client, [child.id for child in children]) if children else []
