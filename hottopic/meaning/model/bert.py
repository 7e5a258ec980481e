"""The weights of a BERT, RoBERTa or MPNet encoder as an ONNX graph with 8-bit matrix products.

Most sentence models have this architecture. The graph runs several times as fast as the same weights in
PyTorch, and is built from numbers alone, so nothing that comes with a model is executed.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# Without VNNI instructions, x86 adds pairs of products in 16 bits, which the full range would overflow.
WEIGHT_LEVELS = 63
RUNTIME_OPERATORS = "com.microsoft"
# In wider models a few feed-forward activations are so large that rounding them to 8 bits loses the rest.
MAX_FULLY_ROUNDED_WIDTH = 384
OMITTED = ""  # an optional input of an operator
# Tensors under their names in BERT: MPNet has other names, and some files begin with the architecture's.
RENAMINGS = {
    r"^(bert|roberta|mpnet)\.": "",
    r"attn\.q": "self.query",
    r"attn\.k": "self.key",
    r"attn\.v": "self.value",
    r"attn\.o": "output.dense",
    r"attention\.LayerNorm": "attention.output.LayerNorm",
}
DISTANCE_BIAS = "encoder.relative_attention_bias.weight"  # only MPNet has it


class Bert:
    """An encoder from its config.json and its tensors, named as the transformers library saves them."""

    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, NDArray]) -> None:
        self.config = config
        self.weights = {_rename(name): tensor for name, tensor in weights.items()}
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def build_graph(self) -> bytes:
        """Return a graph from `look_up`'s arrays to each token's vector in context, for one text."""
        hidden = self._normalize("embeddings.LayerNorm", "tokens")
        for number in range(self.config["num_hidden_layers"]):
            hidden = self._add_layer(f"encoder.layer.{number}", hidden)

        def declare(name: str) -> Any:
            return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)

        inputs = [declare(name) for name in self.look_up(np.zeros(1, np.int64))]
        graph = helper.make_graph(self.nodes, "bert", inputs, [declare(hidden)], self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        self.nodes, self.constants = [], []
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()

    def look_up(self, ids: NDArray[np.int64]) -> dict[str, NDArray]:
        """Return the graph's inputs for a text's token ids. The large vocabulary stays out of the graph."""
        # RoBERTa and MPNet number their positions from after the padding token.
        first = 0 if self.config["model_type"] == "bert" else self.config["pad_token_id"] + 1
        tokens = self.weights["embeddings.word_embeddings.weight"][ids].astype(np.float32)
        tokens += self.weights["embeddings.position_embeddings.weight"][first : first + len(ids)]
        if DISTANCE_BIAS in self.weights:
            bias = self.weights[DISTANCE_BIAS].astype(np.float32).T[:, _bucket_distances(len(ids))]
            return {"tokens": tokens[None], "bias": np.ascontiguousarray(bias[None])}
        tokens += self.weights["embeddings.token_type_embeddings.weight"][0]
        return {"tokens": tokens[None]}

    def _add_layer(self, layer: str, hidden: str) -> str:
        inputs = [
            self._multiply(f"{layer}.attention.self.{part}", hidden) for part in ("query", "key", "value")
        ]
        if DISTANCE_BIAS in self.weights:
            inputs += [OMITTED, OMITTED, "bias"]
        heads = self.config["num_attention_heads"]
        attended = self._add_node("MultiHeadAttention", inputs, RUNTIME_OPERATORS, num_heads=heads)
        attended = self._multiply(f"{layer}.attention.output.dense", attended)
        hidden = self._normalize(
            f"{layer}.attention.output.LayerNorm", self._add_node("Add", [attended, hidden])
        )

        widened = self._multiply(f"{layer}.intermediate.dense", hidden)
        is_narrow = self.config["hidden_size"] <= MAX_FULLY_ROUNDED_WIDTH
        multiply = self._multiply if is_narrow else self._multiply_exactly
        narrowed = multiply(f"{layer}.output.dense", self._add_node("Gelu", [widened], RUNTIME_OPERATORS))
        return self._normalize(f"{layer}.output.LayerNorm", self._add_node("Add", [narrowed, hidden]))

    def _multiply_exactly(self, name: str, given: str) -> str:
        weights, bias = self._read_layer(name)
        product = self._add_node("MatMul", [given, self._add_constant(weights.T)])
        return self._add_node("Add", [product, self._add_constant(bias)])

    def _multiply(self, name: str, given: str) -> str:
        """Apply a linear layer, with its weights rounded to one scale for each output."""
        weights, bias = self._read_layer(name)
        scales = np.abs(weights).max(axis=1).clip(min=1e-12) / np.float32(WEIGHT_LEVELS)
        rounded = np.rint(weights.T / scales).astype(np.int8)
        inputs = [given, self._add_constant(rounded), self._add_constant(scales), OMITTED]
        return self._add_node("DynamicQuantizeMatMul", [*inputs, self._add_constant(bias)], RUNTIME_OPERATORS)

    def _normalize(self, name: str, given: str) -> str:
        inputs = [given, *map(self._add_constant, self._read_layer(name))]
        return self._add_node("LayerNormalization", inputs, epsilon=self.config["layer_norm_eps"])

    def _read_layer(self, name: str) -> list[NDArray[np.float32]]:
        return [self.weights[f"{name}.{part}"].astype(np.float32) for part in ("weight", "bias")]

    def _add_node(self, operator: str, inputs: list[str], domain: str = "", **attributes: Any) -> str:
        output = f"result_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def _add_constant(self, values: NDArray) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant_{len(self.constants)}"))
        return self.constants[-1].name


def _rename(name: str) -> str:
    for pattern, replacement in RENAMINGS.items():
        name = re.sub(pattern, replacement, name)
    return name


def _bucket_distances(length: int) -> NDArray[np.intp]:
    """Return tokens x tokens: which of 32 buckets their distance is in, as in T5 (Raffel et al. 2020).

    Each direction has 8 buckets for exact distances, and 8 on a logarithmic scale up to 128.
    """
    offsets = np.arange(length) - np.arange(length)[:, None]
    distances = np.abs(offsets)
    far = np.minimum(8 + 2 * np.log2(distances.clip(min=8) / 8), 15).astype(np.intp)
    return np.where(distances < 8, distances, far) + 16 * (offsets > 0)
