"""Finding everything of a person or a post, removing it, and keeping it from coming back."""
