"""The sentences and marks that every format shares."""

import html
import re
from datetime import date

from hottopic.report.content import USUAL_RATE_DAYS, Example, Report, Topic

NOTABLE_LIFT = 1.5
EXAMPLE_LENGTH = 420

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ue000-\uf8ff]+")
_ENTITY = re.compile(r"&#?\w{1,10};")
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f]+", re.IGNORECASE)


def flatten(text: str) -> str:
    """Return strangers' text as one line that can drive no terminal and turn no neighbour round."""
    return _UNPRINTABLE.sub(" ", text).strip()


def excerpt(text: str) -> str:
    """Return a post as its readers saw it, which is not as platforms escape it, and of bounded length."""
    line = flatten(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    most = EXAMPLE_LENGTH // 2 if find_language(line) else EXAMPLE_LENGTH
    return line if len(line) <= most else line[:most].rstrip() + "…"


def find_language(text: str) -> str | None:
    """Return the language where it decides the font."""
    for language, letters in (
        ("ja", "[\u3041-\u30fa]{2}"),
        ("ko", "[\uac00-\ud7af]"),
        ("zh", "[\u4e00-\u9fff]"),
    ):
        if re.search(letters, text):
            return language
    return None


def is_web_address(url: str | None) -> bool:
    return bool(url and _WEB_ADDRESS.fullmatch(url))


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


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


def list_notices(report: Report) -> list[str]:
    """Return what a reader must know before trusting the ranking."""
    notices = []
    if report.is_in_progress:
        notices.append("This day is still in progress, so its ranking will change.")
    for gap in report.gaps:
        start, end = (
            f"{at:%H:%M}" + ("" if at.date() == report.day else f" on {short_date(at)}")
            for at in (gap.starts_at, gap.ends_at)
        )
        notices.append(
            f"Posts from {gap.source} are missing from {start} to {end}: {gap.reason.rstrip('.')}."
        )
    if not report.hot_topics:
        notices.append(
            "Nothing stands out." + (" The topics below are ordinary ones." if report.topics else "")
        )
    if report.history_days < USUAL_RATE_DAYS:
        known = f"only {count(report.history_days, 'day')} of" if report.history_days else "no"
        notices.append(f"With {known} history, it is too early to say what is usual here.")
    if report.is_pruned:
        notices.append("This day's posts have been pruned; only its ranking is kept.")
    return notices


def describe_move(topic: Topic) -> str:
    """Return the change of rank since the previous day, as ▲3, ▼1 or =; nothing if it had no rank then."""
    if topic.previous_rank is None:
        return ""
    climbed = topic.previous_rank - topic.rank
    return f"▲{climbed:,}" if climbed > 0 else f"▼{-climbed:,}" if climbed else "="


def explain_heat(topic: Topic, report: Report) -> str:
    """Say in a line why the topic has its place."""
    voices = count(topic.posts, "post") if report.authors == 1 else count(topic.authors, "author")
    if topic.story:
        *before, now = topic.story
        voices += f", {percent(now.share)} of the day's"
        if before and topic.status in ("rising", "fading"):
            voices += f", {'up' if topic.status == 'rising' else 'down'} from {percent(before[-1].share)}"
        elif before and topic.status == "returning":
            voices += f"; last seen on {short_date(before[-1].day)}"
    reasons = [voices]
    if topic.lift is not None and topic.lift >= NOTABLE_LIFT:
        times = f"{topic.lift:,.0f}" if topic.lift >= 3 else f"{round(topic.lift, 1):g}"
        reasons.append(f"these words are {times} times their usual rate")
    elif topic.lift is not None:
        reasons.append(
            f"these words are {'near' if topic.lift > 1 / NOTABLE_LIFT else 'below'} their usual rate"
        )
    if topic.is_template:
        reasons.append("many posts copy one template")
    return "; ".join(reasons) + "."


def list_details(example: Example) -> list[str]:
    """Return who wrote an example post, when, and what it drew, as far as these are known."""
    counts = ((example.reposts, "repost"), (example.replies, "reply", "replies"), (example.likes, "like"))
    details = [
        flatten(example.author or "")[:60],
        f"{example.created_at:%H:%M}" if example.created_at else "",
        *(count(number, *nouns) for number, *nouns in counts if number),
    ]
    return [detail for detail in details if detail]
