"""What posts mean, by a sentence model that the user has chosen, as evidence beside their words."""
