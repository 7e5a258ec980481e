"""The list of a collection's corrections, and what they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import Literal

from sqlalchemy import Connection, delete, insert, select

from hottopic.store.corrections.tables import anchors, story_corrections

Kind = Literal["rename", "merge", "hide"]


@dataclass(frozen=True)
class Correction:
    """A row of the view `corrections`. In a merge, the first of `story_ids` is the one that stays."""

    correction_id: int
    made_at: datetime
    kind: Kind
    given_ids: list[int]
    name: str | None
    story_ids: list[int]


@dataclass(frozen=True)
class CorrectedStory:
    """What is shown in place of one or more of the detector's stories."""

    members: tuple[int, ...]  # their ids; it takes the first
    name: str | None = None
    renamed_by: int | None = None  # this and the next are ids of corrections
    hidden_by: int | None = None

    @property
    def story_id(self) -> int:
        return self.members[0]


Plan = dict[int, CorrectedStory]  # by the detector's story id


def list_corrections(connection: Connection, collection_id: int) -> list[Correction]:
    """Return them in the order in which they were made."""
    rows = connection.execute(
        select(*story_corrections.c["correction_id", "made_at", "kind", "given_ids", "name"])
        .add_columns(anchors.c.story_ids)
        .join(anchors, anchors.c.correction_id == story_corrections.c.correction_id)
        .where(story_corrections.c.collection_id == collection_id)
        .order_by(story_corrections.c.correction_id, anchors.c.anchor_id)
    )
    return [
        Correction(*shared, story_ids=[each for row in parts for each in row.story_ids])  # type: ignore[misc]
        for shared, parts in groupby(rows, lambda row: row[:-1])
    ]


def add_correction(
    connection: Connection, collection_id: int, kind: Kind, given_ids: list[int], name: str | None
) -> int:
    row = {"collection_id": collection_id, "kind": kind, "given_ids": given_ids, "name": name}
    added = insert(story_corrections).values(row).returning(story_corrections.c.correction_id)
    return connection.execute(added).scalar_one()


def drop_correction(connection: Connection, correction_id: int) -> None:
    connection.execute(delete(story_corrections).filter_by(correction_id=correction_id))


def load_plan(connection: Connection, collection_id: int) -> Plan:
    return make_plan(list_corrections(connection, collection_id))


def make_plan(corrections: Sequence[Correction]) -> Plan:
    """Replay the corrections in order."""
    plan: Plan = {}
    for correction in corrections:
        stories = list(
            dict.fromkeys(plan.get(each, CorrectedStory((each,))) for each in correction.story_ids)
        )
        if correction.kind == "rename":
            renaming = correction.correction_id
            stories = [replace(story, name=correction.name, renamed_by=renaming) for story in stories]
        elif correction.kind == "hide":
            stories = [replace(story, hidden_by=correction.correction_id) for story in stories]
        elif stories:
            named = next((story for story in stories if story.name), stories[0])
            members = tuple(member for story in stories for member in story.members)
            hiding = next((story.hidden_by for story in stories if story.hidden_by), None)
            stories = [replace(named, members=members, hidden_by=hiding)]
        plan |= {member: story for story in stories for member in story.members}
    return plan
