"""Counting posts by the values of the user's own columns."""
