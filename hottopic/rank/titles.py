"""A title for each topic: the sentence from its posts that best says what it is about."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.day import Day
from hottopic.rank.groups import number_within
from hottopic.rank.headlines import ELLIPSIS, list_headlines, measure_width, shorten

UNTITLED = "Untitled"
LARGE_TOPICS = 100  # these are read by people, so more of their posts compete
MOST_CONTENDERS = 16
IDEAL_WIDTH = 70
MARKED_WORTH = 2

_CHATTY = re.compile(
    r"(?i)\b(?:i|me|my|you|your|lol|omg|je|j|moi|tu)\b|^(?:and|but|et|mais) |[@#?!？！我你\\]| - "
)


def choose_titles(
    day: Day, shortlist: NDArray[np.intp], labels: NDArray[np.int32], words: csr_array, keywords: pa.ListArray
) -> tuple[list[str], list[int | None]]:
    """Return each topic's title and the post that it quotes. With no sentence to quote, keywords serve."""
    sizes = np.bincount(labels[labels >= 0])
    quotas = np.ones(len(sizes), int)
    large = np.argsort(-sizes, kind="stable")[:LARGE_TOPICS]
    quotas[large] = (sizes[large] // 2).clip(3, MOST_CONTENDERS)
    contenders = shortlist[number_within(labels[shortlist]) < quotas[labels[shortlist]]]
    texts = day.posts["text"].take(contenders).fill_null("").to_pylist()
    stems = pc.utf8_lower(pc.utf8_trim(day.terms.spellings.take(words.indices), "#")).to_pylist()
    weights, offsets = words.data.tolist(), words.indptr.tolist()

    scores = [0.0] * len(sizes)
    titles = [""] * len(sizes)
    quoted: list[int | None] = [None] * len(sizes)
    for post, topic, text in zip(contenders.tolist(), labels[contenders].tolist(), texts, strict=True):
        span = slice(offsets[topic], offsets[topic + 1])
        wanted = list(zip(stems[span], weights[span], strict=True))
        for line, is_marked in list_headlines(text):
            title = shorten(line)
            score = _score(title, wanted) * (MARKED_WORTH if is_marked else 1)
            if score > scores[topic]:
                scores[topic], titles[topic], quoted[topic] = score, title, post
    return [title or list_keywords(keywords[topic].as_py()) for topic, title in enumerate(titles)], quoted


def list_keywords(keywords: list[str]) -> str:
    """Return the title of a topic that quotes no post."""
    return shorten(", ".join(keywords[:4])) or UNTITLED


def _score(title: str, wanted: list[tuple[str, float]]) -> float:
    """Reward the topic's words, and marks of a headline: a fair length, a whole sentence, a calm voice."""
    lower = title.lower()
    score = sum(weight for word, weight in wanted if word in lower)
    width = measure_width(title)
    score *= min(1, width / 40) ** 0.5 * min(1, IDEAL_WIDTH / width) ** 0.7
    faults = len(_CHATTY.findall(title)) + title.endswith(ELLIPSIS) + title[0].islower() + title.isupper()
    return float(score * 0.8**faults)
