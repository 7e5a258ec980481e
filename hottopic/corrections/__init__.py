"""Renaming, merging and hiding stories, and keeping that true as days are added or analysed again."""
