"""What each topic is about: its name, title, keywords and example posts."""
