"""One stem for the forms of a word."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from Stemmer import Stemmer

from hottopic.preprocess.languages import Language
from hottopic.preprocess.sequences import Days, map_by_day

SHORTEST_STEM = 3  # letters
LONGEST_PREFIX, LONGEST_SUFFIX = 4, 12


def stem_words(words: list[str], days: Days, language: Language) -> list[str]:
    """Return the stem of each folded word. The words should be all of their days' in that language."""
    for pattern, replacement in language.rewrites.items():
        words = list(map(partial(re.compile(pattern).sub, replacement), words))
    if language.snowball:
        stem = Stemmer(language.snowball, 0).stemWord  # no cache, since each word is stemmed once
        return [stem(word) if len(word) > SHORTEST_STEM else word for word in words]
    if language.prefixes:
        prefix = re.compile(f"^(?:{language.prefixes})(?=..)")
        words = [prefix.sub("", word) for word in words]
    if language.possible_prefixes or language.possible_suffixes:
        words = map_by_day(partial(_remove_shared_affixes, language=language), words, days)
    if language.suffixes:
        suffix = re.compile(f"(?<=.{{{SHORTEST_STEM}}})(?:{language.suffixes})$")
        words = [suffix.sub("", word) for word in words]
    return words


def _remove_shared_affixes(words: list[str], language: Language) -> list[str]:
    """Give each word the possible stem that most of the words share, and of equals the longest.

    "depremden" loses its ending beside "deprem" or "depremler". "ankara" keeps what only looks like one.
    """
    is_prefix = cache(re.compile(language.possible_prefixes).fullmatch)
    is_suffix = cache(re.compile(language.possible_suffixes).fullmatch)

    def list_stems(word: str) -> Iterator[str]:
        starts = [0, *(size for size in range(1, LONGEST_PREFIX + 1) if is_prefix(word[:size]))]
        cuts = [0, *(size for size in range(1, min(LONGEST_SUFFIX, len(word))) if is_suffix(word[-size:]))]
        for start in starts:
            for cut in cuts:
                if start + cut == 0 or len(word) - start - cut >= SHORTEST_STEM:
                    yield (stem := word[start : len(word) - cut])
                    if cut and len(stem) > SHORTEST_STEM and stem[-1] in language.stem_ends:
                        yield stem[:-1] + language.stem_ends[stem[-1]]

    stems = {word: list(list_stems(word)) for word in dict.fromkeys(words)}
    forms = Counter(stem for possible in stems.values() for stem in possible)
    return [max(stems[word], key=lambda stem: (forms[stem], len(stem))) for word in words]
