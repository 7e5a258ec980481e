"""One day's analysis in the database: what each step reads, what it leaves, and whether it is done."""

import json
from dataclasses import asdict
from datetime import date, timedelta
from functools import cached_property

import pyarrow as pa
from pydantic import TypeAdapter
from scipy.sparse import csr_array
from sqlalchemy import Connection

from hottopic import __version__
from hottopic.cluster import find_method
from hottopic.cluster.method import Clustering
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.fingerprint import fingerprint
from hottopic.preprocess.terms import Terms
from hottopic.rank.ranking import Ranking
from hottopic.store.analyses import features, rankings
from hottopic.store.analyses.days import OF_DAY, find_first_open_day
from hottopic.store.bulk import pack, unpack
from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky, query
from hottopic.store.posts.saving import load_posts
from hottopic.window import HISTORY_DAYS, Window

OF_STEP = f"{OF_DAY} and step = :step and method = :method"

# The steps of a day mostly run in one process, and loading its posts is the slowest read.
last_posts: dict[tuple[object, ...], pa.Table] = {}


class StoredDay:
    """A day, locked until the transaction ends, so that its posts stand still and no work is done twice.

    A closed day keeps the settings that it was ranked with, unless this is a backfill.
    """

    def __init__(
        self, connection: Connection, collection: Collection, day: date, options: Options, is_backfill: bool
    ) -> None:
        self.connection, self.collection, self.day = connection, collection, day
        self.of_day = {"collection_id": collection.collection_id, "day": day}
        locked = f"select xmin::text as written_by, * from days where {OF_DAY} for no key update"
        versions = query(connection, locked, **self.of_day).one_or_none()
        if versions is None or versions.is_pruned:
            raise HottopicError(f"{collection.name!r} has no posts on {day}, or they were pruned.")
        self.versions = versions
        self.settings = asdict(options) | {"release": __version__}
        if not is_backfill and day < find_first_open_day(connection, collection):
            published = f"""select settings from analyses
                            where {OF_DAY} and method = :method and ranked_at is not null"""
            kept = query(connection, published, method=options.method, **self.of_day).scalar()
            self.settings = kept or self.settings
        self.options = TypeAdapter(Options).validate_python(self.settings)
        self.method = find_method(options.method)
        self.earlier = query(
            connection,
            """select day, fingerprint, posts_version from day_terms
               where collection_id = :collection_id and day >= :first and day < :day order by day""",
            first=day - timedelta(HISTORY_DAYS),
            **self.of_day,
        ).all()

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """What each step depends on, and nothing else."""
        options, method = self.options, self.method
        history = [(row.day, row.fingerprint) for row in self.earlier]
        counts = self.versions.counts_version
        words = (options.stop_words, options.muted_words, options.muted_authors)
        tuning = (options.topics, options.seed, options.granularity, options.parameters)
        terms = fingerprint(self.settings["release"], self.versions.posts_version, words)
        vectors = fingerprint(terms, method.reads_history and history)
        clusters = fingerprint(vectors, tuning, method.reads_engagement and counts)
        ranking = fingerprint(clusters, history, counts)
        return {"preprocess": terms, "vectorize": vectors, "cluster": clusters, "rank": ranking}

    def name_step(self, step: str) -> dict[str, object]:
        return {"step": step, "method": "" if step == "preprocess" else self.options.method, **self.of_day}

    def is_done(self, step: str) -> bool:
        done = query(
            self.connection, f"select fingerprint from steps where {OF_STEP}", **self.name_step(step)
        )
        return done.scalar() == self.fingerprints[step]

    def mark_done(self, step: str, output: pa.Table | None, seconds: float) -> None:
        query(
            self.connection,
            """insert into steps
               values (:collection_id, :day, :method, :step, :fingerprint, :seconds, :output)
               on conflict (collection_id, day, method, step) do update set
                   fingerprint = excluded.fingerprint, seconds = excluded.seconds,
                   output = excluded.output""",
            fingerprint=self.fingerprints[step],
            seconds=seconds,
            output=None if output is None else pack(output.append_column("post_key", self.keys)),
            **self.name_step(step),
        )

    def load_output(self, step: str) -> pa.Table:
        [(packed,)] = fetch_bulky(
            self.connection, f"select output from steps where {OF_STEP}", **self.name_step(step)
        )
        return unpack(packed)

    @cached_property
    def posts(self) -> pa.Table:
        # Every change to a day's posts rewrites its row, so the row's transaction id dates them.
        state = self.connection.engine, self.collection.collection_id, self.day, self.versions.written_by
        if (posts := last_posts.get(state)) is None:
            last_posts.clear()
            posts = last_posts[state] = load_posts(self.connection, self.collection, self.day)
        return posts

    @cached_property
    def keys(self) -> pa.Array:
        return self.posts["post_key"].combine_chunks()

    @cached_property
    def analysis_id(self) -> int:
        return query(
            self.connection,
            """insert into analyses (collection_id, day, method, settings, version)
               values (:collection_id, :day, :method, :settings, :version)
               on conflict (day, collection_id, method) do update set method = excluded.method
               returning analysis_id""",
            method=self.options.method,
            settings=json.dumps(self.settings),
            version=__version__,
            **self.of_day,
        ).scalar_one()

    def load_day(self) -> Window:
        terms = features.load_terms(
            self.connection, self.collection, self.day, self.load_output("preprocess")
        )
        history = features.load_history(self.connection, self.collection, [row.day for row in self.earlier])
        return Window(self.posts, terms, history)

    def load_vectors(self, day: Window) -> csr_array:
        return features.restore_matrix(self.load_output("vectorize"), len(day.terms.vocabulary))

    def load_clustering(self) -> Clustering:
        return features.restore_clustering(self.load_output("cluster"))

    def save_terms(self, terms: Terms) -> pa.Table:
        made_from = self.fingerprints["preprocess"], self.versions.posts_version
        features.save_term_counts(self.connection, self.collection, self.day, terms, *made_from)
        return features.tabulate_matrix(terms.counts)

    def save_vectors(self, day: Window, vectors: csr_array) -> pa.Table:
        rankings.replace_vectors(self.connection, self.analysis_id, self.keys, vectors, day.terms.vocabulary)
        return features.tabulate_matrix(vectors)

    def save_clustering(self, clustering: Clustering) -> pa.Table:
        rankings.replace_densities(self.connection, self.analysis_id, self.keys, clustering)
        return features.tabulate_clustering(clustering)

    def save_ranking(self, ranking: Ranking) -> None:
        rankings.replace_ranking(self.connection, self.analysis_id, self.keys, ranking)

    def mark_ranked(self) -> None:
        versions = (self.versions, *self.earlier)
        query(
            self.connection,
            f"""update analyses set settings = :settings, version = :version, data_version = :data_version,
                    ranked_at = now(), linked_at = null, published_at = null,
                    timings = (select jsonb_object_agg(step, seconds) from steps
                               where {OF_DAY} and method in ('', :method))
                where analysis_id = :analysis_id""",
            analysis_id=self.analysis_id,
            settings=json.dumps(self.settings),
            version=__version__,
            data_version=self.versions.counts_version + sum(row.posts_version for row in versions),
            method=self.options.method,
            **self.of_day,
        )
