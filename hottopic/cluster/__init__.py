"""Vectors to clusters. To add a method, write a module with a `Method` and name it in METHODS."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from hottopic.errors import HottopicError

if TYPE_CHECKING:
    from hottopic.cluster.method import Method

# Named rather than imported, so that a run loads only the method that it uses.
METHODS = {
    "peaks": "hottopic.cluster.peaks:METHOD",
    "mdpc": "hottopic.cluster.mdpc:METHOD",
    "dpc": "hottopic.cluster.dpc:METHOD",
    "kmeans": "hottopic.cluster.kmeans:METHOD",
    "spectral": "hottopic.cluster.spectral:METHOD",
    "dasfa-fcm": "hottopic.cluster.dasfa_fcm:METHOD",
    "fcm": "hottopic.cluster.fcm:METHOD",
    "firefly": "hottopic.cluster.firefly:METHOD",
    "pso-fcm": "hottopic.cluster.pso_fcm:METHOD",
}


def find_method(name: str) -> "Method":
    if name not in METHODS:
        raise HottopicError(f"There is no method {name!r}. Choose from {', '.join(METHODS)}.")
    return resolve_name(METHODS[name])
