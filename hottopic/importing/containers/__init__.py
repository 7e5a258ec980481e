"""Bytes to rows: a file for each type of file."""
