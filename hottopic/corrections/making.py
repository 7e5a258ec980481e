"""Making and undoing a correction, by the story ids that the user sees."""

from dataclasses import dataclass

from sqlalchemy import Connection

from hottopic.corrections.following import show_changes
from hottopic.corrections.owners import find_owner, refuse_id
from hottopic.errors import HottopicError
from hottopic.report.post_text import flatten
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.corrections import records
from hottopic.store.corrections.anchors import add_anchor
from hottopic.store.corrections.detected import list_detected_topics
from hottopic.store.corrections.records import CorrectedStory, Correction, Kind

MAX_NAME_CHARACTERS = 200


@dataclass
class Corrector:
    """Changes one collection's corrections. It keeps out imports, deletions and linking meanwhile."""

    connection: Connection
    collection: Collection

    def __post_init__(self) -> None:
        self.collection = lock_posts(self.connection, self.collection)

    def rename(self, story_id: int, text: str) -> None:
        # A lone surrogate stands for a byte of the command line that was not valid text.
        name = flatten(text.encode(errors="replace").decode())
        if not name:
            raise HottopicError(f"The name is empty. To take a name back: hottopic story undo {story_id}")
        if len(name) > MAX_NAME_CHARACTERS:
            raise HottopicError(f"A name has at most {MAX_NAME_CHARACTERS} characters, not {len(name):,}.")
        self._add("rename", [story_id], name)

    def merge(self, story_id: int, other_id: int) -> None:
        if (owner := find_owner(self.connection, other_id)).collection_id != self.collection.collection_id:
            raise HottopicError(
                f"Story {story_id} is in {self.collection.name!r} and story {other_id} in {owner.name!r}. "
                "Only stories of one collection can be merged."
            )
        if self.find_story(story_id) == self.find_story(other_id):
            raise HottopicError(f"{story_id} and {other_id} are one story already.")
        self._add("merge", [story_id, other_id])

    def hide(self, story_id: int) -> None:
        self._add("hide", [story_id])

    def undo(self, story_id: int) -> Correction:
        """Take back the story's latest correction, and return it."""
        if not (made := self.list_corrections(story_id)):
            raise HottopicError(f"Story {story_id} has no correction to undo. See: hottopic story list")
        before = self._load_plan()
        records.drop_correction(self.connection, made[-1].correction_id)
        show_changes(self.connection, self.collection, before)
        return made[-1]

    def list_corrections(self, story_id: int) -> list[Correction]:
        """Return those of a story, which may also be given by an id that it had when one was made."""
        made = records.list_corrections(self.connection, self.collection.collection_id)
        plan = records.make_plan(made)
        by_old_id = [] if story_id in plan else [each for each in made if story_id in each.given_ids]
        ids = [story_id, *(each for correction in by_old_id for each in correction.story_ids)]
        members = {member for each in ids if each in plan for member in plan[each].members}
        return [each for each in made if each in by_old_id or members.intersection(each.story_ids)]

    def find_story(self, story_id: int) -> CorrectedStory:
        """Return the story that an id belongs to, which after a merge may have another id."""
        story = self._load_plan().get(story_id, CorrectedStory((story_id,)))
        if not list_detected_topics(self.connection, story.members):
            raise refuse_id(story_id)
        return story

    def _add(self, kind: Kind, given_ids: list[int], name: str | None = None) -> None:
        stories = [self.find_story(each) for each in given_ids]
        for story_id, story in zip(given_ids, stories, strict=True):
            if story.hidden_by:
                raise HottopicError(f"Story {story_id} is hidden. To show it: hottopic story undo {story_id}")
        before = self._load_plan()
        made = records.add_correction(self.connection, self.collection.collection_id, kind, given_ids, name)
        for member in (member for story in stories for member in story.members):
            add_anchor(self.connection, self.collection, made, member)
        show_changes(self.connection, self.collection, before)

    def _load_plan(self) -> records.Plan:
        return records.load_plan(self.connection, self.collection.collection_id)
