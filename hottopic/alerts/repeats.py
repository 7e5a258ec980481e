"""Whether a surge belongs to a story that has had its alert."""

from math import hypot

from hottopic.alerts import constants
from hottopic.alerts.alert import Alert


def is_same_story(earlier: Alert, alert: Alert, common_terms: set[str]) -> bool:
    """Tell by shared posts or terms. `common_terms` are unusual ones in many of the new posts."""
    shared_posts = len(set(earlier.post_keys) & set(alert.post_keys))
    fewer_posts = min(len(earlier.post_keys), len(alert.post_keys))
    if shared_posts and shared_posts >= constants.SAME_STORY_OVERLAP * fewer_posts:
        return True
    is_recent = alert.at - earlier.at < constants.SIDE_MEMORY
    if is_recent and common_terms.intersection(earlier.terms[: constants.LEADING_TERMS]):
        return True
    weight_of = dict(zip(earlier.terms, earlier.weights, strict=True))
    product = sum(
        weight * weight_of.get(term, 0) for term, weight in zip(alert.terms, alert.weights, strict=True)
    )
    return product > constants.SAME_STORY_COSINE * hypot(*earlier.weights) * hypot(*alert.weights)


def deserves_update(earlier: list[Alert], alert: Alert) -> bool:
    """Whether a story has grown enough since its `earlier` alerts, and has had no update lately."""
    if any(other.is_update and alert.at - other.at < constants.UPDATE_PAUSE for other in earlier):
        return False
    return alert.voices >= constants.UPDATE_GROWTH * max(other.voices for other in earlier)
