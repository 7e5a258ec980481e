"""Posts: how they get into the database, are merged with their copies, and leave it again."""
