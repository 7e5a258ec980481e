"""Transitional."""

from hottopic.store.posts.forgetting.requests import forget_author

__all__ = ["forget_author"]
