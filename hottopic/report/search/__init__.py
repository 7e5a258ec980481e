"""Finding stories by the words of their posts."""
