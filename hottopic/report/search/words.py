"""What counts as a word in search. The index, the command and the site's script must agree on this."""

import re
import unicodedata

# Scripts in which no space ends a word. Their runs are indexed as overlapping pairs of characters (bigrams).
UNSPACED_RANGES = ((0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x9FFF), (0xAC00, 0xD7AF))
UNSPACED = "".join(f"{chr(first)}-{chr(last)}" for first, last in UNSPACED_RANGES)
MAX_WORD_LENGTH = 30
MIN_PREFIX_LETTERS = 4  # a word this long also finds the words that begin with it

_ACCENT = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")


def fold(text: str) -> str:
    """Return the text in lower case, without accents, and with spaces for punctuation."""
    bare = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    kept = (
        each if unicodedata.category(each)[0] in "LNM" else " " for each in bare.lower().replace("ς", "σ")
    )
    return re.sub(" +", " ", "".join(kept))


def split_query(query: str) -> list[tuple[str, bool]]:
    """Return the indexed words that a query asks for, each with whether it is a prefix."""
    wanted = []
    for run, word in re.findall(rf"([{UNSPACED}]+)|([^\s{UNSPACED}]+)", fold(re.sub(r"['’]s\b", "", query))):
        if run:
            wanted += [(run[start : start + 2], len(run) == 1) for start in range(max(len(run) - 1, 1))]
        else:
            stem, is_prefix = find_stem(word)
            wanted.append((stem[:MAX_WORD_LENGTH], is_prefix))
    return list(dict.fromkeys(wanted))


def find_stem(word: str) -> tuple[str, bool]:
    """Return what to look for, so that a plural finds its singular, and whether that is a prefix."""
    is_prefix = len(word) >= MIN_PREFIX_LETTERS and unicodedata.category(word[-1])[0] in "LM"
    return re.sub("['’]?[sS]$", "", word) if len(word) > MIN_PREFIX_LETTERS else word, is_prefix
