"""Conditions that a column has one of many values, in forms that PostgreSQL plans well."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Select, any_, func, literal
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.types import NullType


def is_among(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """Like `in_`, but the values travel as one array, so there may be any number of them."""
    kind = BigInteger() if isinstance(column.type, NullType) else column.type  # a view's ids have no type
    return column == any_(literal(list(values), ARRAY(kind)))


def is_in_result(column: ColumnElement[int], ids: Select[int]) -> ColumnElement[bool]:
    """As an array, the ids are looked up in the index even when the planner's statistics are out of date."""
    return column == any_(func.array(ids.correlate(None).scalar_subquery()))
