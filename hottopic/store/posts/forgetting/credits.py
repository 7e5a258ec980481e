"""Where a text says that it repeats somebody's words: RT @name, QT @name, "@name: and Weibo's //@name:."""

import re
from collections.abc import Iterator

OPENING_CHARACTERS = 60  # a retweet that was cut to 140 characters still has this many of the original's
_AT = "[ \u00a0\u3000]{0,3}[.]?[@＠]"
# A cheap first test, which means the same to Python, RE2 and PostgreSQL.
MAY_CREDIT = rf"""(?:[RQMrqm][Tt]:?|//|转发|轉發|["“«]|Retweeted [^@]{{1,60}}\(){_AT}"""

_CREDIT = re.compile(
    rf"""(?: (?<![A-Za-z0-9])(?:Q?RT|QT|MT):? {_AT}
            # Japanese may follow a name with no space, so other scripts count only before a colon.
            (?: (?P<retweeted>did:\w+:[A-Za-z0-9.-]+ | [\w.@-]+(?=[:：]) | [A-Za-z0-9_.@-]++) )
            (?!['’]s\b)  # "Please RT @name's appeal" repeats nothing
          | (?://|转发|轉發|["“«]|Retweeted\ [^@]{{1,60}}\() {_AT}
            (?P<quoted>[\w.@·-]+) \)? (?=\ ?[:：]) )""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_WORDS = re.compile(r"https?://\S+|&\w+;|[\W_]+")


def list_credits(text: str) -> Iterator[tuple[str, str]]:
    """Yield each credited name, with the opening of the words that follow it."""
    for credit in _CREDIT.finditer(text):
        name = (credit["retweeted"] or credit["quoted"]).rstrip(".-")
        yield name, find_opening(text[credit.end() : credit.end() + 10 * OPENING_CHARACTERS])


def find_opening(text: str) -> str:
    """Return a text's first letters and digits, by which a repost of it is known though links differ."""
    own_words = text[: 10 * OPENING_CHARACTERS].lstrip(" :：").partition("//@")[0]
    return _NOT_WORDS.sub("", own_words).lower()[:OPENING_CHARACTERS]
