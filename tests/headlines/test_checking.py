import pytest

from hottopic.headlines.asking import Written, parse_answer
from hottopic.headlines.checking import find_fault

POSTS = [
    "Three otter pups born at Millstone Zoo, 1,200 visitors queue #OtterWatch https://zoo.example/p/77",
    "Keeper Zoë Hart flew in from Iran, and the U.S. sent fish &amp; toys",
    "Путин и Зеленский",
    "北京动物园的水獭",
]


def never_ask(answer):
    raise AssertionError("The model was asked for the names.")


def judge(headline, summary="The pups are well.", ordinary=(), posts=POSTS, ask=never_ask):
    return find_fault(Written(headline, summary), posts, lambda words: words & set(ordinary), ask)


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


def test_a_name_may_be_part_of_a_handle():
    posts = ["@UKFerries lost the otter of @zoehartley"]
    assert judge("UK Ferries lose the otter of Hartley", posts=posts) is None
    assert "name" in judge("UK Airways lose the otter", posts=posts)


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


@pytest.mark.parametrize("answer", ["Otters born.", "Headline: ...\nSummary: ..."])
def test_one_line_or_a_blank_is_no_answer(answer):
    assert parse_answer(answer) is None


@pytest.mark.parametrize(
    "refusal",
    [
        "I’m sorry.",
        "Je ne peux pas les résumer.",
        "Извините, я не могу.",
        "抱歉，我无法总结。",
        "عذراً، لا أستطيع.",
    ],
)
def test_a_refusal_is_rejected_in_either_line(refusal):
    assert judge(refusal) == judge("Otter pups", refusal) == "it is a refusal"


def test_a_word_that_only_begins_like_a_refusal_is_none():
    assert judge("Sorrysburg otters", posts=["otters in Sorrysburg"]) is None


@pytest.mark.parametrize(
    ("sentence", "true", "false"),
    [
        ("Il y a {} loutres dans le zoo et elles sont petites.", "trois", "quatre"),
        (
            "Il y a {} visiteurs dans le zoo et ils sont contents.",
            "mille deux cents",
            "des milliers de milliards",
        ),
        ("Il y a {} visiteurs dans le zoo et ils sont contents.", "1 200", "1 300"),
        ("Hay {} nutrias en el zoo y son muy pequeñas.", "tres", "veintidós"),
        ("Это история о {} выдрах, и она не кончилась.", "трёх", "пяти"),
        ("Onlar bir {} yavru için çok sevindi ve bu iyi.", "üç", "yüzlerce"),
        ("{}只水獭", "三", "七"),
        ("{} ऊदबिलाव पैदा हुए हैं।", "तीन", "सात"),
        ("ولدت {} ثعالب في الحديقة", "٣", "سبعة"),
        ("นากเกิด{}ตัว", "สาม", "ห้า"),
    ],
)
def test_a_number_must_be_in_the_posts_in_any_language(sentence, true, false):
    assert judge(sentence.format(true), "", ask=lambda answer: []) is None
    assert "number" in judge(sentence.format(false), "")


def test_a_post_of_thousands_of_digits_is_no_trouble():
    assert judge("The otter pups", posts=["9" * 5000]) is None


def test_a_number_that_the_posts_spell_in_their_language_may_be_given_in_digits():
    posts = ["Il y a sept loutres dans le zoo et elles sont petites"]
    assert judge("The zoo has 7 otters", posts=posts) is None
    assert "number" in judge("The zoo has 8 otters", posts=posts)


@pytest.mark.parametrize(
    ("post", "sentence", "true", "false"),
    [
        ("横浜でカワウソが生まれた", "{}の動物園で赤ちゃんが誕生", "横浜", "札幌"),
        ("부산에서 수달이 태어났다", "{}에서 새끼가 태어났다", "부산", "서울"),
        (
            "Otters were born in Germany",
            "Des loutres sont nées en {} et elles vont bien",
            "Allemagne",
            "Espagne",
        ),
        ("Otters were born in Germany", "ولدت ثعالب في {}", "ألمانيا", "إسبانيا"),
        ("ولدت ثعالب في القاهرة", "The otters are born in {}", "Cairo", "Beirut"),
        ("ट्रंप ने ऊदबिलाव देखे", "The otters meet {}", "Trump", "Clinton"),
    ],
)
def test_a_name_must_be_in_the_posts_in_any_script(post, sentence, true, false):
    assert judge(sentence.format(true), "", posts=[post], ask=lambda answer: []) is None
    assert "name" in judge(sentence.format(false), "", posts=[post])


@pytest.mark.parametrize(
    ("post", "sentence", "true", "false"),
    [
        ("سلمى ترعى الثعالب", "الحارسة {} تطعم الثعالب", "سلمى", "فاطمة"),
        ("Keeper Barlund feeds the otters", "{} ने ऊदबिलावों को खिलाया", "बारलुंड", "शर्मा"),
        (
            "Keeper Barlund feeds the otters",
            "Die Pflegerin {} ist bei den Tieren und sie ist froh",
            "Barlund",
            "Meier",
        ),
    ],
)
def test_where_capitals_do_not_show_names_the_model_lists_them(post, sentence, true, false):
    assert judge(sentence.format(true), "", posts=[post], ask=lambda answer: [true]) is None
    assert "no post has" in judge(sentence.format(false), "", posts=[post], ask=lambda answer: [false])
    assert "cannot be checked" in judge(sentence.format(true), "", posts=[post], ask=lambda answer: None)


def test_an_answer_in_the_posts_own_words_needs_no_list():
    assert judge("الثعالب في الحديقة", "", posts=["ولدت ثعالب في حديقة"]) is None
