import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.preprocess.whole_words import WholeWords


@pytest.mark.parametrize(
    ("phrase", "found_in", "not_in"),
    [
        ("art", ["ART!", "#art", "modern_art", "看art展"], ["party", "arts", "art2"]),
        ("heat wave", ["Heat\nwave", "#HeatWave", "#heat_wave"], ["heat waves", "heat", "#heatwaves"]),
        ("a part", ["a part"], ["apart"]),
        ("#rust", ["love#rust"], ["rust on the gate", "#rusty"]),
        ("c++", ["I like C++."], ["abc++", "c"]),
        ("grève", ["GRE\u0300VE générale", "gr&egrave;ve", "𝐠𝐫è𝐯𝐞"], ["grèves"]),
        ("can't", ["Can’t"], ["cant"]),
        ("straße", ["STRASSE"], ["Straßenbahn"]),
        ("izmir", ["İZMİR'de", "IZMIR"], ["İzmirli"]),
        ("पुल", ["पुल गिरा"], ["पुलिस"]),
        ("山火 救援", ["加州山火救援队"], ["山火"]),
        ("น้ำท่วม", ["ระวังน้ำท่วมด้วย"], ["น้ำ"]),
        ("파업", ["파업이 시작", "지하철파업"], ["파도"]),
        ("비", ["비 온다", "오늘 비가 온다"], ["비행기", "준비", "비가격"]),
        ("bts", ["BTS가 왔다"], ["btsx"]),
        (" ", [], ["anything", ""]),
    ],
)
def test_a_phrase_matches_whole_in_a_string_and_in_a_column(phrase, found_in, not_in):
    words, texts = WholeWords([phrase]), found_in + not_in
    expected = [True] * len(found_in) + [False] * len(not_in)
    assert [words.occur_in(text) for text in texts] == expected
    assert words.occur_in_each(pa.array([*texts, None])).tolist() == [*expected, False]


FRAGMENTS = st.text("ab İßé火비가ำि#_-+.\\(\n\u2028", max_size=6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(FRAGMENTS, max_size=3), st.lists(FRAGMENTS, max_size=8))
def test_strings_and_columns_agree(phrases, fragments):
    words = WholeWords(phrases)
    texts = [fragment + phrase + fragment[::-1] for fragment in fragments for phrase in phrases]
    assert words.occur_in_each(pa.array(texts, pa.string())).tolist() == list(map(words.occur_in, texts))
    assert all(words.occur_in(f"x {phrase} y") for phrase in phrases if phrase.strip())
