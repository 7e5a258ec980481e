"""SQL conditions that pick the stored posts worth tracing. Each may pick too many, but never too few.

No index can serve them, so each costs a scan of the posts, most of it in regular expressions.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from hottopic.store.posts.forgetting.credits import MAY_CREDIT
from hottopic.store.posts.forgetting.traces import Digests, digest_in_sql

HAS_AT_SIGN = "(strpos(text, '@') > 0 or strpos(text, '＠') > 0)"  # far cheaper than a regular expression
START_CHARACTERS = 12


@dataclass(frozen=True)
class Candidates:
    """A condition, with a value for each %(name)s in it. Two that are joined must not share a name."""

    condition: str
    values: dict[str, object] = field(default_factory=dict)

    def __or__(self, other: "Candidates") -> "Candidates":
        return Candidates(f"{self.condition} or {other.condition}", self.values | other.values)


NO_POSTS = Candidates("false")


def written_by(names: Iterable[str]) -> Candidates:
    """Pick the posts that have one of the names as their author or handle, or in an id that is an address."""
    choices = _match_any(names)
    return Candidates(
        "author ~* %(author)s or handle ~* %(author)s or (strpos(id, '://') > 0 and id ~* %(account)s)",
        {"author": f"^@?{choices}(@|$)", "account": choices},
    )


def referring_to(names: Iterable[str]) -> Candidates:
    """Pick the posts whose columns say that they repost or quote somebody of these names."""
    condition = " or ".join(f"{each} ~* %(names)s" for each in ("original_author", "repost_of", "quote_of"))
    return Candidates(condition, {"names": _match_any(names)})


def crediting(names: Iterable[str]) -> Candidates:
    """Pick the posts whose text credits one of the names, as "RT @name" does."""
    choices = _match_any(names)
    # The short expression takes under half the time of the long one, and leaves it few texts.
    return Candidates(
        f"{HAS_AT_SIGN} and text ~* %(mention)s and text ~* %(credit)s",
        {"mention": f"[@＠]{choices}", "credit": MAY_CREDIT + choices},
    )


def crediting_anybody() -> Candidates:
    return Candidates(f"{HAS_AT_SIGN} and text ~ %(any_credit)s", {"any_credit": MAY_CREDIT})


def repeating(texts: Iterable[str]) -> Candidates:
    """Pick the posts in which one of the texts begins, at their own start or after an @name."""
    starts, mentions = set(), set()
    for text in texts:
        start, _, rest = text.partition("@")
        if start:
            starts.add(start[:START_CHARACTERS])
        else:  # a reply is known by its first mention, since all replies begin alike
            mentions.add(rest.partition("@")[0][:START_CHARACTERS])
    begins = f"left({{}}, {START_CHARACTERS}) in (select unnest(%({{}})s::text[]))".format
    after_name = begins(r"regexp_replace(piece, '^[^\s:：]*[\s:：]*', '')", "starts")
    return Candidates(
        f"""{begins("split_part(text, '@', 1)", "starts")} or (strpos(text, '@') > 0 and exists (
                select from unnest(string_to_array(text, '@')) piece
                where {after_name} or {begins("piece", "mentions")}))""",
        {"starts": sorted(starts), "mentions": sorted(mentions)},
    )


def hashing_to(digests: Digests, *columns: str) -> Candidates:
    """Pick the posts with one of the digests in a column. Of a pruned post, nothing else is known."""
    if not len(digests):
        return NO_POSTS
    name = "_".join(["hashed", *columns])
    condition = " or ".join(
        f"{digest_in_sql(column)} in (select unnest(%({name})s::bigint[]))" for column in columns
    )
    return Candidates(condition, {name: np.unique(digests).tolist()})


def equal_to(values: set[str], *columns: str) -> Candidates:
    """Pick the posts with one of the values in a column. Case and a leading @ make no difference."""
    if not values:
        return NO_POSTS
    name, fold = "_".join(["written", *columns]), """lower(ltrim({}, '@') collate "default")""".format
    folded = f"select {fold('value')} from unnest(%({name})s::text[]) value"
    return Candidates(" or ".join(f"{fold(each)} in ({folded})" for each in columns), {name: sorted(values)})


def _match_any(names: Iterable[str]) -> str:
    """Return a regular expression for the names without their servers, which a credit may leave out."""
    return f"({'|'.join(_ignore_case(name.removeprefix('@').partition('@')[0]) for name in names)})"


def _ignore_case(name: str) -> str:
    """PostgreSQL knows the case of letters outside ASCII only in some locales."""

    def spell(letter: str) -> str:
        forms = {form for form in (letter, letter.lower(), letter.upper()) if len(form) == 1}
        return re.escape(letter) if letter.isascii() else f"[{''.join(sorted(forms))}]"

    return "".join(map(spell, name))
