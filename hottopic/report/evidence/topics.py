"""Drawing each topic's evidence and searchable words from its posts. No restricted post gives any."""

from datetime import datetime
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe.restrictions import find_quotable
from hottopic.matrices.groups import choose_best, gather_lists, keep_heaviest, list_rows, number_within
from hottopic.posts import COUNTS
from hottopic.report.evidence.surges import HOUR, find_take_offs
from hottopic.report.evidence.tokens import Occurrences, Tokens
from hottopic.report.stories.content import FIRST_POSTS, TELLING_POSTS

TALLIES_KEPT = 200  # links, hashtags and accounts of each topic
WORD_THRESHOLDS = (1, 3, 10, 30, 100)  # posts
MAX_WORD_BYTES = 900_000  # of one topic; PostgreSQL's tsvector holds a megabyte
MAX_COUNT = 10**12  # so that sums stay within a bigint
MAX_HOURS = 25


class DayEvidence:
    """The evidence of one day's topics."""

    def __init__(self, posts: pa.Table, start: datetime) -> None:
        """`posts` comes from `load_members`, with at least one in a topic. The day begins at `start`."""
        # Posts in no topic come along only if restricted, since they bar the posts that repeat them.
        is_quotable = find_quotable(posts, np.arange(len(posts)))
        posts = posts.append_column("is_open", pa.array(is_quotable)).filter(pc.field("topic_id").is_valid())
        self.posts = posts = posts.sort_by(
            [(name, "ascending") for name in ("topic_id", "created_at", "post_key")]
        )
        self.topic_ids, self.labels, self.sizes = np.unique(
            posts["topic_id"], return_inverse=True, return_counts=True
        )
        self.start = start
        self.is_open = posts["is_open"].to_numpy()
        # A Bluesky post has a handle once it has been checked for labels that forbid showing it.
        is_unchecked = pc.and_(
            pc.equal(posts["platform"].fill_null(""), "bluesky"), posts["handle"].is_null()
        )
        self.may_show = self.is_open & ~is_unchecked.to_numpy()
        self.is_repost = posts["repost_of"].is_valid().to_numpy()
        self.engagement = sum(posts[name].fill_null(0).to_numpy().clip(0, MAX_COUNT) for name in COUNTS)
        self.tokens = Tokens(pc.if_else(self.is_open, posts["text"], ""))
        rows = np.arange(len(posts))
        self.members = csr_array((np.ones(len(rows), np.int32), (self.labels, rows)))

    def tabulate(self) -> pa.Table:
        """Return the columns of the table `topic_evidence`, a row per topic."""
        columns = {
            "topic_id": self.topic_ids,
            "posts": self.sizes.astype(np.int32),
            "reposts": np.bincount(self.labels, self.is_repost).astype(np.int32),
            "telling_posts": self._list_keys(self._choose_telling()),
        }
        columns["links"], columns["link_posts"] = self._tally(self.tokens.find_links())
        columns["hashtags"], columns["hashtag_posts"] = self._tally(self.tokens.find_hashtags())
        return pa.table(columns | self._trace_surges() | self._tally_accounts())

    def tabulate_words(self) -> pa.Table:
        """Return the columns of the table `topic_post_words`."""
        counts, words = self._word_counts, self._words.values
        order = choose_best(list_rows(counts), counts.data, counts.shape[1])
        topics, columns, posts = list_rows(counts), counts.indices[order], counts.data[order]
        lengths = pc.binary_length(words).to_numpy()[columns] + 4
        used = np.append(0, lengths.cumsum())
        fits = used[1:] - used[counts.indptr[topics]] <= MAX_WORD_BYTES
        tables = []
        for threshold in WORD_THRESHOLDS:
            kept = fits & (posts >= threshold)
            joined = pc.binary_join(
                self._gather(topics[kept], words.take(columns[kept]).cast(pa.string())), " "
            )
            table = pa.table(
                {
                    "topic_id": self.topic_ids,
                    "min_posts": np.full(len(joined), threshold, np.int32),
                    "words": joined,
                }
            )
            tables.append(table.filter(pc.field("words") != ""))
        return pa.concat_tables(tables)

    @cached_property
    def _words(self) -> Occurrences:
        return self.tokens.find_words()

    @cached_property
    def _word_counts(self) -> csr_array:
        counts = self.members @ self._words.matrix
        counts.sort_indices()
        return counts

    def _tally(self, found: Occurrences) -> tuple[pa.ListArray, pa.ListArray]:
        counts = keep_heaviest(self.members @ found.matrix, TALLIES_KEPT)
        values = found.values.take(counts.indices).cast(pa.string())
        return self._gather(list_rows(counts), values), self._gather(
            list_rows(counts), pa.array(counts.data.astype(np.int32))
        )

    def _tally_accounts(self) -> dict[str, pa.ListArray]:
        """Credit each post to its author, and each repost also to the account that it reposts."""
        posts, is_own = self.posts, ~self.is_repost
        none, one = np.zeros(len(posts), np.int64), np.ones(len(posts), np.int64)
        credits = pa.concat_tables(
            pa.table({"topic": self.labels, "account": pc.utf8_ltrim(account, "@"), **counts}).filter(
                is_counted & self.may_show
            )
            for account, is_counted, counts in (
                (
                    pc.coalesce(posts["handle"], posts["author"]),
                    True,
                    {"posts": one, "reposts": none, "engagement": self.engagement * is_own},
                ),
                (
                    posts["original_author"],
                    self.is_repost,
                    {"posts": none, "reposts": one, "engagement": none},
                ),
            )
        ).drop_null()
        names = ("posts", "reposts", "engagement")
        sums = credits.group_by(["topic", "account"], use_threads=False).aggregate(
            [(name, "sum") for name in names]
        )
        reach = sum(sums[f"{name}_sum"].to_numpy() for name in names)
        best = sums.take(choose_best(sums["topic"].to_numpy(), np.asarray(reach, np.float32), TALLIES_KEPT))
        columns = {
            "accounts": best["account"],
            "account_posts": best["posts_sum"].cast(pa.int32()),
            "account_reposts": best["reposts_sum"].cast(pa.int32()),
            "account_engagement": best["engagement_sum"],
        }
        return {
            name: self._gather(best["topic"].to_numpy(), column.combine_chunks())
            for name, column in columns.items()
        }

    def _trace_surges(self) -> dict[str, pa.Array]:
        timed = np.flatnonzero(~self.posts["is_date_only"].to_numpy())
        times = self.posts["created_at"].combine_chunks()
        seconds = (times.cast(pa.int64()).to_numpy()[timed] // 10**6 - int(self.start.timestamp())).clip(
            0, MAX_HOURS * HOUR - 1
        )
        first = np.full(len(self.sizes), len(self.posts))
        starts = timed[find_take_offs(self.labels[timed], seconds)]
        first[self.labels[starts]] = starts
        after = timed[
            (timed >= first[self.labels[timed]]) & self.may_show[timed] & self._is_chosen_copy[timed]
        ]
        by_hour = np.bincount(
            self.labels[timed] * MAX_HOURS + seconds // HOUR, minlength=len(self.sizes) * MAX_HOURS
        )
        return {
            "took_off_at": times.take(pa.array(first, mask=first == len(self.posts))),
            "first_posts": self._list_keys(after[number_within(self.labels[after]) < FIRST_POSTS]),
            "posts_by_hour": self._gather(
                np.arange(len(by_hour)) // MAX_HOURS, pa.array(by_hour, pa.int32())
            ),
        }

    @cached_property
    def _copy_groups(self) -> NDArray[np.intp]:
        return np.unique(self.tokens.fingerprint_posts() + self.labels, return_inverse=True)[1]

    @cached_property
    def _is_chosen_copy(self) -> NDArray[np.bool_]:
        """Of posts with the same text one is shown: an original before a repost, and then the earliest."""
        preference = self.may_show * np.where(self.is_repost, 1.0, 2.0)
        is_chosen = np.zeros(len(self.posts), bool)
        is_chosen[choose_best(self._copy_groups, preference, 1)] = True
        return is_chosen

    def _choose_telling(self) -> NDArray[np.intp]:
        """Return each topic's posts that best combine its own words with attention, the best first."""
        counts, has_word = self._word_counts, self._words.matrix
        rarity = np.log(
            (len(self.posts) + 1) / np.bincount(has_word.indices, minlength=has_word.shape[1]).clip(min=1)
        )
        post_of = list_rows(has_word)
        # Each word of a post counts by the topic's other posts that have it, and by its rarity (IDF).
        shared = counts[self.labels[post_of], has_word.indices] - 1 if has_word.nnz else np.zeros(0)
        overlap = np.bincount(post_of, shared * rarity[has_word.indices], len(self.posts))
        typicality = overlap / np.sqrt(np.diff(has_word.indptr) + 1)
        copies = np.bincount(self._copy_groups)[self._copy_groups] - 1
        scores = (typicality + 1) * (1 + np.log1p(self.engagement + copies))
        rows = np.flatnonzero(self.may_show & self._is_chosen_copy)
        return rows[choose_best(self.labels[rows], scores[rows], TELLING_POSTS)]

    def _list_keys(self, rows: NDArray[np.intp]) -> pa.ListArray:
        return self._gather(self.labels[rows], self.posts["post_key"].take(rows).combine_chunks())

    def _gather(self, topics: NDArray[np.integer], values: pa.Array) -> pa.ListArray:
        return gather_lists(topics, values, len(self.sizes))
