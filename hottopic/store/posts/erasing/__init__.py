"""Bringing a stored analysis into line with the posts that remain, without running it again."""
