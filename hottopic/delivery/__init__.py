"""Messages, and the targets that they are sent to."""
