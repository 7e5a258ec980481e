"""Applying a collection's corrections to a window that was ranked in memory."""

from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection

from hottopic.cluster.method import Clustering
from hottopic.config.options import Options
from hottopic.corrections.recognising import Recogniser
from hottopic.pipeline.stage import Work
from hottopic.pipeline.stages import rank
from hottopic.rank.ranking import Ranking
from hottopic.store.collections import Collection


def correct_window(
    connection: Connection, collection: Collection, last_day: date, work: Work, options: Options
) -> Ranking:
    """Return the ranking of stored posts without the hidden stories, and with those merged and renamed."""
    ranking: Ranking = work["ranking"]
    recogniser = Recogniser(connection, collection)
    if not len(ranking.topics) or not recogniser.plan:
        return ranking
    ranks = ranking.spread("rank", len(work.posts))
    rows = np.split(np.argsort(ranks, kind="stable"), np.bincount(ranks).cumsum()[:-1])[1:]
    keys = work.posts["post_key"].to_numpy()
    stories = recogniser.find_stories(last_day, ranking.topics, [keys[each] for each in rows])

    labels = np.arange(len(stories), dtype=np.int32)
    for place, story in enumerate(stories):
        # The pieces of a story that is only renamed are joined too, or two rows would have one name.
        if story:
            labels[place] = -1 if story.hidden_by else stories.index(story)
    if (labels != np.arange(len(stories))).any():
        clusters = Clustering(np.append(-1, labels).astype(np.int32)[ranks], sides=work["clusters"].sides)
        ranking = rank(replace(work, products={**work.products, "clusters": clusters}), options)
        ranks = ranking.spread("rank", len(work.posts))

    names = ranking.topics["name"].to_pylist()
    for story, its_rows in zip(stories, rows, strict=True):
        if story and story.name and not story.hidden_by:
            names[ranks[its_rows[0]] - 1] = story.name
    place = ranking.topics.schema.get_field_index("name")
    return replace(ranking, topics=ranking.topics.set_column(place, "name", pa.array(names, pa.string())))
