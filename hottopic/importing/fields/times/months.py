"""Dates whose month is a word, in any of the languages most used online. The names are Unicode CLDR's."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

LANGUAGES = "en es pt fr de it nl id ms tr pl cs sk ro hu sv da nb fi el ru uk bg ar he fa hi bn th vi fil ca"
# What Excel and older systems write, and CLDR does not.
OTHER_SPELLINGS = {"mrz": 3, "agt": 8, "ags": 8, "nop": 11, "nopember": 11, "pebruari": 2, "setiembre": 9}
LONG_FILLERS = {"pukul", "horas", "heures", "года", "року", "roku", "alle", "ngay", "เวลา"}
MAX_FILLER_LETTERS = 3  # such as "de", "um", "à", "às" and "Uhr"
BUDDHIST_ERA = 543  # Thai years are counted from 543 BC


@dataclass(frozen=True)
class Names:
    months: dict[str, int]
    weekdays: set[str]
    pattern: re.Pattern[str]  # finds any of them, the longest first


def parse_named_month(text: str) -> tuple[int | None, int, int] | None:
    """Return the year if there is one, the month and the day; or None if the text is anything but a date."""
    names, text = _load_names(), _fold(text)
    found = names.pattern.findall(text)
    months = [name for name in found if name in names.months]
    if len(months) == 2 and months[0] in names.weekdays:  # "mar" is both Tuesday and March in Spanish
        del months[0]
    rest = names.pattern.sub(" ", text)
    words, numbers = re.findall(r"[^\d\s]+", rest), re.findall(r"\d+", rest)
    if len(months) != 1 or any(len(word) > MAX_FILLER_LETTERS and word not in LONG_FILLERS for word in words):
        return None
    if len(numbers) == 2 and len(numbers[0]) == 4:
        numbers.reverse()
    if len(numbers) not in (1, 2) or len(numbers[0]) > 2:
        return None
    year = int(numbers[1]) if numbers[1:] else None
    return year - BUDDHIST_ERA if year and year > 2500 else year, names.months[months[0]], int(numbers[0])


def _fold(text: str) -> str:
    """Drop case, accents and punctuation."""
    text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(re.sub(r"[.,/()'،-]", " ", text).split())


@cache
def _load_names() -> Names:
    from babel import Locale  # most files never need it

    meanings: dict[str, set[int]] = defaultdict(set)
    weekdays = set()
    for locale in map(Locale, LANGUAGES.split()):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                weekdays |= {_fold(name) for name in locale.days[context][width].values()}
                for number, name in locale.months[context][width].items():
                    meanings[_fold(name)].add(number)
    months = {
        name: min(numbers) for name, numbers in meanings.items() if len(numbers) == 1 and not name.isdigit()
    }
    months |= OTHER_SPELLINGS
    longest_first = sorted({*months, *weekdays}, key=len, reverse=True)
    either = "|".join(re.escape(name) + r"(?!\d)" * name[-1].isdigit() for name in longest_first)
    return Names(months, weekdays, re.compile(rf"(?<![^\d ])(?:{either})(?![^\d ])"))
