"""A day's ranking as a page, a file or a message."""
