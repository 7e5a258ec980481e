"""Finding a model's files, in a folder or on Hugging Face. Only data is fetched: no code and no pickle."""

import logging
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson

from hottopic.errors import HottopicError
from hottopic.fingerprint import fingerprint

LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
CONFIG, TOKENIZER, MODULES, POOLING = "config.json", "tokenizer.json", "modules.json", "1_Pooling/config.json"
DESCRIPTIONS = (CONFIG, TOKENIZER, MODULES, POOLING)
SAFETENSORS = "model.safetensors"
GRAPHS = ("onnx/model.onnx", "model.onnx")
BERT_TYPES = ("bert", "roberta", "xlm-roberta", "camembert", "mpnet")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelFiles:
    name: str
    folder: Path

    def read(self, file: str) -> Any:
        """Return the content of a JSON file, which is empty if the model has no such file."""
        path = self.folder / file
        try:
            return orjson.loads(path.read_bytes()) if path.exists() else {}
        except orjson.JSONDecodeError as error:
            raise self.refuse(f"its {file} is damaged ({error})") from None

    def list_usable_weights(self) -> tuple[str, ...]:
        """Return the files that this architecture could be run from, the fastest first."""
        config = self.read(CONFIG)
        is_bert = (
            config.get("model_type") in BERT_TYPES
            and config.get("hidden_act") == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
        )
        return (SAFETENSORS, *GRAPHS) if is_bert else GRAPHS

    def find_weights(self) -> Path | None:
        return next(filter(Path.exists, map(self.folder.joinpath, self.list_usable_weights())), None)

    def find_lack(self) -> str | None:
        """Return what the folder lacks to be a whole model, if anything."""
        for file in (CONFIG, TOKENIZER):
            if not (self.folder / file).exists():
                return file
        return None if self.find_weights() else " or ".join(self.list_usable_weights())

    @cached_property
    def version(self) -> str:
        """A hash that changes when the files do, so that the vectors of two models are never mixed."""
        paths = filter(Path.exists, map(self.folder.joinpath, (*DESCRIPTIONS, SAFETENSORS, *GRAPHS)))
        if self.folder != Path(self.name):
            return fingerprint(self.name, self.folder.name)  # the Hub's cache names a folder by its commit
        return fingerprint(self.name, [(path.stat().st_size, path.stat().st_mtime_ns) for path in paths])

    def refuse(self, reason: str) -> HottopicError:
        return HottopicError(f"The model {self.name!r} cannot be used: {reason}.")


def find_model(name: str) -> ModelFiles:
    """Return the files of a model, given an absolute path or OWNER/NAME on Hugging Face.

    A model is downloaded once. After that the network is not used, so the model never changes unasked.
    """
    if not all(map(find_spec, LIBRARIES)):
        raise HottopicError(
            "A sentence model needs the extra `embeddings`: install hottopic with [embeddings]."
        )
    files = (
        ModelFiles(name, Path(name)) if Path(name).is_absolute() else _find_cached(name) or _download(name)
    )
    if not files.folder.is_dir():
        raise files.refuse(
            "it is a file, not a folder" if files.folder.exists() else "there is no such folder"
        )
    if lack := files.find_lack():
        raise files.refuse(f"it has no {lack}")
    return files


def _find_cached(name: str) -> ModelFiles | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, CONFIG)
    files = ModelFiles(name, Path(config).parent) if isinstance(config, str) else None
    return files if files and not files.find_lack() else None


def _download(name: str) -> ModelFiles:
    from huggingface_hub import snapshot_download

    logger.info("Downloading the model %s", name)
    try:
        # The weights come last, so that an interrupted download never looks whole.
        files = ModelFiles(name, Path(snapshot_download(name, allow_patterns=list(DESCRIPTIONS))))
        for weights in files.list_usable_weights():
            if not files.find_weights():
                snapshot_download(name, allow_patterns=f"{weights}*")  # a large graph has a second file
    except HottopicError:
        raise
    except Exception as error:  # the Hub's client raises errors of several libraries, with no common base
        raise HottopicError(
            f"The model {name!r} is no folder and cannot be downloaded: {_explain(error)}."
        ) from None
    return files


def _explain(error: BaseException) -> str:
    if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
        return "Hugging Face has no such model, or it needs a token in HF_TOKEN"
    return _explain(error.__cause__) if error.__cause__ else " ".join(str(error).split()).rstrip(".")
