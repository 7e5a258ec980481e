"""Written values to ids, texts, counts and times."""
