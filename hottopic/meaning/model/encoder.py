"""Texts to vectors, in ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from hottopic.meaning.model.bert import Bert
from hottopic.meaning.model.files import CONFIG, MODULES, POOLING, SAFETENSORS, TOKENIZER, ModelFiles

# ONNX Runtime sends usage reports to its makers unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

MAX_TOKENS = 64  # time grows with them, and a post's opening says what it is about
KNOWN_MODULES = ("Transformer", "Pooling", "Normalize")
# By the names of both the older and the newer format of a sentence-transformers pooling file.
POOLINGS: dict[str, Callable[[NDArray], NDArray]] = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "cls": lambda tokens: tokens[0],
    "lasttoken": lambda tokens: tokens[-1],
}
ONLY_FATAL_ERRORS = 4


class Encoder:
    """A loaded sentence model."""

    def __init__(self, files: ModelFiles) -> None:
        for module in files.read(MODULES):
            if (kind := module["type"].rpartition(".")[2]) not in KNOWN_MODULES:
                raise files.refuse(f"its {kind} module is not supported")
        self.pool = _choose_pooling(files)
        try:
            self.tokenizer = _load_tokenizer(files)
            self._load_weights(files)
            self._encode_text("A trial, so that a model which cannot run is refused here.")
        except Exception as error:  # each of the three libraries has errors of its own, with no common base
            cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())
            raise files.refuse(cause.rstrip(".")) from None

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return a row of length 1 for each of one or more texts.

        Each text runs alone. That needs no padding, and its vector depends neither on the other texts nor on
        the number of threads, as it would if a batch shared one scale for rounding.
        """
        pool = ThreadPoolExecutor(pa.cpu_count())
        try:
            return np.stack(list(pool.map(self._encode_text, texts)))
        finally:
            pool.shutdown(cancel_futures=True)

    def _encode_text(self, text: str) -> NDArray[np.float32]:
        ids = np.array(self.tokenizer.encode(text).ids, np.int64)
        result = self.session.run(None, self.make_inputs(ids))[0][0]
        vector = self.pool(result) if result.ndim == 2 else result
        return (vector / np.linalg.norm(vector)).astype(np.float32)

    def _load_weights(self, files: ModelFiles) -> None:
        path = files.find_weights()
        graph: bytes | Path | None = path
        self.make_inputs: Callable[[NDArray[np.int64]], dict[str, NDArray]] = self._feed_published_graph
        if path == files.folder / SAFETENSORS:
            bert = Bert(files.read(CONFIG), load_file(path))
            graph, self.make_inputs = bert.build_graph(), bert.look_up
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, ONLY_FATAL_ERRORS
        self.session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def _feed_published_graph(self, ids: NDArray[np.int64]) -> dict[str, NDArray]:
        offered = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(len(ids)),
        }
        return {given.name: offered[given.name][None] for given in self.session.get_inputs()}


def _choose_pooling(files: ModelFiles) -> Callable[[NDArray], NDArray]:
    written = files.read(POOLING)
    older = [key.split("_")[2] for key, is_on in written.items() if key.startswith("pooling_mode_") and is_on]
    mode = str(written.get("pooling_mode") or " and ".join(older) or "mean")
    if mode not in POOLINGS:
        raise files.refuse(f"pooling by {mode} is not supported")
    return POOLINGS[mode]


def _load_tokenizer(files: ModelFiles) -> Any:
    truncation = {"max_length": MAX_TOKENS, "strategy": "LongestFirst", "direction": "Right", "stride": 0}
    written = files.read(TOKENIZER) | {"padding": None, "truncation": truncation}
    tokenizer = Tokenizer.from_str(orjson.dumps(written).decode())
    # From version 1 of the library, a tokenizer has a step that compiles it.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
