"""Which pages have been written, and which digests sent."""
