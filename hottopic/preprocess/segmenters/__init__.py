"""Finding the words where spaces do not show them.

A segmenter is a module with `find_words(runs, language)`, which returns a list of words for each run of
letters. It is imported, with its dictionary, only when a post is in a language that names it.
"""

import re
from collections import defaultdict
from importlib import import_module

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.preprocess.cleaning import UNSPACED
from hottopic.preprocess.languages import Language, read_languages
from hottopic.preprocess.sequences import Sequences

# No sentence runs on for so long without punctuation, and a segmenter may be slow on such a run or refuse it.
LONGEST_RUN = 1000


def segment(written: pa.Array, language: Language) -> Sequences:
    """Return a row of words for each written word or run of letters. Function words may be left out."""
    if not language.segmenter:
        return Sequences(
            np.arange(len(written) + 1, dtype=np.int32), np.arange(len(written), dtype=np.int32), written
        )
    strings = pc.utf8_slice_codeunits(written, 0, LONGEST_RUN).to_pylist()
    is_run = pc.match_substring_regex(written, rf"^[{UNSPACED}\p{{Hangul}}]").to_pylist()
    runs = [string for string, chosen in zip(strings, is_run, strict=True) if chosen]
    found = iter(import_module(f"{__name__}.{language.segmenter}").find_words(runs, language))
    rows = [next(found) if chosen else [string] for string, chosen in zip(strings, is_run, strict=True)]
    return Sequences.from_lists(pa.array(rows, pa.list_(written.type)))


def cut_runs(runs: list[str]) -> dict[str, str]:
    """Return each run of Chinese, Japanese or Thai with spaces between its words, leaving nothing out."""
    by_segmenter = defaultdict(list)
    for run in dict.fromkeys(runs):
        by_segmenter[
            "japanese" if re.search("[ぁ-ヿ]", run) else "chinese" if run >= "\u2e80" else "icu"
        ].append(run)
    cut: dict[str, str] = {}
    for name, chosen in by_segmenter.items():
        language = next(
            each for each in read_languages("han") + read_languages("thai") if each.segmenter == name
        )
        rows = import_module(f"{__name__}.{name}").cut([run[:LONGEST_RUN] for run in chosen], language)
        cut.update(zip(chosen, map(" ".join, rows), strict=True))
    return cut
