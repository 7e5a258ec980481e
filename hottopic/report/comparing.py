"""Comparing the groups of a kept column: what is said of one, and not of the others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from hottopic.splits import Tally

MAX_GROUPS = 8  # the largest, of each column
STORIES_PER_GROUP = 3
# A story is a group's own if it has this many of its posts, at this many times the others' rate, and a
# two-proportion z-test gives this much. The last is high because every story of every group is tried.
MIN_POSTS = 4
MIN_RATIO = 2
MIN_Z = 3


@dataclass(frozen=True)
class OwnStory:
    story_id: int
    name: str
    posts: int  # of the group
    share: float  # of all the group's posts
    others_share: float  # the same for the other groups together


@dataclass(frozen=True)
class Group:
    value: str
    posts: int
    share: float  # of the posts that have any value
    stories: list[OwnStory]


@dataclass(frozen=True)
class Comparison:
    field: str
    values: int  # how many there are; `groups` may have fewer
    groups: list[Group]


def list_story_ids(comparisons: Sequence[Comparison]) -> list[int]:
    return [story.story_id for each in comparisons for group in each.groups for story in group.stories]


def compare_groups(
    fields: Sequence[str],
    totals: Sequence[Tally],
    by_story: Sequence[Tally],
    name_stories: Callable[[list[int]], Mapping[int, str]],
) -> list[Comparison]:
    """Return a comparison for each column that has several values.

    Parameters
    ----------
    fields : the columns, in order.
    totals : the tallies of all posts, in a story or not.
    by_story : those of each story's posts.
    name_stories : returns the names of the stories with these ids.
    """
    story_posts: Counter[tuple[str, int]] = Counter()
    of_group = defaultdict(list)
    for tally in by_story:
        story_posts[tally.field, tally.owner] += tally.posts
        of_group[tally.field, tally.value].append(tally)

    def describe(group: Tally, all_posts: int) -> Group:
        scored, others = [], all_posts - group.posts
        for story in of_group[group.field, group.value]:
            together = story_posts[group.field, story.owner]
            share, others_share = story.posts / group.posts, (together - story.posts) / others
            if story.posts >= MIN_POSTS and share >= MIN_RATIO * others_share:
                pooled = together / all_posts
                z = (share - others_share) / sqrt(pooled * (1 - pooled) * (1 / group.posts + 1 / others))
                scored += [(-z, story.owner, story.posts, share, others_share)] if z >= MIN_Z else []
        best = [row[1:] for row in sorted(scored)[:STORIES_PER_GROUP]]
        names = name_stories([story_id for story_id, *_ in best])
        stories = [OwnStory(row[0], names[row[0]], *row[1:]) for row in best]
        return Group(group.value, group.posts, group.posts / all_posts, stories)

    comparisons = []
    for field in fields:
        groups = sorted(
            (each for each in totals if each.field == field), key=lambda each: (-each.posts, each.value)
        )
        if len(groups) > 1:
            all_posts = sum(group.posts for group in groups)
            comparisons.append(
                Comparison(field, len(groups), [describe(each, all_posts) for each in groups[:MAX_GROUPS]])
            )
    return comparisons
