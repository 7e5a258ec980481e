"""Forms that a stemmer or dictionary misses, and chatter that is no word. All posts are made up."""

import pytest

from tests.preprocess.shortcuts import list_terms

# Only function words and laughter, enough to show the language.
CHATTER = {
    "es": "pues ninguno estaría dentro aunque quizás hubiera sido mío jajaja",
    "pt": "talvez eles tenham tido dessas mas vcs não estavam aqui rsrs",
    "id": "padahal kita udah bilang klo nanti bakal kyk gitu wkwkwk",
    "tr": "onlarla bizimle bunun için değilim ama hepimiz böyle",
    "uk": "оскільки вони досі були цими якими",
    "hi": "जिनके दौरान वे करेंगे",
    "he": "אצלנו הם לא",
    "ar": "ولكنهم لديهم هذه",
    "fa": "ما نمی‌توانیم و آنها می‌خواهند",
    "ja": "そうなんだけどやっぱりそれってどうなのかなって思っちゃう www",
    "th": "ก็ไม่รู้เหมือนกันนะคะวันนี้มากกกก 55555",
}


@pytest.mark.parametrize("code", CHATTER)
def test_chatter_gives_no_term(code):
    assert list_terms(CHATTER[code]) == [""]


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("es", "año años"),
        ("pt", "eleição eleições eleicao"),
        ("pt", "hospital hospitais"),
        ("pt", "homem homens"),
        ("tr", "çocuk çocuğu çocuklar"),
        ("tr", "kitap kitabı"),
        ("uk", "Київ Києва Києві"),
        ("uk", "Харків Харкова Харкові"),
        ("hi", "भूकंप भूकम्प"),
        ("he", "ממשלה ממשלת הממשלה ממשלות"),
        ("he", "עיתון עיתונים"),
        ("ar", "حكومة الحكومة حكومته"),
        ("fa", "دانشجو دانشجویان"),
        ("ja", "サーバー サーバ"),
    ],
)
def test_forms_meet(code, forms):
    (terms,) = set(list_terms(*(f"{CHATTER[code]} {form}" for form in forms.split())))
    assert len(terms.split()) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("แผ่นดินไหวก่อนการเลือกตั้ง", "เลือกตั้ง แผ่นดินไหว"),
        ("전공의가 파업중", "전공의 파업"),
        ("S&P500 F-35s MiG-29", "500 f35 mig29 s&p"),
        ("ferry diario.es giornale.it harian.co.id diario.com.ar youtu.be t.me", "ferri"),
        ('<a href="https://example.org">ferry</a><br/>late\\n\\nFog', "ferri fog late"),
        ("Das ist doch nicht The Sound of Music", "music sound"),
        ("[deleted]", ""),
        ("-LRB- ferry -RRB- -lsb-pier-rsb- :-RRB- -LCB-", "ferri pier"),
        ("RRB exam", "exam rrb"),
        ("![gif](giphy|abc123)", ""),
    ],
)
def test_a_text_gives_whole_words(text, expected):
    assert list_terms(text) == [expected]


def test_a_learned_name_leaves_its_neighbour():
    clauses = [
        "柯文哲遭羈押",
        "聽說柯文哲遭羈押",
        "今天柯文哲遭起訴",
        "支持柯文哲",
        "柯文哲被起訴",
        "羈押柯文哲",
        "柯文哲的律師",
    ]
    assert all("柯文哲" in terms.split() for terms in list_terms(*clauses))
