"""Each day's ranking as an artifact in the Prefect UI."""

import re
from datetime import date

from prefect import get_client
from prefect.artifacts import create_table_artifact
from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterKey

from hottopic.report.content import Report
from hottopic.report.wording import describe_move, summarise


class Artifacts:
    """Each day's ranking in the Prefect UI. No earlier version is kept: it may quote a deleted post."""

    def __init__(self, collection: str, tag: str) -> None:
        self.prefix = "-".join(["ranking", *re.findall("[a-z0-9]+", collection.lower()), tag])

    def delete(self, day: date) -> None:
        with_key = ArtifactFilter(key=ArtifactFilterKey(any_=[f"{self.prefix}-{day}"]))
        with get_client(sync_client=True) as client:
            for artifact in client.read_artifacts(artifact_filter=with_key):
                client.delete_artifact(artifact.id)

    def replace(self, report: Report) -> None:
        self.delete(report.day)
        rows = [
            {
                "rank": topic.rank,
                "title": topic.title,
                "status": topic.status,
                "move": describe_move(topic),
                "hot": "yes" if topic.is_hot else "no",
                "posts": topic.posts,
                "authors": topic.authors,
                "keywords": ", ".join(topic.keywords),
            }
            for topic in report.topics
        ]
        # The description is copied into Prefect's events, so it quotes no post.
        create_table_artifact(rows, f"{self.prefix}-{report.day}", f"{report.day}: {summarise(report)}")
