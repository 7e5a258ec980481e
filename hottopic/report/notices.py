"""What a reader must know before trusting a ranking."""

from datetime import datetime, time

from hottopic.report.content import MIN_HISTORY_DAYS, Coverage, Report
from hottopic.report.wording import count, short_date


def list_notices(report: Report) -> list[str]:
    notices = ["This day is still in progress, so its ranking will change."] if report.is_in_progress else []
    notices += [report.limit_notice] if report.limit_notice else []
    notices += describe_coverage(report)
    if not report.hot_topics:
        notices.append(
            "Nothing stands out." + (" The topics below are ordinary ones." if report.topics else "")
        )
    if report.history_days < MIN_HISTORY_DAYS:
        known = f"only {count(report.history_days, 'day')} of" if report.history_days else "no"
        notices.append(f"With {known} history, it is too early to say what is usual here.")
    if report.is_pruned:
        notices.append("This day's posts have been pruned; only its ranking is kept.")
    return notices


def describe_coverage(coverage: Coverage) -> list[str]:
    """Return sentences that say which parts of the day lack posts."""

    def clock(at: datetime) -> str:
        return f"{at:%H:%M}" + ("" if at.date() == coverage.day else f" on {short_date(at)}")

    notices = [
        f"Posts from {gap.source} are missing between {clock(gap.starts_at)} and {clock(gap.ends_at)}: "
        f"{gap.reason.rstrip('.')}."
        for gap in coverage.gaps
    ]
    notices += [
        f"Posts from {source.source} since {clock(source.read_until)} are not all in yet."
        for source in coverage.unread
    ]
    facts = []
    for silence in coverage.silences:
        if silence.ends_at.date() > coverage.day:
            facts.append(f"end at {clock(silence.starts_at)}")
        elif silence.starts_at.time() == time():
            facts.append(f"begin at {clock(silence.ends_at)}")
        else:
            facts.append(f"break off from {clock(silence.starts_at)} to {clock(silence.ends_at)}")
    return notices + ([f"This day looks incomplete: its posts {' and '.join(facts)}."] if facts else [])
