"""Makes 8-bit copies of the exported networks, which onnxruntime runs about twice as fast."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static

GROUP = 4  # pixels; the stride of the finder's first layer


class _Examples(CalibrationDataReader):
    def __init__(self, batches: Iterable[Any]) -> None:
        self._batches = ({"input": batch} for batch in batches)

    def get_next(self) -> dict[str, Any] | None:
        return next(self._batches, None)


def quantise(source: Path, target: Path, batches: Iterable[Any]) -> None:
    nodes = onnx.load(source).graph.node
    # The finder's last layers stay as they are: 8 bits cannot hold both a box's edge and a logit's range.
    joined = {name for node in nodes if node.op_type == "Concat" for name in node.input}
    logging.disable(logging.WARNING)  # about optimising first, which the export has done
    quantize_static(
        source,
        target,
        _Examples(batches),
        quant_format=QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Add", "Relu", "MaxPool"],
        nodes_to_exclude=[node.name for node in nodes if node.output[0] in joined],
        per_channel=True,
        reduce_range=True,  # 7-bit weights: processors without VNNI saturate on 8
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
    )
    logging.disable(logging.NOTSET)


def _first_steps(graph: Any) -> tuple[Any, Any, dict[str, Any]]:
    """The node that rounds the input, the layer after it, and all constants by name."""
    [rounding] = [node for node in graph.node if "input" in node.input]
    [layer] = [node for node in graph.node if rounding.output[0] in node.input]
    return rounding, layer, {constant.name: constant for constant in graph.initializer}


def let_take_bytes(path: Path) -> None:
    """Have an 8-bit finder take a picture as OpenCV holds it, which saves making floats only to round them again.

    Its first layer gives the same from `GROUP` pixels side by side as one of twelve channels, and twice as fast.
    """
    model = onnx.load(path)
    rounding, layer, constants = _first_steps(graph := model.graph)
    rgb = numpy_helper.to_array(constants[layer.input[3]])
    count, _, high, wide = rgb.shape
    grouped = np.pad(rgb[:, ::-1], [(0, 0)] * 3 + [(0, 2 * GROUP - wide)]).reshape(count, 3, high, 2, GROUP)
    for name, value in {
        layer.input[1]: np.array(1 / 255, np.float32),
        layer.input[2]: np.array(0, np.uint8),
        layer.input[3]: grouped.transpose(0, 4, 1, 2, 3).reshape(count, 3 * GROUP, high, 2),
        "margins": np.array([0, 0, 3, 0, 0, 3 * (GROUP - 1)]),
        "rows": np.array([0, 0, -1]),
        "groups": np.array([0, 0, -1, 3 * GROUP]),
    }.items():
        (constants.get(name) or graph.initializer.add()).CopyFrom(numpy_helper.from_array(value, name))
    del layer.attribute[:]
    layer.attribute.extend([helper.make_attribute("strides", [GROUP, 1]), helper.make_attribute("pads", [1, 0, 1, 0])])
    first = [
        helper.make_node("Reshape", ["picture", "rows"], ["in rows"]),
        helper.make_node("Pad", ["in rows", "margins"], ["padded"]),
        helper.make_node("Reshape", ["padded", "groups"], ["in groups"]),
        helper.make_node("Transpose", ["in groups"], rounding.output, perm=[0, 3, 1, 2]),
    ]
    picture = helper.make_tensor_value_info("picture", onnx.TensorProto.UINT8, [1, "high", "wide", 3])
    nodes = first + [node for node in graph.node if node.name != rounding.name]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, [picture], graph.output, graph.initializer))
    onnx.save(model, path)


def fold_first_layer(path: Path) -> None:
    """Have an 8-bit classifier take each square of four pixels as one of twelve channels.

    It gives the same, and onnxruntime has its fast kernels only for channels that come in fours.
    """
    model = onnx.load(path)
    rounding, layer, constants = _first_steps(model.graph)
    weights = constants[layer.input[3]]
    even = np.pad(numpy_helper.to_array(weights), [(0, 0), (0, 0), (1, 0), (1, 0)])
    folded = even.reshape(-1, 3, 4, 2, 4, 2).transpose(0, 3, 5, 1, 2, 4).reshape(-1, 12, 4, 4)
    weights.CopyFrom(numpy_helper.from_array(folded, weights.name))
    del layer.attribute[:]
    layer.attribute.append(helper.make_attribute("pads", [2, 2, 1, 1]))
    rounding.input[0] = "in squares"
    model.graph.node.insert(0, helper.make_node("SpaceToDepth", ["input"], ["in squares"], blocksize=2))
    onnx.save(model, path)
