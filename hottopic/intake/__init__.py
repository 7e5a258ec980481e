"""Taking a file of posts into the database, once."""
