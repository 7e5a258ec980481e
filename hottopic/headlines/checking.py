"""Whether a model's answer may be shown. A post may have steered it, and it may have made things up."""

import html
import re
from collections.abc import Callable, Iterator, Sequence

import regex
from anyascii import anyascii

from hottopic.headlines.asking import Written
from hottopic.preprocess.languages import SCRIPTS, read_languages
from hottopic.preprocess.links import LINK

MAX_HEADLINE_LENGTH, MAX_SUMMARY_LENGTH = 140, 450
MAX_ENDING = 3  # letters by which a name may differ from the posts', as "Iranian" from "Iran"
TRANSLITERATION_EDITS = 0.25  # per letter, as a Levenshtein distance: "Zelensky" for "Zelenskiy"

_NOT_PLAIN = re.compile(rf"{LINK}|\w\.[^\W\d_]{{2,}}\b|[@＠#<>\[\]{{}}*`|\\]")
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_CHINESE_NUMBER = re.compile("[一二两三四五六七八九十百千万亿]{2,}")  # one alone is often part of a word
_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER_WORDS = {word: number for number, word in enumerate(_SPELLED, 2)}
_AMOUNTS = re.compile(
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:dozen|hundred|thousand|[mb]illion)s?"
)
# Words with which a summary often begins a sentence, though no post has them.
_OPENERS = frozenset(
    """according additionally authorities commenters critics customers discussion fans many meanwhile
    officials others people posts reports residents several social supporters users""".split()  # noqa: SIM905
)
_CHINESE_NAME_TAGS = ("nr", "ns", "nt")  # jieba's tags for people, places and organisations


def find_fault(
    written: Written, texts: Sequence[str], find_ordinary: Callable[[set[str]], set[str]]
) -> str | None:
    """Return why the answer is rejected, in words that quote nothing of it, or None.

    Parameters
    ----------
    texts : the posts that the model was given.
    find_ordinary : returns those of some lower-case words that people usually write in lower case.
    """
    if len(written.headline) > MAX_HEADLINE_LENGTH or len(written.summary) > MAX_SUMMARY_LENGTH:
        return "it is too long"
    answer = f"{written.headline}\n{written.summary}"
    if _NOT_PLAIN.search(answer):
        return "it has a link, a mention or markup"
    posts = re.sub(LINK, " ", html.unescape("\n".join(texts)))
    if not _list_numbers(answer) <= _list_numbers(posts):
        return "it has a number that no post has"
    # A capital is no proof of a name: it also begins a sentence, a German noun, or each word of a title.
    unknown = {word.lower() for word in _list_possible_names(answer) if not _is_in_posts(word, posts)}
    unknown -= _OPENERS | set(regex.findall(r"\b\p{Ll}+\b", answer))
    unknown = {word for word in unknown if not _is_function_word(word)}
    return "it has a name that no post has" if unknown and unknown - find_ordinary(unknown) else None


def _list_numbers(text: str) -> set[str]:
    plain = anyascii(text).lower()
    words = re.findall("[a-z]+", plain)
    return (
        {re.sub(r",(?=\d{3}\b)", "", number).replace(",", ".") for number in _NUMBER.findall(plain)}
        | {str(_NUMBER_WORDS[word]) for word in words if word in _NUMBER_WORDS}
        | {word.removesuffix("s") for word in words if _AMOUNTS.fullmatch(word)}
        | set(_CHINESE_NUMBER.findall(text))
    )


def _list_possible_names(answer: str) -> Iterator[str]:
    yield from regex.findall(r"\b\p{Ll}*\p{Lu}[\pL\pM]+", answer)
    if regex.search(r"\p{Han}", answer):
        import rjieba  # its dictionary takes a while to load

        yield from (word for word, tag in rjieba.tag(answer) if tag.startswith(_CHINESE_NAME_TAGS))


def _is_in_posts(name: str, posts: str) -> bool:
    if regex.match(r"\p{Han}", name) and name in posts:
        return True
    wanted = anyascii(name).lower()
    # A hashtag or a handle holds its words without spaces, and "U.S." is "US".
    words = regex.findall(
        r"[\pL\pM]+", posts + regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", posts.replace(".", ""))
    )
    foreign = []
    for word in set(words):
        found = anyascii(word).lower()
        shorter, longer = sorted((wanted, found), key=len)
        if found == wanted or (
            len(shorter) > 3 and longer.startswith(shorter) and len(longer) - len(shorter) <= MAX_ENDING
        ):
            return True
        if bool(regex.match(r"\p{Latin}", word)) != bool(regex.match(r"\p{Latin}", name)):
            if regex.match(r"\p{Han}", word) and len(wanted) > 3 and wanted in found:
                return True
            foreign.append(found)
    return bool(foreign) and _is_transliterated(wanted, foreign)


def _is_transliterated(name: str, words: list[str]) -> bool:
    from nltk import edit_distance  # NLTK takes a second to load, and only posts in another script need it

    return any(edit_distance(name, word) <= TRANSLITERATION_EDITS * len(name) for word in words)


def _is_function_word(word: str) -> bool:
    return any(word in language.function_words for script in SCRIPTS for language in read_languages(script))
