"""Sentence models. Only this package imports the libraries of the extra `embeddings`, and only on demand."""
