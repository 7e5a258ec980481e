"""Posts: saving them, where they came from, and removing them."""
