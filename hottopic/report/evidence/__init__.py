"""What is drawn from posts for the stories' pages."""
