"""How far each source has been read."""
