import pytest

from hottopic.report.credit import credit_title
from hottopic.report.wording import cite_title

TITLE = "The bridge is closed"


@pytest.mark.parametrize(
    ("text", "repost_of", "author"),
    [
        ("The bridge is closed. Mind the detour", None, "me"),
        ("RT @ana: the bridge is closed", "@ana", "@ana"),
        ("RT @ana.test The bridge 🌉 is closed", "7", "@ana.test"),
        ("The bridge is closed QT @ana Any news?", None, "me"),
        ("Good to know QT @ana The bridge is closed", None, "@ana"),
        ("转发//@小明:唉//@小红:The bridge is closed", "7", "@小红"),
        ("The bridge is closed", "7", None),
        ("Oh QT @ana The bridge https://a.test is closed", None, None),
    ],
)
def test_a_title_is_credited_to_whoever_wrote_it_or_to_nobody(text, repost_of, author):
    assert credit_title(TITLE, {"text": text, "author": "me", "repost_of": repost_of}) == author


@pytest.mark.parametrize(
    ("title", "is_quote", "cited"),
    [
        ('"All closed"', True, "“All closed”"),
        ('She said "never" twice', True, "“She said ‘never’ twice”"),
        ("bridge, closed", False, "bridge, closed"),
        ("bridge", False, ""),
        ("Bridge", True, ""),
    ],
)
def test_only_a_quotation_has_quotation_marks(title, is_quote, cited):
    assert cite_title({"name": "Bridge", "title": title, "is_quote": is_quote}) == cited
