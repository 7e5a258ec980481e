"""Transitional: import from hottopic.report.top."""

from hottopic.report.top import load_top

__all__ = ["load_top"]
