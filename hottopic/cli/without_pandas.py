"""Keeping Arrow from importing pandas, which takes about a seventh of a small `hottopic detect`."""

import sys
from importlib.abc import MetaPathFinder

import pyarrow as pa


class _NoPandas(MetaPathFinder):
    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def hide_pandas_from_arrow() -> None:
    """Arrow looks for pandas once, when it makes its first array, and has no setting against that.

    pandas can still be imported afterwards, but `pa.array` no longer recognises a Series. So this is only
    for a process that gives Arrow none.
    """
    finder = _NoPandas()
    sys.meta_path.insert(0, finder)
    try:
        pa.array([])
    finally:
        sys.meta_path.remove(finder)
