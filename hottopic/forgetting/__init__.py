"""Forgetting an author or a post. The store finds and erases their traces."""
