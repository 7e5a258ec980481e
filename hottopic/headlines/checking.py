"""Whether a model's answer may be shown. A post may have steered it, and it may have made things up."""

import html
import re
from collections.abc import Callable, Sequence

import pyarrow as pa
import regex

from hottopic.headlines.asking import Written
from hottopic.headlines.cues import OPENERS, REFUSALS
from hottopic.headlines.names import (
    WORD,
    Vocabulary,
    has_unmarked_script,
    is_function_word,
    list_marked_names,
)
from hottopic.headlines.numbers import has_new_number
from hottopic.preprocess.links import LINK
from hottopic.preprocess.text_languages import identify_texts

MAX_HEADLINE_LENGTH, MAX_SUMMARY_LENGTH = 140, 450
CAPITALISES_NOUNS = {"de"}

_NOT_PLAIN = re.compile(rf"{LINK}|\w\.[^\W\d_]{{2,}}\b|[@＠#<>\[\]{{}}*`|\\]")
# A phrase must end where a word does, except in scripts that do not show that.
_REFUSAL = regex.compile(
    rf"^\W*(?:{'|'.join(map(regex.escape, REFUSALS))})(?![\p{{LC}}\p{{Arabic}}\p{{Hebrew}}](?<=\pL))",
    regex.MULTILINE,
)


def find_fault(
    written: Written,
    texts: Sequence[str],
    find_ordinary: Callable[[set[str]], set[str]],
    ask_for_names: Callable[[str], list[str] | None],
) -> str | None:
    """Return why the answer is rejected, in words that quote nothing of it, or None.

    Parameters
    ----------
    texts : the posts that the model was given.
    find_ordinary : returns those of some lower-case words that people usually write in lower case.
    ask_for_names : returns the names in a text as the model sees them, or None if it gives no list. It is
        called at most once, and only for a language in which capitals do not show names.
    """
    if len(written.headline) > MAX_HEADLINE_LENGTH or len(written.summary) > MAX_SUMMARY_LENGTH:
        return "it is too long"
    answer = f"{written.headline}\n{written.summary}"
    if _NOT_PLAIN.search(answer):
        return "it has a link, a mention or markup"
    if _REFUSAL.search(answer.lower().replace("’", "'")):
        return "it is a refusal"
    plain = [re.sub(LINK, " ", html.unescape(text)) for text in texts]
    [language], post_languages, posts = _identify([answer]), _identify(plain), "\n".join(plain)
    if has_new_number(answer, language, posts, post_languages):
        return "it has a number that no post has"

    vocabulary = Vocabulary(posts, post_languages, language)
    # A capital is no proof of a name: it also begins a sentence, a German noun, or each word of a title.
    unknown = {name.lower() for name in list_marked_names(answer, language) if not vocabulary.has_name(name)}
    unknown -= OPENERS | set(regex.findall(r"\b\p{Ll}+\b", answer))
    unknown -= find_ordinary(unknown) if unknown else set()
    is_in_doubt = _has_new_unmarked_word(answer, vocabulary)
    if unknown and language in CAPITALISES_NOUNS:
        unknown, is_in_doubt = set(), True
    if is_in_doubt and not unknown:
        if (names := ask_for_names(answer)) is None:
            return "its names cannot be checked"
        unknown = {name for name in names if not vocabulary.has_name(name)}
    return "it has a name that no post has" if unknown else None


def _identify(texts: list[str]) -> set[str]:
    languages, places = identify_texts(pa.chunked_array([texts]))
    return {languages[place].code for place in places} if languages else {"en"}


def _has_new_unmarked_word(answer: str, vocabulary: Vocabulary) -> bool:
    words = filter(has_unmarked_script, regex.findall(WORD, answer))
    return not all(vocabulary.has_written(word) or is_function_word(word) for word in words)
