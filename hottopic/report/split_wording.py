"""A split in words. The public functions are also template filters."""

from collections.abc import Sequence
from itertools import groupby

from hottopic.report.comparing import OwnStory
from hottopic.report.post_text import flatten
from hottopic.report.wording import count, percent
from hottopic.splits import Part

MOSTLY = 0.75
MIN_COVERAGE = 0.8  # with fewer of its posts having a value, a topic's split says how many do
VALUE_LENGTH = 40


def describe_split(parts: Sequence[Part], posts: int) -> str:
    """Return a line such as "61% negative; mostly United", for a topic that has this many posts."""
    phrases = []
    for _, (first, *others) in group_by_field(parts):
        if first["share"] == 1:
            phrase = f"all {spell_value(first)}"
        elif first["share"] >= MOSTLY:
            phrase = f"mostly {spell_value(first)}"
        else:
            named = [first] if first["share"] > 0.5 else [first, *others[:1]]
            phrase = ", ".join(f"{percent(part['share'])} {spell_value(part)}" for part in named)
        coverage = describe_coverage_of(first, posts)
        phrases.append(f"{phrase} ({coverage})" if coverage else phrase)
    return "; ".join(phrases)


def describe_coverage_of(part: Part, posts: int) -> str:
    """Say how many of a topic's posts the part's share is taken of, if that is far from all."""
    known = round(part["posts"] / part["share"])
    return f"of {count(known, 'post')} with a value" if known < MIN_COVERAGE * posts else ""


def contrast_story(story: OwnStory) -> str:
    others = percent(story.others_share) if story.others_share else "none"
    return f"{count(story.posts, 'post')}: {percent(story.share)} of this group, {others} of the others"


def group_by_field(parts: Sequence[Part]) -> list[tuple[str, list[Part]]]:
    return [(field, list(its_parts)) for field, its_parts in groupby(parts, lambda part: part["field"])]


def spell_value(part: Part) -> str:
    """Return the value, with its column if it would say nothing alone, as "stars = 5"."""
    value = shorten_value(part["value"])
    is_bare = value.lower() in ("true", "false", "yes", "no", "y", "n") or not any(map(str.isalpha, value))
    return f"{flatten(part['field'])} = {value}" if is_bare else value


def shorten_value(value: str) -> str:
    value = flatten(value)
    return value if len(value) <= VALUE_LENGTH else f"{value[:VALUE_LENGTH]}…"
