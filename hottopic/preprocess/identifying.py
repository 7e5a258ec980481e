"""Which language each word of a post is in.

A word's script narrows the choice, so a Russian post may hold English words. Among the languages of one
script, a post's function words and telling letters vote. What a platform declares is not read: it is often
the author's setting, and would give identical texts different terms.
"""

import re
from collections.abc import Collection
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from hottopic.matrices.groups import list_distinct
from hottopic.matrices.threads import share_rows
from hottopic.preprocess.cleaning import normalize_text
from hottopic.preprocess.languages import LATIN, SCRIPTS, Language, read_languages
from hottopic.preprocess.sequences import Days, Sequences, list_places

# All in votes, of which a function word gives one.
HEAD_START = 1.5  # for the day's main language, so that one stray "de" does not take a post out of it
CLEAR_VOTES = 2  # show a post's language beyond doubt
DOUBTFUL_VOTE = 0.25
TELLING_LETTERS = 3  # the most that count in one word
# The first language of a script starts with this share of the posts, for a day of bare headlines.
DEFAULT_SHARE = 0.05


def identify_languages(posts: Sequences, days: Days) -> tuple[Sequences, list[tuple[Language, slice]]]:
    """Part the uses of each word by language, given the day of each post.

    Return the same posts with a word listed once for each language in which it is used, and the slice of
    that list that each language has.
    """
    script_of_word = _find_scripts(posts.words)
    languages: list[Language] = []
    usual = np.zeros(len(posts.words), np.int8)  # for each word, the main language of its script that day
    exceptions = []  # tokens in another language than that, with the language
    for script in list_distinct(script_of_word):
        rivals, is_in_script = read_languages(SCRIPTS[script]), script_of_word == script
        main = np.zeros(days.max(initial=0) + 1, np.intp)
        if len(rivals) > 1:
            main, others, chosen = _choose_languages(posts, days, is_in_script, SCRIPTS[script])
            places = list_places(posts.offsets[others], posts.lengths[others])
            is_own = is_in_script[posts.tokens[places]]
            chosen = np.repeat(chosen, posts.lengths[others])
            exceptions.append((places[is_own], len(languages) + chosen[is_own]))
        usual[is_in_script] = len(languages) + main[posts.days[is_in_script]]
        languages += rivals

    # A key stands for a word in a language, and keys sort by language.
    width = max(len(posts.words), 1)
    places, chosen = np.concatenate([np.zeros((2, 0), np.intp), *exceptions], axis=1)
    rare_keys, key_of_exception = np.unique(chosen * width + posts.tokens[places], return_inverse=True)
    keys = np.concatenate([usual.astype(np.intp) * width + np.arange(len(usual)), rare_keys])
    usual_uses = posts.count_words() - np.bincount(posts.tokens[places], minlength=len(usual))
    used = np.append(np.flatnonzero(usual_uses), np.arange(len(usual), len(keys)))
    used = used[np.argsort(keys[used], kind="stable")]
    renumbered = np.zeros(len(keys), np.int32)
    renumbered[used] = np.arange(len(used))
    tokens = renumbered[posts.tokens]
    tokens[places] = renumbered[len(usual) + key_of_exception]
    language_of_use, word_of_use = np.divmod(keys[used], width)
    edges = np.searchsorted(language_of_use, np.arange(len(languages) + 1)).tolist()
    slices = [(each, slice(*edges[place : place + 2])) for place, each in enumerate(languages)]
    return (
        Sequences(posts.offsets, tokens, posts.words.take(word_of_use), posts.days[word_of_use]),
        [(language, part) for language, part in slices if part.stop > part.start],
    )


def is_written_in(text: str, codes: Collection[str]) -> bool:
    """Tell whether one text, taken alone, is clearly in one of the languages with these ISO 639 codes."""
    words = regex.findall(r"[\pL\pM]+", regex.sub(r"(?:https?://|[@#])\S+", "", normalize_text(text)))
    for script, in_script in _list_scripts_of(frozenset(codes)):
        own = [word for word in words if in_script.match(word)]
        if 3 * sum(map(len, own)) > sum(map(len, words)):
            languages = read_languages(script)
            votes = _count_votes_of_few(set(own), script)
            is_clear = len(languages) == 1 or votes.max() >= CLEAR_VOTES
            if is_clear and any(
                _has_code(languages[best], codes) for best in np.flatnonzero(votes == votes.max())
            ):
                return True
    return False


@cache
def _list_scripts_of(codes: frozenset[str]) -> list[tuple[str, regex.Pattern[str]]]:
    return [
        (script, regex.compile(_match_script(script)))
        for script in SCRIPTS
        if any(_has_code(language, codes) for language in read_languages(script))
    ]


def _has_code(language: Language, codes: Collection[str]) -> bool:
    return any(code in codes for code in (language.code, *language.also_coded.split()))


def _match_script(script: str) -> str:
    """Return a pattern for a word whose first letter is in the script. Japanese kana count as Han."""
    kana = r"\p{Hiragana}\p{Katakana}ー" if script == "han" else ""
    return rf"^\PL*[\p{{{script.title()}}}{kana}]"


def _find_scripts(words: pa.Array) -> NDArray[np.int8]:
    """Return each word's place in SCRIPTS."""
    scripts = np.full(len(words), SCRIPTS.index(LATIN), np.int8)
    left = np.flatnonzero(pc.match_substring_regex(words, "[^\\x00-\u024f\u1e00-\u206f]").to_numpy(False))
    for place, script in enumerate(SCRIPTS):
        if len(left):
            is_found = pc.match_substring_regex(words.take(left), _match_script(script)).to_numpy(False)
            scripts[left[is_found]] = place
            left = left[~is_found]
    return scripts


def _choose_languages(
    posts: Sequences, days: Days, is_in_script: NDArray[np.bool_], script: str
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """Return a script's main language on each day, the posts in another, and the language of each."""
    voters, votes_of_word = _find_voters(posts.words, np.flatnonzero(is_in_script), script)
    has_voter = vstack(posts.share(lambda some: _mark_words(some, voters)), "csr")
    voting = np.flatnonzero(np.diff(has_voter.indptr))
    has_voter, day_of_voter = has_voter[voting], days[voting]

    def count_votes(first: int, last: int) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
        """Return posts x languages, and each post's clear winner or -1."""
        votes = has_voter[first:last] @ votes_of_word
        winners = votes.argmax(axis=1)
        best = votes[np.arange(len(votes)), winners]
        # A tie between close relatives, such as Danish and Norwegian, says nothing about the day.
        is_clear = (best >= CLEAR_VOTES) & (np.count_nonzero(votes == best[:, None], axis=1) == 1)
        return votes, np.where(is_clear, winners, -1)

    votes, winners = map(np.concatenate, zip(*share_rows(count_votes, has_voter.indptr), strict=True))
    shares = np.zeros((days.max(initial=0) + 1, votes.shape[1]), np.float32)
    np.add.at(shares, (day_of_voter[winners >= 0], winners[winners >= 0]), np.float32(1))
    sizes = np.bincount(days if script == LATIN else day_of_voter, minlength=len(shares))
    shares[:, 0] += (DEFAULT_SHARE * sizes + 0.5).astype(np.float32)
    main = shares.argmax(axis=1)
    # The head start cannot take a post out of the main language if that has won it clearly.
    doubtful = np.flatnonzero(winners != main[day_of_voter])
    head_starts = HEAD_START * shares / shares.sum(axis=1, keepdims=True)
    chosen = (votes[doubtful] + head_starts[day_of_voter[doubtful]]).argmax(axis=1)
    is_other = chosen != main[day_of_voter[doubtful]]
    return main, voting[doubtful[is_other]], chosen[is_other]


def _mark_words(posts: Sequences, wanted: NDArray[np.intp]) -> csr_array:
    """Return posts x the wanted words, with 1 where the post has the word."""
    ones = np.ones(len(posts.tokens), bool)
    marks = csr_array((ones, posts.tokens, posts.offsets), (len(posts), len(posts.words)))[:, wanted]
    marks.sum_duplicates()
    return marks.astype(np.float32)


def _find_voters(
    words: pa.Array, places: NDArray[np.intp], script: str
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Of the words at the places, return those that vote, and their votes as words x languages."""
    languages, (function_words, weights) = read_languages(script), _weigh_function_words(script)
    written = words.take(places)
    bare = pc.utf8_ltrim(written, "'’")
    listed = pc.index_in(pc.utf8_lower(bare), pa.array(list(function_words), words.type))
    # The letters of a name, which has a capital, show where its bearer is from and not the post's language.
    is_telling = pc.match_substring_regex(bare, f"^(?:[^\\p{{Lu}}#@].*)?[{_list_letters(languages)}]")
    is_voter = pc.or_(listed.is_valid(), is_telling)
    votes = weights[listed.filter(is_voter).fill_null(-1).to_numpy()]
    telling, rows = bare.filter(is_telling), is_telling.filter(is_voter).to_numpy(False)
    for place, language in enumerate(languages):
        if language.letters and len(telling):
            letters = pc.count_substring_regex(telling, f"[{language.letters}]").to_numpy()
            votes[rows, place] += language.letter_votes * letters.clip(max=TELLING_LETTERS)
    return places[is_voter.to_numpy(False)], votes


def _count_votes_of_few(words: Collection[str], script: str) -> NDArray[np.float32]:
    """Add up the votes that `_find_voters` gives, without the fixed cost of a call to Arrow."""
    function_words, weights = _weigh_function_words(script)
    votes: NDArray[np.float32] = weights[[function_words.get(word.lower(), -1) for word in words]].sum(axis=0)
    telling = [word for word in words if not word.isascii() and not word[0].isupper()]
    for place, language in enumerate(read_languages(script)):
        if language.letters and telling:
            letters = re.compile(f"[{language.letters}]")
            counts = (min(len(letters.findall(word)), TELLING_LETTERS) for word in telling)
            votes[place] += language.letter_votes * sum(counts)
    return votes


def _list_letters(languages: tuple[Language, ...]) -> str:
    return "".join(language.letters for language in languages) or r"\x00"


@cache
def _weigh_function_words(script: str) -> tuple[dict[str, int], NDArray[np.float32]]:
    """Number a script's function words, and return words x languages, with a last row of zeros."""
    languages = read_languages(script)
    words = sorted(frozenset().union(*(language.function_words for language in languages)))
    numbers = {word: number for number, word in enumerate(words)}
    weights = np.zeros((len(words) + 1, len(languages)), np.float32)
    for place, language in enumerate(languages):
        weights[[numbers[word] for word in language.function_words], place] = 1
    lookalikes = {word for language in languages for word in language.lookalikes.split()}
    # A lone letter of ASCII is as likely an initial.
    is_doubtful = [word in lookalikes or len(word.encode()) == 1 for word in words]
    weights[np.flatnonzero(is_doubtful)] *= DOUBTFUL_VOTE
    return numbers, weights
