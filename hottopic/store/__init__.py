"""PostgreSQL: what is kept, and the truth about what is done."""
