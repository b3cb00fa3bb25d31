"""Runs a shipped network: at 8 bits in onnxruntime, or as floats in OpenCV where that is missing (Android)."""

from __future__ import annotations

import os
from importlib.util import find_spec

import cv2
import numpy as np
from numpy.typing import NDArray

import models

Array = NDArray[np.float32]


def best_backend() -> str:
    return "onnxruntime" if find_spec("onnxruntime") else "opencv"


class Network:
    def __init__(self, name: str, outputs: list[str], backend: str) -> None:
        self._outputs = outputs
        self._session = None
        if backend == "opencv":
            # From memory, since OpenCV cannot open a non-ASCII path on Windows.
            self._net = cv2.dnn.readNetFromONNX(np.fromfile(models.FOLDER / f"{name}.onnx", np.uint8))
            return
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
        options.log_severity_level = 3
        # Two networks take turns, and threads that spin after a run would starve the other and the window.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        weights = (models.FOLDER / f"{name}-int8.onnx").read_bytes()
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def __call__(self, batch: Array) -> list[Array]:
        if self._session is not None:
            return list(self._session.run(self._outputs, {"input": batch}))
        self._net.setInput(batch)
        return [np.array(output, np.float32) for output in self._net.forward(self._outputs)]
