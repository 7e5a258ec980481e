"""Days with exactly the topics that a test names, whatever the detector would make of their posts."""

import time
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pyarrow as pa

from hottopic.cluster.method import Clustering
from hottopic.config.options import Options
from hottopic.describe.topics import describe_ranking
from hottopic.matrices.rows import scale_rows
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import StoredDay
from hottopic.pipeline.stored_links import link_days
from hottopic.posts import Batch
from hottopic.preprocess.extract import extract_terms
from hottopic.rank.topics import rank_topics
from hottopic.report.gathering import load_report
from hottopic.store.database import query, snapshot, transaction
from hottopic.store.posts.saving import save_batch
from hottopic.window import Window
from tests.made_up import MONDAY, NOON, post, table

OTTERS = "Otter pups born at the harbour zoo"
BRIDGE = "Millstone bridge closes for urgent repairs"
COMET = "Green comet visible over northern hills"


def rank_day(collection, number, topics, others=0, **fields):
    """Replace day `number`, counted from Monday. `topics` maps each text to how many authors posted it."""
    day = MONDAY + timedelta(number)
    texts = [text for text, authors in topics.items() for _ in range(authors)] + ["hello"] * others
    usual = {"created_at": NOON + timedelta(number)}
    posts = [
        post(f"{number}-{n}", text, **usual | {"author": f"a{n}"} | fields) for n, text in enumerate(texts)
    ]
    with transaction() as connection:
        of_day = {"key": collection.collection_id, "day": day}
        query(connection, "delete from stored_posts where (collection_id, day) = (:key, :day)", **of_day)
        query(connection, "update days set posts = 0 where (collection_id, day) = (:key, :day)", **of_day)
        save_batch(connection, collection, Batch(table(*posts)))
        stored = StoredDay(connection, collection, day, Options(), is_backfill=True)
        terms = extract_terms(stored.work.posts, Options())
        label_of = {text: label for label, text in enumerate(topics)}
        labels = np.array(
            [label_of.get(text, -1) for text in stored.work.posts["text"].to_pylist()], np.int32
        )
        window, vectors = Window(stored.work.posts, terms, []), scale_rows(terms.counts)
        ranking = describe_ranking(window, vectors, rank_topics(window, vectors, Clustering(labels), "posts"))
        marked = ranking.topics.drop_columns(["is_hot", "is_template", "lift"])
        for name, value in (("is_hot", True), ("is_template", False), ("lift", 9.2)):
            marked = marked.append_column(name, pa.repeat(value, len(marked)))
        stored.save(STAGES[-1], replace(ranking, topics=marked), time.perf_counter())


def link(collection):
    """Returns the numbers of the days that were linked."""
    with transaction() as connection:
        return [(day - MONDAY).days for day in link_days(connection, collection)]


def report_of(collection, number, limit=None):
    link(collection)
    with snapshot() as connection:
        return load_report(connection, collection, MONDAY + timedelta(number), limit)
