"""Rows to fields: which column holds what."""
