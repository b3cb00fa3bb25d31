"""Runs a network: at 8 bits in onnxruntime, or as floats in OpenCV where that does not load."""

from __future__ import annotations

import os
import threading
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

import models
from vision.errors import BadModel, VisionError
from vision.reading import Pixels

Array = NDArray[np.float32]


@cache
def _loading_error() -> Exception | None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import_module("onnxruntime")
    except (ImportError, OSError) as error:  # as on a Windows without the Visual C++ runtime
        return error
    return None


def best_backend() -> str:
    return "opencv" if _loading_error() else "onnxruntime"


def backend_notice() -> VisionError | None:
    """What to tell the player if onnxruntime is installed and does not load. Android is meant to be without it."""
    error = _loading_error()
    if error is None or (isinstance(error, ModuleNotFoundError) and error.name == "onnxruntime"):
        return None
    return VisionError(
        "onnxruntime could not be loaded, so OpenCV reads the dice, more slowly ({reason})", reason=error
    )


def spare_opencv_threads() -> None:
    """Keep OpenCV to one thread in the whole program, unless it runs the networks.

    Its threads spin after each small job, which adds a third to the cost of watching a still table.
    Call this before any other thread uses OpenCV.
    """
    if best_backend() != "opencv":
        cv2.setNumThreads(1)


class Setup(NamedTuple):
    """Which networks run, and how."""

    backend: str
    folder: Path = models.FOLDER
    threads: int = 1  # of onnxruntime


def _session(weights: bytes, threads: int) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # A thread that spins for long while it waits makes a read twice as slow on a busy machine.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.add_session_config_entry("session.intra_op.spin_duration_us", "10")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


class Network:
    def __init__(self, name: str, outputs: list[str], setup: Setup, optional: str | None = None) -> None:
        """The `optional` output comes after the others, if the network has it."""
        backend, folder, threads = setup
        self._session, self._input, self._one_at_a_time = None, "input", threading.Lock()
        if backend != "opencv" and (unloaded := _loading_error()):
            raise unloaded
        path = folder / f"{name}{'' if backend == 'opencv' else '-int8'}.onnx"
        try:
            # From memory, since OpenCV cannot open a non-ASCII path on Windows.
            weights = path.read_bytes()
        except OSError:
            raise BadModel(
                "{folder} holds no trained reader: {file} is missing", folder=folder, file=path.name
            ) from None
        try:
            if backend == "opencv":
                self._net = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
                present = list(self._net.getUnconnectedOutLayersNames())
            else:
                self._session = _session(weights, threads)
                self._input = self._session.get_inputs()[0].name
                present = [output.name for output in self._session.get_outputs()]
            self._outputs = outputs + [name for name in present if name == optional]
            self(np.zeros((1, 64, 64, 3), np.uint8))
        except Exception as error:  # onnxruntime's errors have no common class
            raise BadModel("{file} is damaged, or was not made by Titusen's training", file=path) from error

    def __call__(self, batch: Pixels) -> list[Array]:
        """Takes planes of RGB floats, or pictures of BGR bytes."""
        if batch.dtype == np.uint8 and self._input != "picture":
            batch = np.multiply(batch[..., ::-1].transpose(0, 3, 1, 2), np.float32(1 / 255), order="C")
        if self._session is not None:
            return list(self._session.run(self._outputs, {self._input: batch}))
        with self._one_at_a_time:
            self._net.setInput(batch)
            return [np.array(output, np.float32) for output in self._net.forward(self._outputs)]
