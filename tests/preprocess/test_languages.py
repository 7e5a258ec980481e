"""Two made-up posts in each language, which hold the same [content words] in different forms."""

import re

import pytest

from hottopic.preprocess.identifying import is_written_in
from hottopic.preprocess.languages import SCRIPTS, read_languages
from tests.preprocess.shortcuts import list_terms

POSTS = {
    "latin/en": ("The [floods] have not been in our [cities]", "It was a [flood], and in this [city]"),
    "latin/fr": ("Les [grèves] sont dans toutes les [écoles]", "Il y a une [greve] à l'[école] et pas ici"),
    "latin/es": ("Hay [huelgas] en todos los [colegios]", "La [huelga] no es de este [colegio], pero sí"),
    "latin/pt": ("Não há [greves] nas nossas [escolas]", "A [greve] já está em uma [escola] também"),
    "latin/de": ("Die [Streiks] sind nicht in den [Schulen]", "Ein [Streik] ist auch an der [Schule]"),
    "latin/it": ("Gli [scioperi] non sono nelle [scuole]", "Lo [sciopero] è anche della [scuola]"),
    "latin/nl": ("De [stakingen] zijn niet op onze [scholen]", "Er is ook een [staking] bij het [school]"),
    "latin/id": ("[Harga] itu tidak untuk [beras] yang ini", "[Harganya] sudah dari [beras] kami juga"),
    "latin/tr": ("Bu [deprem] [IŞIKLI] için çok değil", "[Depremlerden] sonra [Işıklı]'nın bir şeyi yok"),
    "latin/pl": ("To nie jest [strajk] w naszej [szkole]", "Czy już po [strajku] dla tej [szkoły]"),
    "latin/vi": ("[Bão] đã đến [Hòa] của chúng tôi", "Không có [bão] ở [Hoà] này đâu"),
    "latin/cs": ("Tohle není [stávka] pro naše [školy]", "Už jsme po [stávce], ale ještě ve [škole]"),
    "latin/sv": ("Det är inte någon [strejk] på [bussen]", "Efter [strejken] och från våra [bussar]"),
    "latin/hu": ("Ez nem egy [vihar] a [városban]", "A [viharok] miatt már nincs [város]"),
    "latin/ro": ("Nu este [grevă] în această [școală]", "După [greva] lor și din [şcoala] noastră"),
    "latin/da": ("Der er ikke nogen [strejke] på [skolen]", "Hvad blev [strejken] af, og vores [skoler]"),
    "latin/fi": ("Tämä ei ole [tulva] meidän [koulussa]", "[Tulvan] jälkeen on myös [koulu]"),
    "latin/no": ("Det er ikke noen [streik] på [skolen]", "Hva ble [streiken] av, og våre [skoler]"),
    "latin/sk": ("Toto nie je [štrajk] pre naše [školy]", "Už sme po [štrajku], ale ešte v [škole]"),
    "latin/hr": ("Ovo nije [poplava] u ovom [gradu]", "Zbog [poplave] više nema [grada]"),
    "latin/ca": ("Això no és un [incendi] amb els [cotxes]", "Aquests [incendis] també són del [cotxe]"),
    "latin/sl": ("To ni [stavka], ker je tudi v [šoli]", "Zaradi [stavke] zdaj še ni [šole]"),
    "latin/lt": ("Tai nėra [streikas] mūsų [mieste]", "Dėl [streiko] jau buvo ir [miestas]"),
    "latin/tl": (
        "Ang [bagyo] at ang mga [victims] ay dito na naman",
        "Wala pa ang [bagyo] para sa [victim] of this",
    ),
    "latin/hi": ("Yeh [baarish] [Dilli] mein nahi hai", "Kya [baarish] abhi bhi [Dilli] se hogi"),
    "cyrillic/ru": ("Это не [пожар] в нашей [школе]", "После [пожаров] ещё были эти [школы]"),
    "cyrillic/uk": ("Це не [пожежа] на цьому [об'єкті]", "Після [пожежі] вже немає [об’єкта]"),
    "cyrillic/bg": ("Това не е [стачка] във [влака]", "След [стачката] вече няма [влакове]"),
    "cyrillic/sr": ("Ово није [поплава] у овом [граду]", "Због [поплаве] више нема [града]"),
    "greek/el": ("Αυτός δεν είναι [σεισμός] στην [Αθήνα]", "ΜΕΤΑ ΑΠΟ ΤΟΝ [ΣΕΙΣΜΟ] ΤΗΣ [ΑΘΗΝΑΣ]"),
    "hebrew/he": ("זאת לא [שביתה] של [המורים]", "וגם אחרי [השביתה] אין [למורים] כלום"),
    "arabic/ar": ("هذه ليست [أمطار] في [الإسكندرية]", "وهذا من [الأمطـــار] التي [بالاسكندريه]"),
    "arabic/fa": ("این [قیمت] برای [بنزین] نیست", "[قيمت‌ها] که از [بنزين] هم بود"),
    "arabic/ur": ("یہ [زلزلہ] ہمارے [شہر] میں نہیں ہے", "[زلزلے] کے بعد [شہروں] سے بھی"),
    "devanagari/hi": ("यह [कीमत] तो [प्याज] की नहीं है", "इन [कीमतों] में [प्याज़] भी हैं"),
    "bengali/bn": ("এই [বন্যা] আমাদের [শহরে] নয়", "[বন্যার] পরে [শহর] আর নেই"),
    "tamil/ta": ("இந்த [வெள்ளம்] [சென்னை] இல்லை", "அந்த [வெள்ளத்தில்] [சென்னையில்] தான்"),
    "thai/th": ("[ทหาร]จะไม่ไปที่[น้ำ]นะครับ", "มี[ทหาร]อยู่ใน[น้ำ]แล้ว"),
    "lao/lo": ("[ຝົນ]ຢູ່ໃນ[ເມືອງ]ນີ້", "ບໍ່ມີ[ຝົນ]ໃນ[ເມືອງ]"),
    "khmer/km": ("[ភ្លៀង]នៅ[ផ្សារ]នេះ", "មាន[ភ្លៀង]ក្នុង[ផ្សារ]"),
    "myanmar/my": ("[မိုး]က[မြို့]မှာ", "[မိုး]နဲ့[မြို့]ကို"),
    "hangul/ko": ("[지진이] 진짜 [학교를] [흔들었다] ㅠㅠ", "이번 [지진도] [학교에서] 너무 [흔들어요]"),
    "han/zh": ("其实我觉得[台风]已经到了[机场]", "雖然[颱風]應該還沒有到[機場]"),
    "han/ja": ("また[地震]で[おにぎり]が[倒れ]ました", "この[地震]は[おにぎり]も[倒れる]のかな"),
}


def list_marked_terms(marked_posts):
    return [terms.split() for terms in list_terms(*(re.sub(r"[][]", "", marked) for marked in marked_posts))]


@pytest.fixture(scope="module")
def mixed_day():
    terms = list_marked_terms([marked for pair in POSTS.values() for marked in pair])
    return dict(zip(POSTS, zip(terms[::2], terms[1::2], strict=True), strict=True))


def test_every_language_has_posts_here():
    assert set(POSTS) == {f"{script}/{each.code}" for script in SCRIPTS for each in read_languages(script)}


@pytest.mark.parametrize("language", POSTS)
def test_forms_of_a_word_share_a_term_and_function_words_have_none(language, mixed_day):
    first, second = list_marked_terms(POSTS[language])
    assert first == second
    assert len(first) == POSTS[language][0].count("[")
    assert mixed_day[language] == (first, second)


@pytest.mark.parametrize("language", POSTS)
def test_one_text_shows_its_language(language):
    text = re.sub(r"[][]", "", " ".join(POSTS[language]))
    assert is_written_in(text, ["xx", language.partition("/")[2]])
    assert not is_written_in(text, ["fr" if language == "latin/en" else "en"])


@pytest.mark.parametrize(
    "text", ["", "Berlin 2025", "#the #and https://example.org/of/the", "東 is the sign"]
)
def test_a_text_with_no_clear_evidence_is_in_no_language(text):
    assert not is_written_in(text, ["de", "zh", "ja"])
    assert is_written_in(text, ["en"]) == text.endswith("sign")
