"""Taking deleted posts, and the words that only they had, out of alerts."""

from datetime import date

import pyarrow as pa
from sqlalchemy import Connection, delete, select, update

from hottopic.authors import Authors
from hottopic.preprocess.whole_words import WholeWords
from hottopic.store.alerts.raised import may_hold_days
from hottopic.store.alerts.tables import raised_alerts
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.posts.tables import stored_posts

SHORTEST_STEM = 5


def erase_from_alerts(connection: Connection, collection: Collection, day: date, keys: list[int]) -> None:
    """Mend the alerts that held these posts of a day, which have just been deleted."""
    touched = select(raised_alerts).where(
        may_hold_days(collection, day, day), raised_alerts.c.post_keys.overlap(keys)
    )
    for alert in connection.execute(touched).all():
        is_this = raised_alerts.c.alert_id == alert.alert_id
        posts = stored_posts.c
        left = connection.execute(
            select(posts.post_key, posts.author, posts.text).where(is_among(posts.post_key, alert.post_keys))
        ).all()
        if not left:
            connection.execute(delete(raised_alerts).where(is_this))
            continue
        kept, written = {post.post_key for post in left}, "\n".join(post.text for post in left)
        words = [
            word for word in alert.name.replace(", ", " ").split() if WholeWords([word]).occur_in(written)
        ]
        phrases = [part for part in alert.name.split(", ") if set(part.split()) <= set(words)]
        weighted = [
            (term, weight)
            for term, weight in zip(alert.terms, alert.weights, strict=True)
            if _has_term(written, term)
        ]
        mended = {
            "name": ", ".join(phrases) or " ".join(words) or "Untitled",
            "authors": Authors(pa.chunked_array([[post.author for post in left]], pa.string())).total,
            "terms": [term for term, _ in weighted],
            "weights": [weight for _, weight in weighted],
            "post_keys": [key for key in alert.post_keys if key in kept],
            "first_posts": [key for key in alert.first_posts if key in kept],
        }
        connection.execute(update(raised_alerts).where(is_this).values(mended))


def _has_term(text: str, term: str) -> bool:
    """A term may be a stem, so part of a word will do, unless it is so short that it could be in any."""
    return term in text.casefold() if len(term) >= SHORTEST_STEM else WholeWords([term]).occur_in(text)


def drop_alerts(connection: Connection, collection: Collection, day: date) -> None:
    """Drop the alerts with posts of a day that is about to be pruned, since `forget` could not mend them."""
    of_day = select(stored_posts.c.post_key).where(
        stored_posts.c.post_key == raised_alerts.c.post_keys[1], stored_posts.c.day == day
    )
    connection.execute(delete(raised_alerts).where(may_hold_days(collection, day, day), of_day.exists()))
