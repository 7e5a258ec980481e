"""The sentences of a story's page. The templates have these functions as filters."""

from datetime import date, timedelta
from itertools import pairwise

from hottopic.report.stories.content import Account, DatedPost, Hashtag, Link, Story, StoryTopic
from hottopic.report.wording import count, long_date

MAX_STEADY_CHANGE = 1.5


def describe_take_off(story: Story) -> str:
    at = story.took_off_at
    return f"It took off at {at:%H:%M} on {long_date(at)}." if at else ""


def count_split_posts(story: Story) -> int:
    """Return how many posts the story's split is taken of."""
    return sum(topic.posts for topic in story.days if topic.gives_evidence)


def label_days(story: Story) -> dict[date, str]:
    """Return the status of each day after the first, except where the numbers of posts seem to deny it.

    A status compares shares of the day's authors, so on a quiet Sunday a story can lose posts and still rise.
    """
    labels = {}
    for before, topic in pairwise(story.days):
        change = topic.posts / max(before.posts, 1)
        agrees = {
            "rising": change > 1,
            "fading": change < 1,
            "steady": 1 / MAX_STEADY_CHANGE < change < MAX_STEADY_CHANGE,
        }
        if topic.status and agrees.get(topic.status, True):
            labels[topic.day] = topic.status
    return labels


def describe_briefly(topic: StoryTopic) -> str:
    sides = f" ({'; '.join(side.name for side in topic.sides)})" if topic.sides else ""
    return f"{topic.name}{sides}: no. {topic.rank}, {count(topic.posts, 'post')}"


def describe_account(account: Account) -> str:
    facts = (
        account.posts and count(account.posts, "post"),
        account.reposted and f"reposted {count(account.reposted, 'time')}",
        account.engagement and f"engagement {account.engagement:,}",
    )
    return ", ".join(fact for fact in facts if fact)


def keep_shared(tallies: list[Link] | list[Hashtag]) -> list[Link | Hashtag]:
    """Drop the links or hashtags of a single post, which nobody shared."""
    return [tally for tally in tallies if tally.posts > 1]


def keep_driving(accounts: list[Account]) -> list[Account]:
    """Drop the accounts that posted once and drew nothing, as nearly all do."""
    return [account for account in accounts if account.posts + account.reposted + account.engagement > 1]


def fill_days(story: Story) -> dict[date, int]:
    """Return the story's posts on every day from its first to its last, with 0 where it was no topic."""
    span = (
        story.first_day + timedelta(offset) for offset in range((story.last_day - story.first_day).days + 1)
    )
    return dict.fromkeys(span, 0) | {topic.day: topic.posts for topic in story.days}


def sort_by_time(posts: list[DatedPost]) -> list[DatedPost]:
    return sorted(posts, key=lambda post: (post.day, post.created_at.timestamp() if post.created_at else 0))
