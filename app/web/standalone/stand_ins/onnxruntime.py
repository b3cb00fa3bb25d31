"""onnxruntime, on onnxruntime-web."""

from __future__ import annotations

import json
from functools import cache
from types import SimpleNamespace
from typing import Any

import browser
import numpy as np
from numpy.typing import NDArray


def disable_telemetry_events() -> None:
    """The web build has none."""


class SessionOptions:
    """Titusen's are about threads and the log, and there are neither here."""

    def add_session_config_entry(self, key: str, value: str) -> None:
        pass


class InferenceSession:
    """For a network that takes one input, and gives floats."""

    def __init__(self, weights: bytes, options: SessionOptions | None = None, providers: object = None) -> None:
        self._session = _opened(weights)

    def get_inputs(self) -> list[Any]:
        return [SimpleNamespace(name=name) for name in self._session.inputs]

    def get_outputs(self) -> list[Any]:
        return [SimpleNamespace(name=name) for name in self._session.outputs]

    def run(self, names: list[str], inputs: dict[str, NDArray[Any]]) -> list[NDArray[np.float32]]:
        [(name, given)] = inputs.items()
        batch = np.ascontiguousarray(given)
        shapes = self._session.run(json.dumps([name, batch.dtype.name, batch.shape, browser.address_of(batch), names]))
        results = [np.empty(shape, np.float32) for shape in json.loads(shapes)]
        self._session.collect(*map(browser.address_of, results))
        return results


@cache
def _opened(weights: bytes) -> Any:
    """Opening is slow, and every camera and the photos make a reader of their own from the same networks."""
    return browser.camera.networks.open(browser.address_of(np.frombuffer(weights, np.uint8)), len(weights))
