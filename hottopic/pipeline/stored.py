"""The stored runner: the stages on one day, with PostgreSQL between them, skipping those that are done."""

import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from functools import cached_property, partial
from itertools import dropwhile
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic import TypeAdapter
from sqlalchemy import Connection

from hottopic import __version__
from hottopic.authors import Authors
from hottopic.cluster import find_method
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.meaning.embedding import Embed, embed_posts
from hottopic.pipeline.stage import Input, Stage, Work
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored_products import KEEPERS, Keeper
from hottopic.preprocess.terms import TermCounts, Terms
from hottopic.rank.ranking import Ranking
from hottopic.store.analyses.days import find_first_open_day
from hottopic.store.analyses.steps import Analysis, DayRecord
from hottopic.store.analyses.term_counts import list_history, load_history
from hottopic.store.collections import Collection
from hottopic.store.embeddings.vectors import StoredVectors
from hottopic.store.posts.loading import load_posts
from hottopic.store.publishing.staleness import mark_pages_stale

OPTIONS = TypeAdapter(Options)

logger = logging.getLogger(__name__)
# A day's stages mostly run in one process. So each leaves its work for the next, under the stored state that
# the work is true of. A worker that finds none loads what it needs.
_unfinished_work: dict[tuple[object, ...], Work] = {}


class Made(NamedTuple):
    """What one stage made."""

    size: int  # how many terms, vectors, clusters or topics
    seconds: float


@dataclass(frozen=True)
class DayResult:
    day: date
    posts: int = 0
    made: dict[str, Made] = field(default_factory=dict)  # by stage; empty if all were done before
    hot: int = 0  # topics, if the day was ranked
    error: Exception | None = None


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
        ranked_with = None if is_backfill else self.record.read_ranked_settings()
        if ranked_with and day < find_first_open_day(connection, collection):
            self.settings = ranked_with
        self.options = OPTIONS.validate_python(self.settings)
        self.method = find_method(options.method)
        self.history = list_history(connection, collection, day)
        self.steps = self.record.read_steps()
        self.made: dict[str, Made] = {}
        self._hot_topics = 0

    def run_through(self, last: Stage) -> dict[str, Made]:
        """Run the stages up to `last` that are not done. Returns what each of them made.

        The earlier ones are normally done, unless posts have arrived since.
        """
        outdated = list(dropwhile(self.is_done, STAGES[: STAGES.index(last) + 1]))
        if not outdated:
            return self.made
        left = _unfinished_work.pop(self._state, None)
        _unfinished_work.clear()
        if left and outdated[0] is not STAGES[0]:
            self.work = self._take_over(left)
        for stage in outdated:
            logger.debug("%s: %s %s posts", self.day, stage.name, f"{self.versions.posts:,}")
            if not stage.is_shared:
                self.method.check(self.versions.posts, self.options)
            start = time.perf_counter()
            stage.run(self.work, self.options)
            self.save(stage, self.work[stage.product], start)
        if last is STAGES[-1]:
            logger.info("%s: ranked %s posts", self.day, f"{self.versions.posts:,}")
            # The work refers back to this object, and would keep its memory until a garbage collection.
            del self.work
        else:
            _unfinished_work[self._state] = self.work
        return self.made

    def is_done(self, stage: Stage) -> bool:
        step = self.steps.get(stage.name)
        return step is not None and step.fingerprint == self.fingerprints[stage.name]

    def adopt_terms(self, posts: pa.Table, terms: Terms, start: float) -> None:
        """Store terms that were extracted elsewhere from the day's present posts, with its options."""
        self.work = self._begin_work(posts, {STAGES[0].product: terms})
        self.save(STAGES[0], terms, start)

    @property
    def result(self) -> DayResult:
        return DayResult(self.day, self.versions.posts, self.made, self._hot_topics)

    def save(self, stage: Stage, product: Any, start: float) -> None:
        """Store the product of a stage that began at `start`, by `time.perf_counter`."""
        keeper = KEEPERS.get(stage.product, Keeper())
        rows = keeper.save(self, product)
        output = None if rows is None else rows.append_column("post_key", self.keys)
        # Later products were made from the old one. Their fingerprints can still match, as when a new release
        # preprocesses a day that was closed under the old release.
        replaced = [each.name for each in STAGES[STAGES.index(stage) :]]
        if self.steps.keys() & replaced:
            self.record.drop_steps(replaced, of_every_method=stage.is_shared)
            self.steps = {name: step for name, step in self.steps.items() if name not in replaced}
        seconds = time.perf_counter() - start
        self.steps[stage.name] = self.record.add_step(
            stage.name, stage.is_shared, self.fingerprints[stage.name], seconds, output
        )
        if stage is STAGES[-1]:
            self._mark_ranked(product)
        self.made[stage.name] = Made(keeper.count(product), time.perf_counter() - start)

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
        return self._begin_work(load_posts(self.connection, self.collection, self.day), {})

    @cached_property
    def keys(self) -> pa.Array:
        return self.work.posts["post_key"].combine_chunks()

    @cached_property
    def analysis(self) -> Analysis:
        return self.record.open_analysis(self.settings)

    def _mark_ranked(self, ranking: Ranking) -> None:
        of_history = sum(earlier.posts_version for earlier in self.history)
        data_version = self.versions.counts_version + self.versions.posts_version + of_history
        self.record.mark_ranked(self.settings, data_version, Authors(self.work.posts["author"]).total)
        mark_pages_stale(self.connection, self.collection, self.day, self.day)
        self._hot_topics = ranking.topics["is_hot"].combine_chunks().true_count

    @property
    def _state(self) -> tuple[object, ...]:
        """All that the work so far was made from, in a form that changes whenever any of it is written."""
        day = self.connection.engine, self.collection.collection_id, self.day, self.versions.row_version
        return *day, self.options.method, tuple(self.history), frozenset(self.steps.items())

    @property
    def _embed(self) -> Embed:
        return partial(embed_posts, StoredVectors(self.connection, self.collection, self.day))

    def _begin_work(self, posts: pa.Table, products: Mapping[str, Any]) -> Work:
        return Work(posts, self._load_history, self.method, _OnDemand(self._load, products), self._embed)

    def _take_over(self, work: Work) -> Work:
        """Have the work of an earlier transaction read through this one."""
        work.products = _OnDemand(self._load, work.products)
        work.load_history, work.embed = self._load_history, self._embed
        return work

    def _load_history(self) -> list[TermCounts]:
        return load_history(self.connection, self.collection, self.history)

    def _load(self, product: str) -> Any:
        stage = next(stage for stage in STAGES if stage.product == product)
        if load := KEEPERS.get(product, Keeper()).load:
            return load(self, self.record.load_output(stage.name))
        stage.run(self.work, self.options)
        return self.work[product]


class _OnDemand(dict[str, Any]):
    """Products by name, each loaded when a stage first asks for it."""

    def __init__(self, load: Callable[[str], Any], made: Mapping[str, Any]) -> None:
        super().__init__(made)
        self.load = load

    def __missing__(self, product: str) -> Any:
        self[product] = self.load(product)
        return self[product]
