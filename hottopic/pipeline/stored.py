"""The stored runner: the stages on one day, with PostgreSQL between them, skipping those that are done."""

import logging
import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from functools import cached_property, partial
from typing import Any

import pyarrow as pa
from pydantic import TypeAdapter
from sqlalchemy import Connection

from hottopic import __version__
from hottopic.authors import Authors
from hottopic.cluster import find_method
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.meaning.embedding import embed_posts
from hottopic.pipeline.stage import Input, Stage, Work
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored_products import KEEPERS, Keeper
from hottopic.store.analyses.days import find_first_open_day
from hottopic.store.analyses.steps import DayRecord
from hottopic.store.analyses.term_counts import list_history, load_history
from hottopic.store.collections import Collection
from hottopic.store.embeddings.vectors import StoredVectors
from hottopic.store.posts.loading import load_posts
from hottopic.store.publishing.staleness import mark_pages_stale

OPTIONS = TypeAdapter(Options)

logger = logging.getLogger(__name__)
# The stages of a day mostly run in one process, and loading its posts is the slowest read.
_last_posts: dict[tuple[object, ...], pa.Table] = {}


class StoredDay:
    """A day, locked until the transaction ends, so that its posts stand still and no work is done twice.

    A closed day keeps the settings that it was ranked with, unless this is a backfill.
    """

    def __init__(
        self, connection: Connection, collection: Collection, day: date, options: Options, is_backfill: bool
    ) -> None:
        self.connection, self.collection, self.day = connection, collection, day
        self.record = DayRecord(connection, collection, day, options.method)
        versions = self.record.lock()
        if versions is None or versions.is_pruned:
            raise HottopicError(f"{collection.name!r} has no posts on {day}, or they were pruned.")
        self.versions = versions

        self.settings = asdict(options) | {"release": __version__}
        if not is_backfill and day < find_first_open_day(connection, collection):
            self.settings = self.record.read_ranked_settings() or self.settings
        self.options = OPTIONS.validate_python(self.settings)
        self.method = find_method(options.method)
        self.history = list_history(connection, collection, day)

    def run_through(self, last: Stage) -> bool:
        """Run the stages up to `last` that are not done. Returns whether there were any.

        The earlier ones are normally done, unless posts have arrived since.
        """
        wanted = STAGES[: STAGES.index(last) + 1]
        done = self.record.read_fingerprints()
        outdated = [stage for stage in wanted if done.get(stage.name) != self.fingerprints[stage.name]]
        for stage in wanted[wanted.index(outdated[0]) :] if outdated else ():
            self._run(stage)
        return bool(outdated)

    def _run(self, stage: Stage) -> None:
        logger.debug("%s: %s %s posts", self.day, stage.name, f"{self.versions.posts:,}")
        if not stage.is_shared:
            self.method.check(self.versions.posts, self.options)
        start = time.perf_counter()
        stage.run(self.work, self.options)
        self.save(stage, self.work[stage.product], start)
        if stage is STAGES[-1]:
            logger.info("%s: ranked %s posts", self.day, f"{self.versions.posts:,}")

    def save(self, stage: Stage, product: object, start: float) -> None:
        """Store the product of a stage that began at `start`, by `time.perf_counter`."""
        rows = KEEPERS.get(stage.product, Keeper()).save(self, product)
        output = None if rows is None else rows.append_column("post_key", self.keys)
        # Later products were made from the old one. Their fingerprints can still match, as when a new release
        # preprocesses a day that was closed under the old release.
        later = [each.name for each in STAGES[STAGES.index(stage) + 1 :]]
        self.record.drop_steps(later, of_every_method=stage.is_shared)
        seconds = time.perf_counter() - start
        self.record.save_step(stage.name, stage.is_shared, self.fingerprints[stage.name], seconds, output)
        if not later:
            data_version = self.versions.counts_version + sum(
                row.posts_version for row in (self.versions, *self.history)
            )
            self.record.mark_ranked(self.settings, data_version, Authors(self.work.posts["author"]).total)
            mark_pages_stale(self.connection, self.collection, self.day, self.day)

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        versions: dict[Input, object] = {
            "history": [(row.day, row.fingerprint) for row in self.history],
            "counts": self.versions.counts_version,
        }
        fingerprints: dict[str, str] = {}
        earlier: object = self.settings["release"], self.versions.posts_version
        for stage in STAGES:
            earlier = fingerprints[stage.name] = stage.take_fingerprint(
                earlier, self.options, self.method, versions
            )
        return fingerprints

    @cached_property
    def work(self) -> Work:
        # Every change to a day's posts rewrites its row, so the row's transaction id dates them.
        state = self.connection.engine, self.collection.collection_id, self.day, self.versions.written_by
        if (posts := _last_posts.get(state)) is None:
            _last_posts.clear()
            posts = _last_posts[state] = load_posts(self.connection, self.collection, self.day)
        days = [row.day for row in self.history]
        return Work(
            posts,
            lambda: load_history(self.connection, self.collection, days),
            self.method,
            _OnDemand(self._load),
            partial(embed_posts, StoredVectors(self.connection, self.collection, self.day)),
        )

    @cached_property
    def keys(self) -> pa.Array:
        return self.work.posts["post_key"].combine_chunks()

    @cached_property
    def analysis_id(self) -> int:
        return self.record.open_analysis(self.settings)

    def _load(self, product: str) -> Any:
        stage = next(stage for stage in STAGES if stage.product == product)
        return KEEPERS.get(product, Keeper()).load(self, self.record.load_output(stage.name))


class _OnDemand(dict[str, Any]):
    """Products by name, each loaded when a stage first asks for it."""

    def __init__(self, load: Callable[[str], Any]) -> None:
        self.load = load

    def __missing__(self, product: str) -> Any:
        self[product] = self.load(product)
        return self[product]
