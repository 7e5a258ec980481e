"""Chinese words, by jieba's dictionary and the day's own names."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import rjieba

from hottopic.matrices.threads import map_in_threads
from hottopic.preprocess.languages import Language
from hottopic.preprocess.segmenters.joining import Pair, find_neighbouring, join_chains, join_pieces
from hottopic.preprocess.sequences import ROWS_PER_BATCH, WORDS, Days, Sequences, list_places

SHORTEST_NAME, LONGEST_NAME = 3, 5  # characters
# Shares of a piece's uses in which it has a certain neighbour.
ALWAYS, MOSTLY, SOMETIMES = 0.9, 0.5, 0.05
RARE_WORD = 20  # its count in the dictionary: 热巴 has 4, and 疫苗 (vaccine) has 373


def cut(runs: list[str], days: Days, language: Language) -> Sequences:
    """Return the words of each run, in the characters in which they were written."""
    simplified = language.fold(runs)  # the dictionary has only Simplified characters
    # What the dictionary lacks comes back as single characters. The day's other posts show which of these
    # form a name. Only the rest are left to jieba's statistical model, which often takes in a neighbour.
    pieces = _cut_by_jieba(simplified, is_guessing=False).part_days(days)
    for is_one_word in (_begins_name, _ends_name):
        pieces = join_pieces(pieces, is_one_word, language.function_words, LONGEST_NAME)
    joints = find_neighbouring(pieces, pc.utf8_length(pieces.words).to_numpy() == 1)
    pieces = join_chains(pieces, joints, cut=lambda left: _cut_by_jieba(left.to_pylist(), is_guessing=True))
    return _restore_characters(_free_names(pieces), runs, simplified, days)


def find_words(runs: list[str], days: Days, language: Language) -> Sequences:
    """Return the words of each run, with a short name written out: 热巴 as 迪丽热巴."""
    words = cut(runs, days, language)
    times = _count_by_day(words)
    full_names = {
        (day, piece): word
        for day, word in times
        if len(word) > 2 and not rjieba.has_word(word)
        for piece in rjieba.cut(word, False)
        if len(piece) > 1 and 0 < times.get((day, piece), 0) <= times[day, word] and _is_rare(piece)
    }
    # A stray kana in a Chinese post is an ornament.
    rows = (
        [] if "ぁ" <= word < "\u3100" else [full_names.get((day, word), word)]
        for day, word in _list_words(words)
    )
    return words.expand(Sequences.from_rows(rows).part_days(words.days))


def _cut_by_jieba(runs: list[str], is_guessing: bool) -> Sequences:
    """Cut many runs in one call, a line each. jieba releases the GIL meanwhile."""

    def cut_batch(first: int) -> Sequences:
        lines = "".join([f"{run}\n" for run in runs[first : first + ROWS_PER_BATCH]])
        pieces = Sequences.from_strings(pa.array(rjieba.cut(lines, is_guessing), WORDS))
        is_word = pieces.tokens != pc.index(pieces.words, "\n").as_py()
        ends = np.append(0, np.flatnonzero(~is_word) + 1).astype(np.int32)
        return Sequences(ends, pieces.tokens, pieces.words, pieces.days).filter(is_word)

    firsts = range(0, max(len(runs), 1), ROWS_PER_BATCH)
    return Sequences.stack(map_in_threads(cut_batch, firsts, values=len(runs)))


def _free_names(words: Sequences) -> Sequences:
    """Part a learned name from a neighbour that it has taken in, if it is used as often alone: 柯文哲|遭."""
    learned = {
        (day, word): times
        for (day, word), times in _count_by_day(words).items()
        if len(word) >= SHORTEST_NAME and not rjieba.has_word(word)
    }
    parts = {
        (day, word): [word[:edge], word[edge:]]
        for (day, word), times in learned.items()
        for edge in range(1, len(word))
        if any(learned.get((day, part), 0) >= times for part in (word[:edge], word[edge:]))
    }
    rows = (parts.get((day, word), [word]) for day, word in _list_words(words))
    return words.expand(Sequences.from_rows(rows).part_days(words.days)) if parts else words


def _restore_characters(words: Sequences, runs: list[str], simplified: list[str], days: Days) -> Sequences:
    """Cut each run that was not written in Simplified characters where its simplified form was cut."""
    rows = [
        row
        for row, (run, folded) in enumerate(zip(runs, simplified, strict=True))
        if run != folded and len(run) == len(folded)
    ]
    places = list_places(words.offsets[rows], words.lengths[rows])
    text = np.frombuffer("".join([runs[row] for row in rows]).encode(), np.uint8)
    characters = np.append(np.flatnonzero(text & 0xC0 != 0x80), len(text))  # where each begins in UTF-8
    edges = np.append(0, pc.utf8_length(words.words).to_numpy()[words.tokens[places]].cumsum())
    written = pa.LargeStringArray.from_buffers(
        len(places), pa.py_buffer(characters[edges]), pa.py_buffer(text)
    )
    listed = Sequences.from_strings(pa.concat_arrays([words.words, written]))
    tokens = listed.tokens[words.tokens]
    tokens[places] = listed.tokens[len(words.words) :]
    return Sequences(words.offsets, tokens, listed.words, listed.days).renumber(days)


def _list_words(words: Sequences) -> list[tuple[int, str]]:
    return list(zip(words.days.tolist(), words.words.to_pylist(), strict=True))


def _count_by_day(words: Sequences) -> dict[tuple[int, str], int]:
    counts = zip(_list_words(words), words.count_words().tolist(), strict=True)
    return {word: times for word, times in counts if times}


def _begins_name(pair: Pair) -> bool:
    """Join two characters, as 新 and 冠, or a character and a rare word, as 丽 and 热巴."""
    lesser, greater = sorted((pair.left_share, pair.right_share))
    shorter, longer = sorted((pair.left, pair.right), key=len)
    if len(longer) == 1:
        return greater >= MOSTLY and lesser >= SOMETIMES
    return len(shorter) == 1 and lesser >= MOSTLY and _is_rare(longer)


def _ends_name(pair: Pair) -> bool:
    """Join the start of a name and the character that nearly always follows it, however common that is."""
    is_unfinished = len(pair.left) == 2 and pair.left_share >= ALWAYS and not rjieba.has_word(pair.left)
    return is_unfinished and len(pair.right) == 1


def _is_rare(word: str) -> bool:
    return bool(rjieba.suggest_freq(word) <= RARE_WORD)
