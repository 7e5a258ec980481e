"""The weights of a BERT or RoBERTa encoder as an ONNX graph with 8-bit matrix products.

Most sentence models have this architecture. The graph runs several times as fast as the same weights in
PyTorch, and is built from numbers alone, so nothing that comes with a model is executed.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# Without VNNI instructions, x86 adds pairs of products in 16 bits, which the full range would overflow.
WEIGHT_LEVELS = 63
RUNTIME_OPERATORS = "com.microsoft"


class Bert:
    """An encoder from its config.json and its tensors, named as the transformers library saves them."""

    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, NDArray]) -> None:
        self.config = config
        self.weights = {
            name.removeprefix("bert.").removeprefix("roberta."): weights[name] for name in weights
        }
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def build_graph(self) -> bytes:
        """Return a graph from `look_up`'s rows to each token's vector in context, for one text at a time."""
        hidden = self._normalize("embeddings.LayerNorm", "tokens")
        for number in range(self.config["num_hidden_layers"]):
            hidden = self._add_layer(f"encoder.layer.{number}", hidden)
        given, result = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "n", self.config["hidden_size"]])]
            for name in ("tokens", hidden)
        )
        graph = helper.make_graph(self.nodes, "bert", given, result, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        self.nodes, self.constants = [], []
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()

    def look_up(self, ids: NDArray[np.int64]) -> dict[str, NDArray]:
        """Return the graph's input for a text's token ids. The large vocabulary stays out of the graph."""
        words, positions, kinds = (
            self.weights[f"embeddings.{table}_embeddings.weight"]
            for table in ("word", "position", "token_type")
        )
        # RoBERTa numbers its positions from after the padding token.
        first = 0 if self.config["model_type"] == "bert" else self.config["pad_token_id"] + 1
        return {
            "tokens": (words[ids].astype(np.float32) + positions[first : first + len(ids)] + kinds[0])[None]
        }

    def _add_layer(self, layer: str, hidden: str) -> str:
        projections = [
            self._multiply(f"{layer}.attention.self.{part}", hidden) for part in ("query", "key", "value")
        ]
        attended = self._add_node(
            "MultiHeadAttention", projections, RUNTIME_OPERATORS, num_heads=self.config["num_attention_heads"]
        )
        hidden = self._add_residual(f"{layer}.attention.output", attended, hidden)
        widened = self._multiply(f"{layer}.intermediate.dense", hidden)
        return self._add_residual(
            f"{layer}.output", self._add_node("Gelu", [widened], RUNTIME_OPERATORS), hidden
        )

    def _add_residual(self, block: str, given: str, residual: str) -> str:
        total = self._add_node("Add", [self._multiply(f"{block}.dense", given), residual])
        return self._normalize(f"{block}.LayerNorm", total)

    def _multiply(self, name: str, given: str) -> str:
        """Apply a linear layer, with its weights rounded to one scale for each output."""
        weights, bias = self._read_layer(name)
        scales = np.abs(weights).max(axis=1).clip(min=1e-12) / np.float32(WEIGHT_LEVELS)
        rounded = np.rint(weights.T / scales).astype(np.int8)
        no_zero_point = ""
        inputs = [given, self._add_constant(rounded), self._add_constant(scales), no_zero_point]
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
