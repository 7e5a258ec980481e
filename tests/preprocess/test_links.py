import re

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.preprocess.links import LINK, WEB_ADDRESS


def mark(pattern, text):
    """Put the matches in ⟨brackets⟩, and check that both engines agree."""
    marked = re.sub(pattern, r"⟨\g<0>⟩", text)
    assert pc.replace_substring_regex(pa.array([text]), pattern, r"⟨\0⟩")[0].as_py() == marked
    return marked


@pytest.mark.parametrize(
    "marked",
    [
        "see ⟨https://example.org/wiki/Mercury_(planet)⟩.",
        "(see ⟨https://example.org/a_(b)_c⟩), and",
        "(⟨HTTP://example.org/a⟩)",
        "⟨https://example.org⟩,and ⟨https://example.org:8080/a,b?c[]=1&d=e#f⟩!",
        "read ⟨https://example.org⟩? <⟨https://example.org/@ann/1⟩>",
        "⟨https://example.org/wiki/北京_(城市)⟩，很好",
        "⟨https://example.org/wiki/2008年夏季奥运会⟩。",
        "⟨https://example.org/?q=東京&page=2⟩ です",
        "看⟨https://t.cn/A6x1⟩新款手机",
        "⟨https://example.org⟩에서",
        "⟨https://例子.example/新闻⟩",
        "«⟨https://пример.example/Москва⟩» ⟨https://example.org/café⟩’s",
        '"⟨https://example.org/a⟩"onclick',
    ],
)
@pytest.mark.parametrize("pattern", [WEB_ADDRESS, LINK], ids=["address", "link"])
def test_an_address_ends_where_the_prose_resumes(pattern, marked):
    assert mark(pattern, re.sub("[⟨⟩]", "", marked)) == marked


def test_a_link_may_lack_its_scheme_or_its_end():
    marked = "⟨www.example.org⟩, ⟨t.co/a1⟩ ⟨http://t.c…⟩ ⟨https:/…⟩ ⟨htt...⟩ and/or the http header, light..."
    assert mark(LINK, re.sub("[⟨⟩]", "", marked)) == marked


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.text("a1é火/.()?=_… ", max_size=12))
def test_an_address_never_ends_in_punctuation_or_holds_a_space(tail):
    (address,) = re.findall("⟨(.*)⟩", mark(WEB_ADDRESS, f"https://a.org/{tail}"))
    assert " " not in address
    assert address[-1] not in ".?(…"
    assert address.count("(") == address.count(")")
