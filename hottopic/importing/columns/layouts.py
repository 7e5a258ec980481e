"""Decide which column of a table, or path in a record, holds each field of a post."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hottopic.importing.columns.formats import USUAL_NAMES, Format, recognise, simplify

Place = tuple[str, ...]  # the keys that lead into a record; in a table, the column's number from 1

# A second column of the same standing is kept as "rival_text" and so on, and must agree with the first.
UNAMBIGUOUS_FIELDS = ("text", "created_at", "date")
# Every place of these fields counts, not only the first that holds a value.
GATHERED_FIELDS = ("labels", "is_sensitive", "is_adult", "visibility")
COMMENT = re.compile("comment|评论")


@dataclass(frozen=True, eq=False)
class Layout:
    format: Format
    places: dict[str, list[Place]]  # for each field, best first
    names: dict[Place, str]  # of every column

    @property
    def has_time(self) -> bool:
        return "created_at" in self.places or "date" in self.places

    @cached_property
    def column_names(self) -> dict[str, list[str]]:
        return {field: [self._name(place) for place in places] for field, places in self.places.items()}

    def _name(self, place: Place) -> str:
        return self.names.get(place) or ".".join(place)

    def explain_missing(self, field: str) -> str:
        listed = [
            f"{place[0]}={name[:30]!r}" if place[0].isdigit() else name[:30]
            for place, name in list(self.names.items())[:20]
        ]
        found = ", ".join(listed) + (", ..." if len(self.names) > 20 else "")
        return f"no column holds the {field} (found: {found or 'none'}); give --column {field}=NAME_OR_NUMBER"


def find_table_layout(header: Sequence[str], chosen: Mapping[str, str]) -> Layout:
    return find_layout({(str(number),): name.strip() for number, name in enumerate(header, 1)}, [], chosen)


def find_layout(names: dict[Place, str], parents: Sequence[str], chosen: Mapping[str, str]) -> Layout:
    """Place the fields: as the user chose, else as the format says, else by the usual names.

    `names` are the places that hold plain values, and `parents` a record's keys that hold more.
    """
    fitting = recognise([*names.values(), *parents])
    # Of `_id` and `id`, the first is a database's.
    simple = {place: simplify(names[place]) for place in sorted(names, key=lambda p: names[p][:1] == "_")}

    def locate(path: str) -> list[Place]:
        wanted = simplify(path)
        found = [place for place in names if names[place] == path]
        found = found or [place for place, name in simple.items() if name == wanted != ""]
        first, *rest = path.split(".")
        return found[:1] or [(key, *rest) for key in parents if simplify(key) == simplify(first)]

    places = {}
    for field in {**USUAL_NAMES, **fitting.paths}:
        described = [place for path in fitting.paths.get(field, []) for place in locate(path)]
        if described or fitting.paths.get(field) == []:
            places[field] = described
            continue
        ranks = [
            [p for p, name in simple.items() if usual.fullmatch(name)] for usual in USUAL_NAMES.get(field, [])
        ]
        if field in UNAMBIGUOUS_FIELDS:
            best = next(filter(None, ranks), [])
            places[field], places[f"rival_{field}"] = best[:1], best[1:]
        else:
            places[field] = list(dict.fromkeys(place for rank in ranks for place in rank))

    for field, name in chosen.items():
        places[field] = locate(name) or ([(name,)] if (name,) in names else [])
        places.pop(f"rival_{field}", None)
    if "created_at" in chosen:
        places["rival_date"] = []
    if "id" not in chosen and any(COMMENT.search(simple.get(place, "")) for place in places["text"]):
        # Comments share the id of the post that they are under.
        places["id"] = [p for p in places["id"] if simple.get(p) == "id" or COMMENT.search(simple.get(p, ""))]
        places["other_id"] = []
    return Layout(fitting, {field: found for field, found in places.items() if found}, names)
