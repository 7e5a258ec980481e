"""Decide which column of a table, or path in a record, holds each field of a post."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hottopic.importing.columns.formats import Format, rank_name, recognise, simplify
from hottopic.importing.options import KEPT

Place = tuple[str, ...]  # the keys that lead into a record; in a table, the column's number from 1
Places = dict[str, list[Place]]  # for each field, best first

# A second column of the same rank is kept as "rival_text" and so on, and must agree with the first.
UNAMBIGUOUS_FIELDS = ("text", "created_at", "date")
# Every place of these fields counts, not only the first that holds a value.
GATHERED_FIELDS = (
    *("labels", "is_sensitive", "is_adult", "visibility", "audience"),
    *("network_reposts", "network_replies", "network_likes"),
)
# These only qualify other fields, so finding one says nothing about whether a row is a header or a post.
QUALIFIERS = {"kind", "parent", "visibility", "summary", "seen_at"}
# A table of comments may have these twice: for the comment, and for the post that it is under.
POST_OR_COMMENT_FIELDS = {"author", "created_at", "date", "likes"}
COMMENT = re.compile("comment|coment|komment|komentar|评论|評論|留言|コメント")


@dataclass(frozen=True, eq=False)
class Layout:
    format: Format
    places: Places
    names: dict[Place, str]  # of every column

    @property
    def has_time(self) -> bool:
        return "created_at" in self.places or "date" in self.places

    @property
    def main_fields(self) -> set[str]:
        return {field for field in self.places.keys() - QUALIFIERS if not field.startswith(KEPT)}

    @cached_property
    def column_names(self) -> dict[str, list[str]]:
        return {field: [self._name(place) for place in places] for field, places in self.places.items()}

    @cached_property
    def unread_names(self) -> list[str]:
        read = {place for places in self.places.values() for place in places}
        return [name for place, name in self.names.items() if name and place not in read]

    def _name(self, place: Place) -> str:
        return self.names.get(place) or ".".join(place)

    def explain_missing(self, field: str) -> str:
        listed = [
            f"{place[0]}={name[:30]!r}" if place[0].isdigit() else name[:30]
            for place, name in list(self.names.items())[:20]
        ]
        found = ", ".join(listed) + (", ..." if len(self.names) > 20 else "")
        if field.startswith(KEPT):
            return f"it cannot be kept (found: {found or 'none'})"
        return f"no column holds the {field} (found: {found or 'none'}); give --column {field}=NAME_OR_NUMBER"


def find_table_layout(header: Sequence[str], chosen: Mapping[str, str]) -> Layout:
    return find_layout({(str(number),): name.strip() for number, name in enumerate(header, 1)}, [], chosen)


def find_layout(names: dict[Place, str], parents: Sequence[str], chosen: Mapping[str, str]) -> Layout:
    """Place the fields: as the user chose, else as the format says, else by the usual names.

    `names` are the places that hold plain values, and `parents` a record's keys that hold more.
    """
    fitting = recognise([*names.values(), *parents])
    # Names with a leading underscore come last, since of `_id` and `id` the first is a database's.
    simple = {place: simplify(names[place]) for place in sorted(names, key=lambda p: names[p][:1] == "_")}
    by_name = {name: place for source in (simple, names) for place, name in reversed(source.items()) if name}

    def locate(path: str) -> list[Place]:
        if place := by_name.get(path) or by_name.get(simplify(path)):
            return [place]
        first, *rest = path.split(".")
        return [(key, *rest) for key in parents if simplify(key) == simplify(first)]

    places = _place_by_usual_names(
        {
            place: name
            for place, name in simple.items()
            if not (fitting.decoys and re.fullmatch(fitting.decoys, name))
        }
    )
    for field, paths in fitting.paths.items():
        if (found := [place for path in paths for place in locate(path)]) or not paths:
            places[field], places[f"rival_{field}"] = list(dict.fromkeys(found)), []
    if "text" in chosen:
        places["title"] = places["addition"] = []
    if "created_at" in chosen:
        places["rival_date"] = []
    for field, name in chosen.items():
        places[field] = locate(name) or ([(name,)] if (name,) in names else [])
        places[f"rival_{field}"] = []
    _settle_text(places, simple, chosen)
    if not places["title"] and not fitting.other_kinds:
        places["kind"] = []
    return Layout(fitting, {field: found for field, found in places.items() if found}, names)


def _place_by_usual_names(simple: dict[Place, str]) -> Places:
    ranked: dict[str, list[tuple[int, Place]]] = defaultdict(list)
    for place, name in simple.items():
        for field, rank in rank_name(name).items():
            ranked[field].append((rank, place))
    places: Places = defaultdict(list)
    for field, found in ranked.items():
        found.sort(key=lambda pair: pair[0])
        places[field] = [place for _, place in found]
        if field in UNAMBIGUOUS_FIELDS:
            best = [place for rank, place in found if rank == found[0][0]]
            # "Created Time" beside "Created" is a part of it, and "created_utc" is the plainer of two.
            spelled = {simple[place]: place for place in best}
            parts = {spelled.get(name + "time") for name in spelled}
            best = [p for p in best if p not in parts and simple[p] + "utc" not in spelled]
            places[field], places[f"rival_{field}"] = best[:1], best[1:]
    return places


def _settle_text(places: Places, simple: dict[Place, str], chosen: Mapping[str, str]) -> None:
    """Decide what a title and a description are, and what follows if the rows are comments."""
    # A description alone may be an account's. Beside a title, it is an article's or a video's.
    summary = places.pop("summary", [])
    if not places["text"] and "text" not in chosen and places["title"]:
        places["text"] = summary or places["title"]
    places["title"] = [place for place in places["title"] if place not in places["text"]]
    if any(COMMENT.search(simple.get(place, "")) for place in places["text"]):
        # Comments share the id and the title of the post that they are under.
        if "id" not in chosen:
            places["id"] = [
                p for p in places["id"] if simple.get(p) == "id" or COMMENT.search(simple.get(p, ""))
            ]
            places["other_id"] = []
        if "title" not in chosen:
            places["title"] = []
        for field in POST_OR_COMMENT_FIELDS - chosen.keys():
            own = [p for p, name in simple.items() if COMMENT.match(name) and field in rank_name(name)]
            if own and not any(COMMENT.match(simple.get(place, "")) for place in places[field][:1]):
                places[field], places[f"rival_{field}"] = own, []
    if not places["title"]:
        places["parent"] = []
