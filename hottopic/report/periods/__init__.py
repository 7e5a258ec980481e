"""The stories of a week or any other period, as a page, a file or a message."""
