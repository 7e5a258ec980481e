"""How a sentence model is named: OWNER/NAME on Hugging Face, or a folder by its absolute path."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

NO_MODEL = "none"  # turns off a model that is remembered or set elsewhere
USUAL_OWNER = "sentence-transformers"
_PART = r"\w+(?:[.-]\w+)*"


def locate_model(written: str, base: Path) -> str:
    """Return the absolute path of a folder that is named from `base`, and anything else as it is.

    This is done once, where the user writes it. A remembered name then means the same model in every folder.
    """
    folder = base / (Path(written).expanduser() if written.startswith("~/") else written)
    is_folder = written.lower() not in ("", NO_MODEL) and folder.exists()
    return str(folder.resolve()) if is_folder or written.startswith(("./", "../", "~/")) else written


def locate_models(written: dict[str, Any], base: Path) -> dict[str, Any]:
    """Apply `locate_model` to the content of a settings file, which has not been checked yet."""
    located = deepcopy(written)
    tables = located.get("collections")
    for table in tables.values() if isinstance(tables, dict) else ():
        if isinstance(table, dict) and isinstance(table.get("embeddings"), str):
            table["embeddings"] = locate_model(table["embeddings"], base)
    return located


def spell_model(written: str) -> str:
    """Return the one spelling of a model, so that two ways to write it do not count as a change."""
    if Path(written).is_absolute():
        return written
    name = written.strip().removeprefix("https://huggingface.co/").removesuffix("/")
    if name.lower() == NO_MODEL:
        return NO_MODEL
    if not re.fullmatch(f"(?:{_PART}/)?{_PART}", name, re.ASCII) or len(name) > 96:
        raise ValueError(f"{written!r} is neither a folder nor a name such as {USUAL_OWNER}/all-MiniLM-L6-v2")
    return name if "/" in name else f"{USUAL_OWNER}/{name}"
