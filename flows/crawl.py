"""Fetch what is new from each of a collection's sources."""

from prefect import flow


@flow
def crawl(collection: str) -> None:
    raise NotImplementedError
