"""Transitional."""

from hottopic.store.analyses.term_counts import load_terms, save_term_counts

__all__ = ["load_terms", "save_term_counts"]
