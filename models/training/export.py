"""Writes the trained networks: to train on from, and as ONNX that both onnxruntime and OpenCV 4.12 can run."""

from __future__ import annotations

import hashlib
import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.modules import Concat

from models.training import classifier, finder, loop
from models.training.batches import CloseUps, Material, Scenes
from models.training.quantise import quantise
from vision.crop import CROP_SIZE, standardise


def _merge(layer: Any, coarse: Tensor, fine: Tensor) -> Any:
    """Upsample, concatenate and 1x1 convolve, as a sum: OpenCV 4.12 cannot concatenate maps of a free size."""
    cut = int(coarse.shape[1])
    first, second = layer.conv.weight[:, :cut], layer.conv.weight[:, cut:]
    above = functional.interpolate(functional.conv2d(coarse, first), scale_factor=2.0)
    return layer.act(above + functional.conv2d(fine, second, layer.conv.bias))


class _RawMaps(nn.Module):
    """The finder without its decoding, whose reshapes OpenCV cannot run at a free input size.

    Each map has five channels: the distances to the left, top, right and bottom in cells, and a logit.
    """

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.layers = network.fuse(verbose=False).requires_grad_(False).model

    def forward(self, image: Tensor) -> tuple[Tensor, ...]:
        *body, head = self.layers
        outputs: list[Any] = []
        for layer in body:
            given = [outputs[index] for index in layer.f] if isinstance(layer.f, list) else (outputs or [image])[-1]
            if isinstance(layer, nn.Upsample | Concat):
                outputs.append(given)
            else:
                outputs.append(_merge(layer, *given) if isinstance(given, list) else layer(given))
        levels = zip(head.f, head.cv2, head.cv3, strict=True)
        return tuple(torch.cat([box(outputs[index]), score(outputs[index])], dim=1) for index, box, score in levels)


def _write(network: nn.Module, example: Tensor, path: Path, outputs: list[str], free: dict[int, str]) -> None:
    axes = {"input": free} | {name: {axis: f"{name}_{word}" for axis, word in free.items()} for name in outputs}
    with warnings.catch_warnings(action="ignore"):  # that the tracer is old, and that channel counts become constants
        torch.onnx.export(
            network.eval(),
            (example,),
            path,
            input_names=["input"],
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=12,
            dynamo=False,
        )


def export(material: Material, work: Path, folder: Path) -> None:
    finder.save(loop.load_averaged(finder.build(), work / finder.CHECKPOINT), folder)
    classifier.save(loop.load_averaged(classifier.ClassifierNetwork(), work / classifier.CHECKPOINT), folder)
    maps = _RawMaps(finder.load(folder))
    _write(
        maps,
        torch.zeros(1, 3, 288, 512),
        folder / "finder.onnx",
        ["fine", "middle", "coarse"],
        {2: "rows", 3: "columns"},
    )
    crop = torch.zeros(1, 3, CROP_SIZE, CROP_SIZE)
    _write(classifier.load(folder), crop, folder / "classifier.onnx", ["scores", "up", "turns"], {0: "dice"})
    rng = np.random.default_rng(4)
    scenes, close_ups = Scenes(rng, material), CloseUps(rng, material, work)
    pictures = (loop.as_batch([scenes.take().image]).contiguous().numpy() for _ in range(64))
    quantise(folder / "finder.onnx", folder / "finder-int8.onnx", pictures)
    crops = (standardise([close_ups.take().image for _ in range(16)]) for _ in range(16))
    quantise(folder / "classifier.onnx", folder / "classifier-int8.onnx", crops)
    manifest = {
        path.name: {
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "steps": loop.steps_done(work / module.CHECKPOINT),
            "batch": module.BATCH,
        }
        for name, module in (("finder", finder), ("classifier", classifier))
        for path in [*sorted(folder.glob(f"{name}*.onnx")), folder / module.WEIGHTS]
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
