"""What the commands and reports read."""
