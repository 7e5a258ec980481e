"""The errors that a user can mend."""


class HottopicError(Exception):
    """Bad input or settings. The message is one line that names the cause; it is never retried."""
