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
from hottopic.preprocess.sequences import Days, Sequences, map_by_day

# No sentence runs on for so long without punctuation, and a segmenter may be slow on such a run or refuse it.
LONGEST_RUN = 1000


def segment(written: pa.Array, days: Days, language: Language) -> Sequences:
    """Return a row of words for each written word or run of letters. Function words may be left out."""
    if not language.segmenter:
        places = np.arange(len(written) + 1, dtype=np.int32)
        return Sequences(places, places[:-1], written, days)
    strings = pc.utf8_slice_codeunits(written, 0, LONGEST_RUN).to_pylist()
    is_run = pc.match_substring_regex(written, rf"^[{UNSPACED}\p{{Hangul}}]").to_numpy(False)
    runs = [string for string, chosen in zip(strings, is_run, strict=True) if chosen]
    segmenter = import_module(f"{__name__}.{language.segmenter}")
    found = iter(map_by_day(lambda of_day: segmenter.find_words(of_day, language), runs, days[is_run]))
    rows = [next(found) if chosen else [string] for string, chosen in zip(strings, is_run, strict=True)]
    return Sequences.from_lists(pa.array(rows, pa.list_(written.type))).part_days(days)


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
