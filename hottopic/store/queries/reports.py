"""Transitional: import from hottopic.report.gathering."""

from hottopic.report.gathering import load_report

__all__ = ["load_report"]
