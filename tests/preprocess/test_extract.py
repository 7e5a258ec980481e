import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.config.options import Options
from hottopic.posts import ADULT, UNQUOTABLE
from hottopic.preprocess.extract import extract_terms
from tests.made_up import post, table


def extract(*texts, authors=None, **options):
    authors = authors or [None] * len(texts)
    posts = [post(str(row), text, author=authors[row]) for row, text in enumerate(texts)]
    return extract_terms(table(*posts), Options(**options))


def list_terms(*texts, **options):
    terms = extract(*texts, **options)
    vocabulary = terms.vocabulary.to_pylist()
    return [" ".join(vocabulary[column] for column in row.nonzero()[0]) for row in terms.counts.toarray()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Bridges are FLOODING!", "bridg flood"),
        ("goooooal, sooo 2000", "2000 goal"),
        ("Man and son die in war; fire bill won't pass", "bill die fire man pass son war"),
        ("fish &amp; chips &amp;amp; caf&eacute; &#39;tea&#39;", "cafe chip fish tea"),
        pytest.param("odd &amp;#" + "9" * 5000 + ";", "odd", id="overlong entity"),
        ("𝐁𝐨𝐥𝐝 ｗｉｄｅ cafe\u0301 so\xadft", "bold cafe soft wide"),
        ("see:https://a.org/x?y=z (www.b.org) pic.twitter.com/abc t.co/x HTTP://C.ORG", "see"),
        ("RT @Port_News: #StormWilla2 #gale", "#gale #stormwilla2 @port_news gale storm willa"),
        ("thanks @ann@example.social and @bo.bsky.social.", "@ann@example.social @bo.bsky.social thank"),
        ("🔥 ❤️ 👩‍🚒 1️⃣ ... # @", ""),
        ("#山火救援#消防员正在山上灭火[泪]O网页链接", "#山火救援 山上 山火 救援 消防员 灭火"),
        ("看https://t.cn/abc新款iPhone手机@小明同学 哈哈哈哈", "@小明同学 iphon 手机 新款 看"),
        ("東京でマラソンが始まる", "マラソン 始まる 東京"),
        ("Пожары в городе и на складе", "город пожар склад"),
        ("حريق في المدينة", "حريق مدين"),
        ("शहर बाढ़", "बाढ शहर"),
        ("서울 화재", "서울 화재"),
        ("ไฟไหม้", "ไฟ ไหม้"),
    ],
)
def test_a_text_becomes_terms(text, expected):
    assert list_terms(text) == [expected]


def test_each_post_of_a_mixed_file_is_read_in_its_own_language():
    expected = {
        "They die in the war with his son": "die son war",
        "Die Brücken sind gesperrt, und es war kalt": "bruck gesperrt kalt",
        "Les ponts sont fermés et l'eau monte dans son jardin": "eau ferm jardin mont pont",
        "Los puentes están cerrados y son muy viejos": "cerr puent viej",
        "As pontes não estão fechadas, mas são velhas": "fech pont velh",
        "我们的大桥已经关闭了": "关闭 大桥",
    }
    assert list_terms(*expected) == list(expected.values())


def test_a_post_with_no_clue_takes_the_language_of_its_day():
    assert list_terms("Ponts fermés", *["Les ponts sont fermés"] * 3) == ["ferm pont"] * 4


def test_terms_are_counted_and_spelled_as_most_often_written():
    terms = extract("Floods floods #HighWater", "flooding floods #highwater #HighWater @ann")
    assert dict(zip(terms.vocabulary.to_pylist(), terms.spellings.to_pylist(), strict=True)) == {
        "#highwater": "#HighWater",
        "@ann": "",
        "flood": "floods",
        "high": "High",
        "highwat": "highwater",
        "water": "Water",
    }
    assert terms.counts.toarray()[:, :3].tolist() == [[1, 0, 2], [2, 1, 2]]
    assert terms.count_posts().posts_with_term[:3].tolist() == [2, 1, 2]


def test_stop_words_go_in_every_form():
    texts = ["Rockets from ACME #acme @acme launch", "#Sale today", "小米手机发布"]
    assert list_terms(*texts, stop_words=("Rocket", "acme", "@Acme", "#sale", "小米手机")) == [
        "launch",
        "today",
        "发布",
    ]


def test_a_post_with_a_muted_word_or_phrase_has_no_terms():
    muted = ["Big GIVEAWAY!", "#giveaway now", "free\n coins", "转发抽奖活动", "c++ (jobs)", "Ｅ&#84;É chaud"]
    kept = ["giveaways", "carefree coins", "free parking", "société"]
    words = ("giveaway", "Free coins", "抽奖", "C++ (", "eté", " ")
    assert [bool(terms) for terms in list_terms(*muted, *kept, muted_words=words)] == [False] * 6 + [True] * 4


def test_thousands_of_words_can_be_muted():
    muted = tuple(f"spam{number}x" for number in range(3000))
    assert list_terms("buy spam2999x", "buy spam3000x", muted_words=muted) == ["", "buy spam3000x"]


def test_a_post_by_a_muted_author_has_no_terms():
    authors = ["SpamBot", "@other", "spambot2", None]
    terms = list_terms(*["ferry"] * 4, authors=authors, muted_authors=("@spambot", "Other"))
    assert terms == ["", "", "ferri", "ferri"]


def test_a_muted_author_is_also_known_by_the_handle():
    posts = table(*(post(name, "ferry", author=f"did:plc:{name}", handle=f"{name}.example") for name in "ab"))
    assert extract_terms(posts, Options(muted_authors=("@A.example",))).counts.sum(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize(("adult_posts", "expected"), [(False, [0, 1, 1]), (True, [1, 1, 1])])
def test_an_adult_post_has_terms_only_if_the_options_allow(adult_posts, expected):
    posts = table(*(post(str(kind), "ferry", restriction=kind) for kind in (ADULT, UNQUOTABLE, None)))
    assert extract_terms(posts, Options(adult_posts=adult_posts)).counts.sum(axis=1).tolist() == expected


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    st.lists(
        st.text(st.characters(codec="utf-8") | st.sampled_from("#@ &;ae火ー\0ำ́"), max_size=30), max_size=5
    )
)
def test_any_texts_give_well_formed_terms(texts):
    terms = extract(*texts, muted_words=tuple(texts[4:]), stop_words=tuple(texts[3:4]))
    vocabulary = terms.vocabulary.to_pylist()
    assert vocabulary == sorted(set(vocabulary))
    assert all(term.split() == [term] and "\0" not in term for term in vocabulary)
    assert terms.counts.shape == (len(texts), len(terms.spellings))
    assert terms.counts.has_canonical_format
    assert (terms.count_posts().posts_with_term > 0).all()
