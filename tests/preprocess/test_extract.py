import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.config.options import Options
from hottopic.posts import ADULT, UNQUOTABLE
from hottopic.preprocess.extract import extract_terms, extract_terms_by_day
from hottopic.preprocess.words import cut_unspaced
from tests.made_up import post, table
from tests.preprocess.shortcuts import extract, list_terms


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
        ("ไฟไหม้", "ไฟไหม้"),
        ("Пожары near the bridges 東京都の地震", "bridg пожар 地震 東京"),
        ("map https://example.org/wiki/Bridge_(dental_work), https://example.org/wiki/北京大学", "map"),
        ("https://example.org/a\xa0ferry", "ferri"),
        ("news: herald.example.com, bbc.co.uk ann@example.org", "news"),
        ("Booking.com is down.It broke", "book broke"),
        ("C++, c#, S&P, AT&T and R&B", "at&t c# c++ r&b s&p"),
        ("F-35 F35 Су-57 GPT-4o K-pop kpop COVID-19 well-known", "19 covid f35 gpt4o known kpop well су57"),
        ("U.S. US u.s. U.K. UK at 5 p.m. with us", "uk us"),
        ("171,000; 171.000; 171 000; 171\u202f000; 171000", "171000"),
        ("Expo2030; Expo 2030", "2030 expo"),
        ("3.5 3,5 $1.2bn 0.001 2-1 2–1 9/11 10:30 1,234.56", "0.001 1.2bn 10:30 1234.56 2-1 3.5 9/11"),
        ("top 10 123 times in 2012 100", "10 100 123 2012 time top"),
        ("Ferry™ №12", "12 ferri"),
        (
            "ferry:blob_cat: :wave::skin-tone-2: <:party:1234> :cat@example.social: [doge]<U+0001F602>",
            "ferri",
        ),
        ("FIRE:port:closed 10:30:45", "10:30:45 close fire port"),
        ("Wałęsa Walesa", "walesa"),
        ("bão của tôi ở cây xăng, #xăng", "#xang bão cây cây_xăng xăng"),
        ('צה"ל', 'צה"ל'),
    ],
)
def test_a_text_becomes_terms(text, expected):
    assert list_terms(text) == [expected]


@pytest.mark.parametrize(
    ("stretched", "day", "expected"),
    [
        ("gooood", "god god", "good"),
        ("cooool sweeeet helllooo", "", "cool hello sweet"),
        ("soooo tooooo offff aaaa", "", ""),
        ("ballooooon", "balloon", "balloon"),
        ("ballooooon", "", "ballon"),
        ("stormmm", "storm", "storm"),
        ("IEEE Schifffahrt", "", "ieee schifffahrt"),
        ("WWIII XVIII", "WWI WWII XVI", "wwiii xviii"),
    ],
)
def test_a_stretched_word_is_the_word_that_was_meant(stretched, day, expected):
    assert list_terms(stretched, day)[0] == list_terms(expected)[0]


def test_a_chinese_name_is_learned_from_the_day_and_its_short_form_is_the_name():
    texts = ["迪丽热巴出席活动", "喜欢迪丽热巴", "采访迪丽热巴本人", "热巴生日"]
    assert list_terms(*texts) == [
        "出席 活动 迪丽热巴",
        "喜欢 迪丽热巴",
        "本人 迪丽热巴 采访",
        "生日 迪丽热巴",
    ]


def test_a_new_chinese_word_takes_in_neither_a_verb_nor_a_common_word():
    texts = ["专家称新冠疫苗有效", "新冠疫苗上市", "接种新冠疫苗"]
    assert list_terms(*texts) == ["专家 新冠 有效 疫苗", "上市 新冠 疫苗", "接种 新冠 疫苗"]


def test_a_thai_compound_is_joined_when_the_day_uses_it():
    assert list_terms("ระวังน้ำท่วม", "น้ำท่วมถนน", "ทหารน้ำท่วม")[1] == "ถนน น้ำท่วม"


def test_a_korean_noun_keeps_a_last_syllable_that_looks_like_a_particle():
    assert list_terms("경기 경기도 경기도에 고양이 물가") == ["경기 경기도 고양이 물가"]


def test_kanji_alone_are_cut_as_the_rest_of_their_post():
    assert list_terms("電気料金、値上げしますね", "電氣費用，他們說的") == ["値上げ 料金 電気", "电气 费用"]


def test_unspaced_text_is_cut_with_nothing_left_out():
    cut = cut_unspaced(pa.array(["新款iPhone手機", "地震で倒れた", "ทหารไปแล้ว", "#山火救援", "ferry"]))
    assert cut.to_pylist() == ["新款 iPhone 手機", "地震 で 倒れ た", "ทหาร ไป แล้ว", "#山火救援", "ferry"]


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


def test_the_size_of_a_batch_changes_nothing(monkeypatch):
    texts = ["ferry late", None, "late bus 171 000", "", "bus #ferry"]
    whole = list_terms(*texts)
    monkeypatch.setattr("hottopic.preprocess.words.BATCH", 2)
    assert list_terms(*texts) == whole == ["ferri late", "", "171000 bus late", "", "#ferry bus ferri"]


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


def test_a_stop_word_stops_the_handle_of_that_name():
    text = "@Acme @acme.bsky.social and @acme@example.social @acme_fans"
    assert list_terms(text, stop_words=("acme",)) == ["@acme_fans"]


def test_a_stop_word_goes_in_the_forms_of_its_language():
    texts = [
        "颱風 迪丽热巴来了",
        "迪丽热巴的生日",
        "地震で揺れました",
        "지진으로 학교",
        "Bu depremden sonra çadır",
    ]
    stop_words = ("台风", "迪丽热巴", "揺れる", "지진", "deprem")
    assert list_terms(*texts, stop_words=stop_words) == ["", "生日", "地震", "학교", "cadir"]


def test_numbers_and_symbols_are_spelled_whole_and_a_word_is_not_shouted():
    spellings = extract("171,000 F-35 C++ U.S. 3.5 FLOOD flood NASA NASA Nasa").spellings
    assert spellings.to_pylist() == ["171,000", "3.5", "C++", "F-35", "flood", "NASA", "U.S."]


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


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.lists(
        st.text(
            st.characters(codec="utf-8") | st.sampled_from("#@ &;:.-'1ae火ーの지بשก\n\u2028\0ำ́"), max_size=30
        ),
        max_size=5,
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


PIECES = [
    "ferry",
    "Ferry",
    "goood",
    "good",
    "#a",
    "@b",
    "les",
    "sont",
    "台風",
    "颱風來了",
    "の",
    "bão",
    "số",
    "là",
    "น้ำท่วม",
]
TEXTS = st.none() | st.lists(
    st.sampled_from([*PIECES, "지진도", "지진", "depremde", "deprem"]), max_size=6
).map(" ".join)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(st.lists(TEXTS, max_size=7), min_size=2, max_size=4))
def test_no_day_changes_the_terms_of_another(texts_by_day):
    days = [table(*(post(str(row), text) for row, text in enumerate(texts))) for texts in texts_by_day]
    for day, together in zip(days, extract_terms_by_day(days, Options()), strict=True):
        alone = extract_terms(day, Options())
        assert (together.vocabulary, together.spellings) == (alone.vocabulary, alone.spellings)
        assert together.counts.toarray().tolist() == alone.counts.toarray().tolist()
