"""Topics and sides as one list of groups, since both are named in the same way."""

from dataclasses import dataclass

import numpy as np

from hottopic.describe.constants import CLOSELY_READ_TOPICS, HOT_EFFORT, SIDE_EFFORT, TITLED_TOPICS
from hottopic.matrices.arrays import Flags, Floats, Places
from hottopic.rank.ranking import Ranking


@dataclass(frozen=True)
class Groups:
    """The topics in order of rank, and then the sides in the order of their table."""

    topic_count: int
    topics: Places  # for a topic itself, and for a side its topic
    sizes: Places
    effort: Floats  # up to 1, for the groups that people will see
    is_titled: Flags  # whether to look for a sentence to quote
    members: Places  # rows of the window; a post in a side is here twice
    of_member: Places  # the group of each member

    def choose_quotas(self, limits: tuple[int, int]) -> Places:
        """Return how many posts to read in each group, given the least and the most."""
        return (self.effort * limits[1]).clip(*limits).astype(np.intp)


def list_groups(ranking: Ranking, post_count: int) -> Groups:
    """List the ranking's groups, for a window of `post_count` posts."""
    ranks, sides = (ranking.spread(column, post_count).astype(np.intp) for column in ("rank", "side"))
    topic_count = len(ranking.topics)
    topic_of_side = ranking.sides["rank"].to_numpy().astype(np.intp) - 1
    in_topic, in_side = np.flatnonzero(ranks), np.flatnonzero(sides)
    first_side = topic_count + np.searchsorted(topic_of_side, np.arange(topic_count))
    of_member = np.append(ranks[in_topic] - 1, first_side[ranks[in_side] - 1] + sides[in_side] - 1)
    sizes = np.bincount(of_member, minlength=topic_count + len(topic_of_side))

    # A page shows the first topics and the biggest running stories.
    places = np.minimum(np.arange(topic_count) + 1, ranking.topics["size_rank"].to_numpy())
    effort = np.minimum(1, CLOSELY_READ_TOPICS / places) ** 2
    is_titled = places <= TITLED_TOPICS
    effort = np.maximum(effort, HOT_EFFORT * (is_titled & ranking.topics["is_hot"].to_numpy()))
    return Groups(
        topic_count,
        np.append(np.arange(topic_count), topic_of_side),
        sizes,
        np.append(effort, SIDE_EFFORT * effort[topic_of_side]),
        np.append(is_titled, np.zeros(len(topic_of_side), bool)),
        np.append(in_topic, in_side),
        of_member,
    )
