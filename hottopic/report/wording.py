"""The sentences and labels that every format shares. The templates have these functions as filters.

Those that take a mapping serve the terminal too, whose topics are plain rows.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from hottopic.report.content import MAX_TOPICS, Departure, Example, Report, RunningStory, ShownAlert, Topic
from hottopic.report.post_text import flatten
from hottopic.report.search.words import split_query

MACHINE_WRITTEN = "machine-written"
NOTABLE_LIFT = 1.5
MAX_STATED_LIFT = 100  # beyond this the usual rate rests on a post or two, and the ratio is a guess
AUTHOR_LENGTH = 60
SIDES_IN_BRIEF = 8
LONGEST_MOMENT = timedelta(hours=3)  # a side that lasts longer is given by its peak
MIN_EXTRA_LETTERS = 15  # that an example must add to the title, to be worth showing beside it


def plural(number: int, noun: str, irregular: str | None = None) -> str:
    return noun if number == 1 else irregular or f"{noun}s"


def count(number: int, noun: str, irregular: str | None = None) -> str:
    return f"{number:,} {plural(number, noun, irregular)}"


def commas(number: int | None) -> str:
    return "–" if number is None else f"{number:,}"


def percent(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.001 else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def long_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def share_in_no_topic(report: Report) -> float:
    return max(0, 1 - report.posts_in_topics / report.posts) if report.posts else 0


def summarise(report: Report) -> str:
    by = f" by {count(report.authors, 'author')}" if report.authors else ""
    return (
        f"{count(report.posts, 'post')}{by}; {count(report.all_topics, 'topic')}, {report.hot_topics:,} hot; "
        f"{percent(share_in_no_topic(report))} of posts in no topic."
    )


def spell_heading(topic: Mapping[str, Any]) -> str:
    """Return the name, after the machine-written headline if there is one."""
    name, headline = flatten(topic["name"]), topic.get("headline")
    return f"{flatten(headline)} ({MACHINE_WRITTEN}) · {name}" if headline else name


def spell_summary(topic: Mapping[str, Any]) -> str:
    summary = topic.get("summary")
    return f"{flatten(summary)} ({MACHINE_WRITTEN})" if summary else ""


def spell_title(topic: Mapping[str, Any]) -> str:
    """Return the title, in quotation marks if it quotes a post. It is empty if it only repeats the name."""
    title = flatten(topic["title"])
    if title.casefold() in flatten(topic["name"]).casefold():
        return ""
    if not topic.get("is_quote"):
        return title
    if enclosed := re.fullmatch(r'["“]([^"“”]+)["”]', title):
        title = enclosed[1]
    inner = re.sub(r'["“]([^"“”]*)["”]', r"‘\1’", title)
    return f"“{inner}”"


def spell_author(author: str | None) -> str:
    return flatten(author or "")[:AUTHOR_LENGTH]


def cite_title(topic: Mapping[str, Any]) -> str:
    """Return the title as `spell_title` does, with its author."""
    title, author = spell_title(topic), spell_author(topic.get("title_author"))
    return f"{title} — {author}" if title and author else title


def list_labels(topic: Mapping[str, Any], has_previous_day: bool, is_any_hot: bool) -> list[str]:
    """Return the topic's status and warnings, less those that would be the same for every topic."""
    labels = [
        has_previous_day and topic.get("status"),
        "promotion" if topic.get("is_promotion") else topic["is_template"] and "template",
        is_any_hot and not topic["is_hot"] and "not hot",
    ]
    return [label for label in labels if label]


def label_topic(topic: Topic, report: Report) -> list[str]:
    """Return `list_labels`, with the change of rank joined to the status."""
    labels = list_labels(vars(topic), bool(report.previous_day), bool(report.hot_topics))
    return [f"{label} {describe_move(topic)}".strip() if label == topic.status else label for label in labels]


def describe_move(topic: Topic) -> str:
    """Return the change of rank since the previous day as ▲3 or ▼1, or nothing where it would mislead.

    A rank also moves when other topics come and go, so it is given only where it agrees with the status.
    Ranks far down the list are too close together to mean anything.
    """
    if topic.previous_rank is None or max(topic.previous_rank, topic.rank) > MAX_TOPICS:
        return ""
    climbed = topic.previous_rank - topic.rank
    if climbed > 0 and topic.status == "rising":
        return f"▲{climbed}"
    return f"▼{-climbed}" if climbed < 0 and topic.status == "fading" else ""


def explain_heat(topic: Topic, report: Report) -> str:
    """Say in a line why the topic has its place."""
    size = count(topic.posts, "post")
    if report.counts_authors and topic.authors is not None:
        size = count(topic.authors, "author")
    if topic.story:
        *before, now = topic.story
        size += f", {percent(now.share)} of the day's"
        if before and topic.status == ("rising" if now.share > before[-1].share else "fading"):
            size += f", {'up' if topic.status == 'rising' else 'down'} from {percent(before[-1].share)}"
        elif before and topic.status == "returning":
            size += f"; last seen on {short_date(before[-1].day)}"
    reasons = [size, *filter(None, [describe_origin(topic)])]
    # A low lift is not mentioned: the words of a story that has run for days have become usual.
    if topic.lift is not None and topic.lift >= NOTABLE_LIFT:
        reasons.append(f"its words are {spell_lift(topic.lift)}")
    if topic.is_promotion:
        reasons.append("it looks like a promotion, or accounts acting together")
    elif topic.is_template:
        reasons.append("many posts copy one template")
    return "; ".join(reasons) + "."


def spell_lift(lift: float) -> str:
    times = f"{lift:.0f}" if lift >= 3 else f"{round(lift, 1):g}"
    return f"{f'over {MAX_STATED_LIFT}' if lift > MAX_STATED_LIFT else times} times their usual rate"


def describe_surge(alert: ShownAlert) -> str:
    size = f"{alert.authors:,} people" if (alert.authors or 0) > 1 else count(alert.posts, "post")
    return f"{size} since {alert.since:%H:%M}; these words are {spell_lift(alert.lift)}."


def label_alert(alert: ShownAlert) -> list[str]:
    return ["grown"] * alert.is_update + ([f"not sent: {alert.held}"] if alert.held else [])


def order_sides(sides: Sequence[Mapping[str, Any]], limit: int | None = None) -> list[Mapping[str, Any]]:
    """Return the largest sides. If all are moments, such as a match's goals, they go in order of time."""
    largest = sorted(sides, key=lambda side: -side["posts"])[:limit]
    return sorted(largest, key=lambda side: side["starts_at"]) if all(map(_is_moment, largest)) else largest


def _is_moment(side: Mapping[str, Any]) -> bool:
    return bool(side["starts_at"] and side["ends_at"] - side["starts_at"] <= LONGEST_MOMENT)


def spell_time(side: Mapping[str, Any]) -> str:
    """Return when a side was talked of, or nothing if its posts have no time of day."""
    if _is_moment(side):
        return "–".join(dict.fromkeys(f"{side[end]:%H:%M}" for end in ("starts_at", "ends_at")))
    return f"peak {side['peak_at']:%H:%M}" if side["peak_at"] else ""


def measure_side(side: Mapping[str, Any]) -> str:
    return ", ".join(filter(None, (count(side["posts"], "post"), spell_time(side))))


def describe_sides(sides: Sequence[Mapping[str, Any]], limit: int | None = SIDES_IN_BRIEF) -> list[str]:
    """Return a line for each of the largest sides, and one for the rest."""
    lines = [f"{flatten(side['name'])} ({measure_side(side)})" for side in order_sides(sides, limit)]
    return lines + ([f"and {len(sides) - len(lines)} more"] if len(sides) > len(lines) else [])


def describe_running(story: RunningStory) -> str:
    facts = label_running(story), count(story.posts, "post"), describe_last_heat(story)
    return "; ".join(filter(None, facts))


def describe_last_heat(story: RunningStory) -> str:
    if story.is_hot:
        return f"hot, at no. {story.rank}"
    return f"hot on {short_date(story.last_hot_day)}" if story.last_hot_day else ""


def label_running(story: RunningStory) -> str:
    """Return its status. A day or two off the list do not make a story any less still running."""
    return "" if story.status == "returning" else story.status


def describe_origin(topic: Topic) -> str:
    """Name the story that a topic continues, if its own name gives no hint of that."""
    if topic.status == "new" or not (earlier := topic.story[:-1]):
        return ""
    name = max(earlier, key=lambda each: each.posts).name
    return "" if set(split_query(name)) & set(split_query(topic.name)) else f"continues “{flatten(name)}”"


def list_departures(report: Report) -> list[Departure]:
    """Return the departures that are not shown among the running stories already."""
    running = {story.story_id for story in report.running_stories}
    return [story for story in report.departures if story.story_id not in running]


def describe_departure(story: Departure) -> str:
    return f"was no. {story.previous_rank}, now {count(story.posts, 'post') if story.posts else 'gone'}"


def list_further_examples(topic: Topic) -> list[Example]:
    """Return the examples that say more than the title, which is shown above them."""

    def keep_letters(text: str) -> str:
        return re.sub(r"https?://\S+|&#?\w+;|\bRT @\w+|\W", "", text).casefold()

    title = keep_letters(topic.title)
    return [
        example
        for example in topic.examples
        if not (topic.is_quote and title in (text := keep_letters(example.text)))
        or len(text) >= len(title) + MIN_EXTRA_LETTERS
    ]


def list_details(example: Example) -> list[str]:
    """Return an example's author, time and counts, as far as these are known."""
    counts = ((example.reposts, "repost"), (example.replies, "reply", "replies"), (example.likes, "like"))
    details = [
        spell_author(example.author),
        f"{example.created_at:%H:%M}" if example.created_at else "",
        *(count(number, *nouns) for number, *nouns in counts if number),
    ]
    return [detail for detail in details if detail]
