from itertools import product
from string import ascii_lowercase

import pytest
from nltk.stem.snowball import SnowballStemmer

from hottopic.preprocess.stemmers import LANGUAGES, find_stemmer

SUFFIXES = """s ies ed eed ing ingly y ational enci izer ator alism iviti fulness icate ative ance able
ement ent ant ion ous ic er ll amente ción ções ungen heit euses èrent ами ость"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_stems_are_those_of_nltk_imported_whole(language):
    endings = SUFFIXES.split() + ["".join(pair) for pair in product(ascii_lowercase, repeat=2)]
    words = [root + ending for root in ("generat", "adopt", "работ") for ending in endings]
    assert list(map(find_stemmer(language), words)) == list(
        map(SnowballStemmer(LANGUAGES[language]).stem, words)
    )
