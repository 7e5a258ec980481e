"""What a word's class tells of its part in a sentence. The lists are in cues.toml."""

import re
import tomllib
from enum import Flag, auto
from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


class Cue(Flag):
    """Each has a list in cues.toml, under its name in lower case."""

    LINK = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    BEFORE_VERB = auto()
    NEGATION = auto()
    VAGUE = auto()
    VERB = auto()
    VERB_OR_NOUN = auto()
    PAST = auto()
    ADJECTIVE = auto()
    PERSONAL = auto()
    RUDE = auto()
    CONTINUATION = auto()
    UNFINISHED = auto()


def find_cues(words: pa.Array) -> NDArray[np.int32]:
    """Return the value of each word's cues together."""
    listed, values = _tabulate_cues()
    places = pc.index_in(pc.replace_substring(pc.utf8_lower(words), "’", "'"), listed)
    found: NDArray[np.int32] = values.take(places).fill_null(0).to_numpy()
    return found


@cache
def read_cues() -> dict[Cue, frozenset[str]]:
    lists = tomllib.loads((files("hottopic.preprocess") / "cues.toml").read_text(encoding="utf-8"))
    cues = {Cue[name.upper()]: frozenset(words.split()) for name, words in lists.items()}
    verbs, others = cues[Cue.VERB], cues[Cue.VERB_OR_NOUN]
    cues[Cue.VERB] = verbs | {_add_s(verb) for verb in verbs}
    # The forms in -ed and -ing of any verb may also describe a noun, as in "Delayed flight".
    cues[Cue.VERB_OR_NOUN] = frozenset(
        [verb.removesuffix("e") + "ing" for verb in verbs]
        + [form for verb in verbs | others for form in (_add_s(verb), *_add_ed(verb))]
    )
    return cues


def _add_s(verb: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", verb)) + "s"


def _add_ed(verb: str) -> tuple[str, str]:
    """Return both possible spellings, of which the wrong one is no word."""
    stem = re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e")
    return stem + "ed", stem + stem[-1] + "ed"


@cache
def _tabulate_cues() -> tuple[pa.Array, pa.Array]:
    lists = read_cues()
    words = sorted(frozenset().union(*lists.values()))
    values = [sum(cue.value for cue, listed in lists.items() if word in listed) for word in words]
    return pa.array(words), pa.array(values, pa.int32())
