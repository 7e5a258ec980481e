"""Deleting the rows that analyses keep for each post. They have no foreign keys to do it."""

from datetime import date

from sqlalchemy import ColumnElement, Connection, Select, delete, select

from hottopic.store.analyses.tables import analyses, assignments, of_day, post_densities, post_vectors, topics
from hottopic.store.analyses.vectors import drop_vectors
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among, is_in_result
from hottopic.store.embeddings.vectors import drop_embeddings


def is_analysis_of_day(column: ColumnElement[int], collection: Collection, day: date) -> ColumnElement[bool]:
    return is_in_result(column, select(analyses.c.analysis_id).where(of_day(analyses, collection, day)))


def select_topic_ids(collection: Collection, day: date) -> Select[int]:
    """Select a day's topics under all methods."""
    return select(topics.c.topic_id).where(is_analysis_of_day(topics.c.analysis_id, collection, day))


def drop_features(connection: Connection, collection: Collection, day: date, keys: list[int] | None) -> None:
    """Delete the vectors, embeddings and densities of some of a day's posts, or of all."""
    drop_vectors(connection, is_analysis_of_day(post_vectors.c.analysis_id, collection, day), keys)
    rows = delete(post_densities).where(is_analysis_of_day(post_densities.c.analysis_id, collection, day))
    connection.execute(rows if keys is None else rows.where(is_among(post_densities.c.post_key, keys)))
    drop_embeddings(connection, collection, day, keys)


def drop_per_post_rows(connection: Connection, collection: Collection, day: date) -> None:
    """Delete all of a day's vectors, densities and assignments."""
    drop_features(connection, collection, day, None)
    is_of_day = is_in_result(assignments.c.topic_id, select_topic_ids(collection, day))
    connection.execute(delete(assignments).where(is_of_day))
