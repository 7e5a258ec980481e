import pytest

from hottopic.headlines.asking import Written, parse_answer
from hottopic.headlines.checking import find_fault

POSTS = [
    "Three otter pups born at Millstone Zoo, 1,200 visitors queue #OtterWatch https://zoo.example/p/77",
    "Keeper Zoë Hart flew in from Iran, and the U.S. sent fish &amp; toys",
    "Путин и Зеленский",
    "北京动物园的水獭",
]


def judge(headline, summary="The pups are well.", ordinary=()):
    return find_fault(Written(headline, summary), POSTS, lambda words: words & set(ordinary))


@pytest.mark.parametrize(
    "headline",
    [
        "3 otter pups draw 1200 visitors to Millstone Zoo",
        "Zoe Hart's Otter Watch gets help from the US",
        "An Iranian keeper greets the pups",
        "Residents welcome the otters",
        "Putin and Zelensky see otters in Beijing",
        "北京的水獭",
    ],
)
def test_names_and_numbers_from_the_posts_pass_in_any_spelling(headline):
    assert judge(headline) is None


@pytest.mark.parametrize(
    ("headline", "fault"),
    [
        ("Four otter pups are born", "number"),
        ("Otter pups draw 12,000 visitors", "number"),
        ("Otter pups draw millions", "number"),
        ("Otter pups draw 77 visitors", "number"),
        ("Otter pups greet Queen Beatrix", "name"),
        ("Beatrix greets the otter pups", "name"),
        ("A keeper from Iraq greets the pups", "name"),
        ("上海的水獭", "name"),
        ("See the pups at https://zoo.example/p/77", "link"),
        ("See the pups at zoo.example", "link"),
        ("See the pups at MILLSTONE.ZOO", "link"),
        ("See the pups at выдры.рф", "link"),
        ("五百只水獭", "number"),
        ("Ask @everyone about the pups", "mention"),
        ("<b>Otter pups</b>", "markup"),
        ("otter " * 30, "too long"),
    ],
)
def test_anything_else_is_rejected(headline, fault):
    assert fault in judge(headline)


def test_a_capital_is_no_name_if_the_collection_writes_that_word_in_lower_case():
    assert "name" in judge("Crowds greet the otter pups")
    assert judge("Crowds greet the otter pups", ordinary=["crowds"]) is None


@pytest.mark.parametrize(
    "answer",
    [
        "Headline: Otters born\nSummary: Dr. Hart saw them. They are well.",
        'Sure!\n\n**Headline:** "Otters born."\n\n**Summary:**\nDr. Hart saw them.\nThey are well. A third.',
        "**Titre :** Otters born\n**Résumé :** Dr. Hart saw them. They are well.",
        "标题：Otters born\n摘要：Dr. Hart saw them. They are well.",
        "<think>Headline: no\nhmm</think>Otters born\nDr. Hart saw them. They are well.",
    ],
)
def test_an_answer_is_read_as_models_write_it(answer):
    assert parse_answer(answer) == ("Otters born", "Dr. Hart saw them. They are well.")


def test_a_title_before_a_name_ends_no_sentence():
    summary = "Otters were born. Sen. Hart and Prof. Lee saw them."
    assert parse_answer(f"Otters: three born\n{summary}") == ("Otters: three born", summary)


@pytest.mark.parametrize(
    "answer", ["Otters born.", "I'm sorry.\nThese posts cannot be summarised.", "Headline: ...\nSummary: ..."]
)
def test_one_line_a_refusal_or_a_blank_is_no_answer(answer):
    assert parse_answer(answer) is None
