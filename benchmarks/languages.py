"""How fast posts become terms, for each script, in CPU time.

    python -m benchmarks.languages [POSTS ...]

The posts of the files are grouped by the script of most of their letters. Without a file, posts are made up
from a language's function words and its names for countries and languages. That vocabulary is small, and
each distinct word is stemmed once, so real posts are slower.
"""

import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from babel import Locale

from hottopic.config.options import Options
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.posts import POST_SCHEMA
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.languages import SCRIPTS, Language, read_languages

MADE_UP_POSTS = 10_000
FEWEST_POSTS = 1000  # of a script in the files, for a rate to mean something
CLAUSES, WORDS_PER_CLAUSE = 3, 6


def make_posts(language: Language) -> pa.Table:
    locale, draw = Locale(language.code), random.Random(0)
    names = " ".join([*locale.territories.values(), *locale.languages.values()]).split()
    words = [name for name in names if language.code == "en" or not name.isascii()]
    function_words = language.stop_words.split()
    space = "" if language.segmenter not in ("", "korean") else " "

    def make_clause() -> str:
        return space.join(draw.choice(draw.choice([words, function_words])) for _ in range(WORDS_PER_CLAUSE))

    texts = [", ".join(make_clause() for _ in range(CLAUSES)) for _ in range(MADE_UP_POSTS)]
    return pa.Table.from_pylist([{"text": text} for text in texts], POST_SCHEMA)


def make_samples() -> Iterator[tuple[str, pa.Table]]:
    """Yield posts in the first language of each script, and in each language with a segmenter of its own."""
    for script in SCRIPTS:
        for place, language in enumerate(read_languages(script)):
            if place == 0 or language.segmenter:
                yield f"{script} ({language.name})", make_posts(language)


def split_by_script(posts: pa.Table) -> Iterator[tuple[str, pa.Table]]:
    classes = {script: rf"\p{{{script.title()}}}" for script in SCRIPTS} | {
        "kana": r"[\p{Hiragana}\p{Katakana}]"
    }
    texts = pc.replace_substring_regex(posts["text"].fill_null(""), r"https?://\S+|@\w+", "")
    letters = [pc.count_substring_regex(texts, pattern).to_numpy() for pattern in classes.values()]
    chosen = np.argmax(letters, axis=0)
    for place, script in enumerate(classes):
        if np.count_nonzero(chosen == place) >= FEWEST_POSTS:
            yield script, posts.filter(chosen == place)


def time_terms(posts: pa.Table) -> float:
    start = time.process_time()
    extract_terms(posts, Options())
    return time.process_time() - start


def main(paths: list[Path]) -> None:
    samples = split_by_script(read_posts(paths, ReadOptions()).posts) if paths else make_samples()
    print("| script | posts | first use, s | posts a second | characters a second | against the first row |")
    print("| --- | --- | --- | --- | --- | --- |")
    first_rate = 0.0
    for name, posts in samples:
        loading, seconds = time_terms(posts.slice(0, 20)), time_terms(posts)
        rate = pc.sum(pc.utf8_length(posts["text"])).as_py() / seconds
        first_rate = first_rate or rate
        print(
            f"| {name} | {len(posts):,} | {loading:.2f} | {round(len(posts) / seconds, -2):,.0f} "
            f"| {round(rate, -4):,.0f} | {rate / first_rate:.2f} |"
        )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
