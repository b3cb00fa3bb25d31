"""Makes 8-bit copies of the exported networks, which onnxruntime runs about twice as fast."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static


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
