"""Small days of made-up posts, each with a trap of one kind. A line is a story, a tab and a text."""

import random
from itertools import pairwise
from pathlib import Path

import pandas as pd
import pytest

import hottopic
from hottopic.config.options import Options
from hottopic.preprocess.extract import extract_terms, extract_terms_by_day
from tests.made_up import post, table

# The words that must be keywords of the leading topics, and those that must not.
DAYS = {
    "arabic-spelling-and-article": ("البنزين السيول", "كهذه أر"),
    "custom-emoji-shortcodes": ("ferry strike comet", "blobcat neocat ablobcat heart blush"),
    "hashtag-stuffing": ("ferry strike comet", "fyp instagood photooftheday viral trending"),
    "hindi-function-words": ("पुल प्याज", "के में हैं का को की हो"),
    "japanese-okurigana": ("地震 値上げ おにぎり", "値 揺 願 いします りましょう もよろしくお"),
    "korean-particles": ("지진 파업", "너무 진짜 그냥 수 것 있는"),
    "mention-chain-joins-stories": ("ferry strike comet", ""),
    "share-button-boilerplate": ("ferry strike comet", "download app video check"),
    "symbols-in-names": ("c++ s&p f-35", ""),
    "thai-fragments": ("น้ำท่วม รถไฟฟ้า", "ไฟฟ้ ฟฟ้า ถไฟฟ"),
    "traditional-chinese": ("颱風 電價", "我覺 得現 應該 已經 雖然"),
    "turkish-i-and-apostrophe": ("işıklı deprem asgari", "ın nin işikli"),
    "vietnamese-tones": ("bão xăng", "một là quá con"),
}


def read_day(name):
    lines = (Path(__file__).parent / "days" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return list(zip(*(line.split("\t") for line in lines), strict=True))


@pytest.mark.parametrize("name", DAYS)
def test_the_stories_lead_the_day_and_their_keywords_are_words(name):
    stories, texts = read_day(name)
    found = hottopic.detect(list(texts))
    overlap = pd.crosstab(pd.Series(stories), found.assignments["rank"]).drop(index="-", errors="ignore")
    assert sorted(overlap.idxmax(axis=1)) == list(range(1, len(overlap) + 1))
    assert overlap.max(axis=1).min() >= 8  # of ten

    shown = {word.strip("#").lower() for words in found.topics["keywords"][: len(overlap)] for word in words}
    wanted, unwanted = DAYS[name]
    assert shown >= set(wanted.split())
    assert shown.isdisjoint(unwanted.split())


def test_days_that_are_handled_together_get_the_terms_that_each_gets_alone(monkeypatch):
    lines = [line for name in DAYS for line in read_day(name)[1]] + ["", "gooood goood", "so goood", "the"]
    cuts = [0, *sorted(random.Random(0).sample(range(len(lines)), 30)), len(lines) - 2, len(lines)]
    posts = table(*(post(str(row), text, author=f"a{row % 2}") for row, text in enumerate(lines)))
    days, options = (
        [posts[first:last] for first, last in pairwise(cuts)],
        Options(stop_words=("deprem", "台风")),
    )
    monkeypatch.setattr("hottopic.preprocess.extract.POSTS_TOGETHER", len(lines) // 2)
    for day, together in zip(days, extract_terms_by_day(days, options), strict=True):
        alone = extract_terms(day, options)
        assert (together.vocabulary, together.spellings) == (alone.vocabulary, alone.spellings)
        assert together.counts.toarray().tolist() == alone.counts.toarray().tolist()
