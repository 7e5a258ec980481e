"""What is drawn from a day's posts for the stories' pages and for search."""
