"""Settings of the whole process that make a command faster. The Python API leaves its process alone."""

import ctypes
import sys

# The parameters of glibc's mallopt(3).
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


class _HidingPandas:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def load_arrow_without_pandas() -> None:
    """Spare a quarter of a second: Arrow imports pandas to make its first array, if pandas can be found.

    Afterwards Arrow takes no pandas objects, until it has been asked for one with `to_pandas`.
    """
    if "pandas" not in sys.modules:
        import pyarrow as pa

        sys.meta_path.insert(0, finder := _HidingPandas())
        try:
            pa.array([0])
        finally:
            sys.meta_path.remove(finder)


def keep_freed_memory() -> None:
    """Have glibc reuse the memory of large arrays, rather than return it and fault it in again."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, 1 << 30)
        mallopt(M_TRIM_THRESHOLD, 1 << 30)
