"""The servers that hottopic runs for itself under its home folder."""
