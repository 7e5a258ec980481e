"""Drawing topics' evidence and searchable words from their posts. No restricted post gives any."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.groups import choose_best, gather_lists, keep_heaviest, list_rows, number_within
from hottopic.posts import COUNTS
from hottopic.report.evidence.surges import HOUR, find_take_offs
from hottopic.report.evidence.tokens import Occurrences, Tokens
from hottopic.report.evidence.words import TopicWords
from hottopic.report.search.site_words import spell_common_words
from hottopic.report.stories.content import FIRST_POSTS, TELLING_POSTS

TALLIES_KEPT = 100  # links, hashtags and accounts of each topic
MAX_COUNT = 10**12  # so that sums stay within a bigint
MAX_HOURS = 25


class Evidence:
    """The evidence of some topics. That of one does not depend on which others are drawn with it.

    Parameters
    ----------
    posts : the topics' posts, with `topic_id`, `post_key`, and `is_open` if they may be quoted.
    starts : when each topic's day began, in seconds of Unix time. The topics go in order of `topic_id`.
    keywords : each topic's.
    """

    def __init__(self, posts: pa.Table, starts: Sequence[int], keywords: Sequence[Sequence[str]]) -> None:
        self.posts = posts = posts.sort_by(
            [(name, "ascending") for name in ("topic_id", "created_at", "post_key")]
        )
        self.topic_ids, self.labels, self.sizes = np.unique(
            posts["topic_id"], return_inverse=True, return_counts=True
        )
        self.starts, self.keywords = np.array(starts), keywords
        is_open = posts["is_open"].to_numpy()
        # A Bluesky post has a handle once it has been checked for labels that forbid showing it.
        is_unchecked = pc.and_(
            pc.equal(posts["platform"].fill_null(""), "bluesky"), posts["handle"].is_null()
        )
        self.may_show = is_open & ~is_unchecked.to_numpy()
        self.is_repost = posts["repost_of"].is_valid().to_numpy()
        self.engagement = sum(posts[name].fill_null(0).to_numpy().clip(0, MAX_COUNT) for name in COUNTS)
        texts = pc.if_else(is_open, posts["text"], "")
        self.tokens, self.words = Tokens(texts), TopicWords(texts.combine_chunks(), self.labels)
        rows = np.arange(len(posts))
        self.members = csr_array((np.ones(len(rows), np.int32), (self.labels, rows)))

    def tabulate(self) -> pa.Table:
        """Return the columns of the table `topic_evidence`, a row per topic."""
        columns = {
            "topic_id": self.topic_ids,
            "posts": self.sizes.astype(np.int32),
            "reposts": np.bincount(self.labels, self.is_repost).astype(np.int32),
            "telling_posts": self._list_keys(self._choose_telling()),
            "words": spell_common_words(self.words.counts, self.words.spellings),
        }
        columns["links"], columns["link_posts"] = self._tally(self.tokens.find_links())
        columns["hashtags"], columns["hashtag_posts"] = self._tally(self.tokens.find_hashtags())
        return pa.table(columns | self._trace_surges() | self._tally_accounts())

    def _tally(self, found: Occurrences) -> tuple[pa.ListArray, pa.ListArray]:
        counts = keep_heaviest(self.members @ found.matrix, TALLIES_KEPT)
        values = found.values.take(counts.indices).cast(pa.string())
        topics = list_rows(counts)
        return self._gather(topics, values), self._gather(topics, pa.array(counts.data.astype(np.int32)))

    def _tally_accounts(self) -> dict[str, pa.ListArray]:
        """Credit each post to its author, and each repost also to the account that it reposts."""
        posts, is_own = self.posts, ~self.is_repost
        none, one = np.zeros(len(posts), np.int64), np.ones(len(posts), np.int64)

        def credit(accounts: pa.ChunkedArray, is_counted: NDArray[np.bool_], **counts: object) -> pa.Table:
            table = pa.table({"topic": self.labels, "account": pc.utf8_ltrim(accounts, "@"), **counts})
            return table.filter(is_counted).drop_null()

        authors, originals = pc.coalesce(posts["handle"], posts["author"]), posts["original_author"]
        credits = pa.concat_tables(
            [
                credit(authors, self.may_show, posts=one, reposts=none, engagement=self.engagement * is_own),
                credit(originals, self.may_show & ~is_own, posts=none, reposts=one, engagement=none),
            ]
        )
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
        seconds = times.cast(pa.int64()).to_numpy() // 10**6 - self.starts[self.labels]
        seconds = seconds[timed].clip(0, MAX_HOURS * HOUR - 1)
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
        typicality = self.words.score_posts(self.keywords)
        copies = np.bincount(self._copy_groups)[self._copy_groups] - 1
        scores = (typicality + 1) * (1 + np.log1p(self.engagement + copies))
        rows = np.flatnonzero(self.may_show & self._is_chosen_copy)
        return rows[choose_best(self.labels[rows], scores[rows], TELLING_POSTS)]

    def _list_keys(self, rows: NDArray[np.intp]) -> pa.ListArray:
        return self._gather(self.labels[rows], self.posts["post_key"].take(rows).combine_chunks())

    def _gather(self, topics: NDArray[np.integer], values: pa.Array) -> pa.ListArray:
        return gather_lists(topics, values, len(self.sizes))
