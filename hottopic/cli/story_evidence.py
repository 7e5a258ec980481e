"""A story's evidence for a person at a terminal."""

from collections.abc import Iterable

from hottopic.cli.terminal import open_console
from hottopic.report.post_text import excerpt, flatten
from hottopic.report.split_wording import describe_split
from hottopic.report.stories.content import DatedPost, Story
from hottopic.report.stories.wording import (
    count_split_posts,
    describe_account,
    describe_take_off,
    sort_by_time,
)
from hottopic.report.wording import count, describe_surge, list_details, percent, short_date


def print_evidence(story: Story, with_posts: bool) -> None:
    """Print what the story's page has beside its days. The telling posts are many, so they are optional."""
    console = open_console()

    def print_list(heading: str, lines: Iterable[str]) -> None:
        if lines := list(lines):
            console.print(f"\n{heading}", style="bold")
            for line in lines:
                console.print(f"- {flatten(line)}", soft_wrap=True)

    if story.splits:
        console.print(f"\nSplit: {describe_split(story.splits, count_split_posts(story))}", soft_wrap=True)
    if story.took_off_at:
        console.print(f"\n{describe_take_off(story)}", style="bold")
        for post in story.first_posts:
            console.print(f"- {_spell_post(post)}", soft_wrap=True)
    print_list(
        "Alerts", (f"{short_date(each.at)} {each.at:%H:%M}: {describe_surge(each)}" for each in story.alerts)
    )
    print_list("Accounts", (f"{each.account}: {describe_account(each)}" for each in story.accounts))
    print_list("Links", (f"{each.link} ({count(each.posts, 'post')})" for each in story.links))
    print_list("Hashtags", (f"{each.hashtag} ({count(each.posts, 'post')})" for each in story.hashtags))
    if story.repost_share:  # none at all usually means that the source does not mark them
        console.print(f"\nReposts: {percent(story.repost_share)} of its posts.")
    if with_posts:
        print_list("Most telling posts", map(_spell_post, sort_by_time(story.telling_posts)))


def _spell_post(post: DatedPost) -> str:
    return f"{excerpt(post.text)} ({' · '.join([short_date(post.day), *list_details(post)])})"
