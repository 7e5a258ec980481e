"""The vectors of embedded texts, kept so that no text is embedded twice."""
