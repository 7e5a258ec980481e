"""Shortcuts from made-up texts to their terms."""

from hottopic.config.options import Options
from hottopic.preprocess.extract import extract_terms
from tests.made_up import post, table


def extract(*texts, authors=None, **options):
    authors = authors or [None] * len(texts)
    posts = [post(str(row), text, author=authors[row]) for row, text in enumerate(texts)]
    return extract_terms(table(*posts), Options(**options))


def list_terms(*texts, **options):
    """Returns a string for each text: its sorted terms, with spaces between."""
    terms = extract(*texts, **options)
    vocabulary = terms.vocabulary.to_pylist()
    return [" ".join(vocabulary[column] for column in row.nonzero()[0]) for row in terms.counts.toarray()]
