"""What people talked about yesterday, what is new and what is fading."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hottopic.api.detection import Detection, detect
    from hottopic.errors import HottopicError
    from hottopic.importing.options import ReadOptions

__version__ = "0.2.0"
__all__ = ["Detection", "HottopicError", "ReadOptions", "detect"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts at once.
    if name in __all__:
        return getattr(import_module("hottopic.api.detection"), name)
    raise AttributeError(f"module 'hottopic' has no attribute {name!r}")
