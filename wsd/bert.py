"""Writes a BERT model's published weights as an ONNX network with 8-bit matrices, for one text at a time."""

import logging
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

from wsd.columns import Array


class _Network:
    """Gathers ONNX nodes. An array among a node's inputs becomes a constant."""

    def __init__(self, weights: dict[str, Array], epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def _name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = np.array(value, np.int64) if isinstance(value, list) else np.array(value, np.float32)
        self.constants.append(numpy_helper.from_array(array, name := f"constant{len(self.constants)}"))
        return name

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, [*map(self._name, inputs)], [output], **attributes))
        return output

    def linear(self, value: str, layer: str) -> str:
        return self(
            "Add", self("MatMul", value, self.weights[f"{layer}.weight"].T), self.weights[f"{layer}.bias"]
        )

    def norm(self, value: str, layer: str) -> str:
        scale, bias = (self.weights[f"{layer}.LayerNorm.{name}"] for name in ("weight", "bias"))
        return self("LayerNormalization", value, scale, bias, epsilon=self.epsilon)

    def residual(self, state: str, change: str, layer: str) -> str:
        return self.norm(self("Add", self.linear(change, f"{layer}.dense"), state), layer)

    def block(self, state: str, layer: str, heads: int, width: int) -> str:
        query, key, value = (
            self(
                "Reshape",
                self.linear(state, f"{layer}.attention.self.{name}"),
                [1, -1, heads, width // heads],
            )
            for name in ("query", "key", "value")
        )
        fit = self(
            "MatMul", self("Transpose", query, perm=[0, 2, 1, 3]), self("Transpose", key, perm=[0, 2, 3, 1])
        )
        attention = self("Softmax", self("Mul", fit, (width / heads) ** -0.5))
        mixed = self("MatMul", attention, self("Transpose", value, perm=[0, 2, 1, 3]))
        mixed = self("Reshape", self("Transpose", mixed, perm=[0, 2, 1, 3]), [1, -1, width])
        state = self.residual(state, mixed, f"{layer}.attention.output")
        return self.residual(
            state, self("Gelu", self.linear(state, f"{layer}.intermediate.dense")), f"{layer}.output"
        )


def convert(weights_file: Path, config_file: Path) -> bytes:
    """Return the network from `input_ids` to the last layer's states."""
    config = orjson.loads(config_file.read_bytes())
    weights = {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
        for name, array in load_file(weights_file).items()
    }
    net, width = _Network(weights, config["layer_norm_eps"]), config["hidden_size"]
    words, places, types = (
        weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
    )
    placed = net("Slice", places + types[0], [0], net("Shape", "input_ids", start=1))
    state = net.norm(net("Add", net("Gather", words, "input_ids"), placed), "embeddings")
    for layer in range(config["num_hidden_layers"]):
        state = net.block(state, f"encoder.layer.{layer}", config["num_attention_heads"], width)
    ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "pieces"])
    states = helper.make_tensor_value_info(state, TensorProto.FLOAT, [1, "pieces", width])
    graph = helper.make_graph(net.nodes, "bert", [ids], [states], net.constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    with tempfile.TemporaryDirectory() as folder:
        disabled = logging.root.manager.disable
        logging.disable(logging.WARNING)  # the quantiser advises its callers through the root logger
        try:
            options = {
                "weight_type": QuantType.QInt8,
                "per_channel": True,
                "op_types_to_quantize": ["MatMul"],
            }
            quantize_dynamic(
                model, Path(folder, "model.onnx"), reduce_range=True, **options
            )  # no overflow on AVX2
        finally:
            logging.disable(disabled)
        return Path(folder, "model.onnx").read_bytes()
