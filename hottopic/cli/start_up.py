"""Settings of the whole process that make a command faster. The Python API leaves its process alone."""

import ctypes
import gc
import os
import platform
import sys

# The parameters of glibc's mallopt(3).
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
OBJECTS_PER_COLLECTION = 200_000  # more than the importer holds at a time


def tune_process() -> None:
    """Get ready to work on many posts. Call it before Arrow is imported."""
    keep_freed_memory()
    collect_garbage_seldom()
    load_arrow_without_pandas()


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


def collect_garbage_seldom() -> None:
    """Parsed JSON is many objects and no cycles. The search for them takes a third of the reading time."""
    gc.set_threshold(OBJECTS_PER_COLLECTION)


def keep_freed_memory() -> None:
    """Let NumPy, Arrow and all threads reuse each other's freed memory.

    By default each keeps a heap of its own and returns large blocks to the system, which must then hand out
    and clear new pages. On a large day that takes a seventh of the processor time, and 0.3 GB more.
    """
    if platform.libc_ver()[0] == "glibc":
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
        for parameter, value in ((M_MMAP_THRESHOLD, 1 << 30), (M_TRIM_THRESHOLD, 1 << 30), (M_ARENA_MAX, 1)):
            ctypes.CDLL(None).mallopt(parameter, value)
