"""Finding the words where spaces do not show them.

A segmenter is a module with `find_words(runs, days, language)`, which returns a row of words for each run of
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
from hottopic.preprocess.sequences import WORDS, Days, Sequences

# No sentence runs on for so long without punctuation, and a segmenter may be slow on such a run or refuse it.
LONGEST_RUN = 1000


def segment(written: pa.Array, days: Days, language: Language) -> Sequences:
    """Return a row of words for each written word or run of letters. Function words may be left out."""
    places = np.arange(len(written) + 1, dtype=np.int32)
    if not language.segmenter:
        return Sequences(places, places[:-1], written, days)
    strings = pc.utf8_slice_codeunits(written, 0, LONGEST_RUN)
    is_run = pc.match_substring_regex(written, rf"^[{UNSPACED}\p{{Hangul}}]").to_numpy(False)
    segmenter = import_module(f"{__name__}.{language.segmenter}")
    found = segmenter.find_words(strings.filter(is_run).to_pylist(), days[is_run], language)
    # The runs' rows come first here, and then go back to their places.
    both = Sequences.stack([found, Sequences.from_strings(strings.filter(~is_run))])
    rows = np.argsort(np.argsort(~is_run, kind="stable")).astype(np.int32)
    return Sequences(places, rows, written, days).expand(both).renumber(days)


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
        clipped, days = [run[:LONGEST_RUN] for run in chosen], np.zeros(len(chosen), np.int32)
        rows = import_module(f"{__name__}.{name}").cut(clipped, days, language).to_lists()
        cut.update(zip(chosen, pc.binary_join(rows, pa.scalar(" ", WORDS)).to_pylist(), strict=True))
    return cut
