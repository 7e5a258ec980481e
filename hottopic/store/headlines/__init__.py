"""Machine-written headlines, kept so that each is asked for once."""
