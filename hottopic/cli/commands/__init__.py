"""A file for each command, loaded only when that command runs."""
