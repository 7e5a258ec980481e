"""Each day's features, topics and stories."""
