"""A title for each topic: the sentence from its posts that best says what it is about."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe.headlines import ELLIPSIS, find_headlines, measure_width, shorten
from hottopic.matrices.groups import number_within
from hottopic.window import Window

UNTITLED = "Untitled"
MOST_CONTENDERS = 16
IDEAL_WIDTHS = (40, 70)
MARKED_WORTH = 2
FAULT_WORTH = 0.8

_FAULT = re.compile(
    r"\b(?:i|me|my|you|your|lol|omg|wow|je|j|moi|tu)\b"
    r"|^(?:and|but|so|ok|that|et|mais) |^\w+, |[@#?!？！我你\\]| - "
)


def choose_titles(
    window: Window,
    shortlist: NDArray[np.intp],
    labels: NDArray[np.int32],
    care: NDArray[np.float64],
    words: csr_array,
    keywords: pa.ListArray,
) -> tuple[list[str], list[int | None]]:
    """Return each topic's title and the post that it quotes. With no sentence to quote, keywords serve."""
    quotas = (care * MOST_CONTENDERS).astype(int).clip(min=1)
    contenders = shortlist[number_within(labels[shortlist]) < quotas[labels[shortlist]]]
    contenders = contenders[np.argsort(-care[labels[contenders]], kind="stable")]
    texts = window.posts["text"].take(contenders).fill_null("").to_pylist()
    spelled = pc.utf8_lower(pc.utf8_trim(window.terms.spellings, "#")).to_numpy(False)[words.indices].tolist()
    weights, offsets = words.data.tolist(), words.indptr.tolist()

    scores = [0.0] * len(care)
    titles = [""] * len(care)
    quoted: list[int | None] = [None] * len(care)
    taken: set[str] = set()  # by larger topics, which choose first
    for post, topic, text in zip(contenders.tolist(), labels[contenders].tolist(), texts, strict=True):
        span = slice(offsets[topic], offsets[topic + 1])
        wanted = list(zip(spelled[span], weights[span], strict=True))
        for title, is_marked in find_headlines(text):
            if title in taken:
                continue
            lower = title.lower()
            score = sum([weight for word, weight in wanted if word in lower]) * (
                MARKED_WORTH if is_marked else 1
            )
            # Its form can only lower the score, and is slow to judge.
            if score > scores[topic] and (score := score * _judge_form(title, is_marked)) > scores[topic]:
                taken.discard(titles[topic])
                taken.add(title)
                scores[topic], titles[topic], quoted[topic] = score, title, post
    for topic in np.flatnonzero(np.equal(scores, 0)):
        titles[topic] = shorten(", ".join(keywords[topic].as_py()[:4])) or UNTITLED
    return titles, quoted


def _judge_form(title: str, is_marked: bool) -> float:
    """Return up to 1 for the marks of a headline: a fair length, a whole sentence, a calm voice."""
    if title.isascii() and " " not in title:  # the keywords say more than a lone tag
        return 0
    width, (shortest, longest) = measure_width(title), IDEAL_WIDTHS
    if is_marked:
        shortest //= 3
    faults = (
        len(_FAULT.findall(title.lower())) + title.endswith(ELLIPSIS) + title[0].islower() + title.isupper()
    )
    return float(min(1, (width / shortest) ** 0.5, (longest / width) ** 0.7) * FAULT_WORTH**faults)
