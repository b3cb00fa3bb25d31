"""Writes the trained networks: to train on from, and as ONNX that both onnxruntime and OpenCV 4.12 can run."""

from __future__ import annotations

import hashlib
import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.modules import Concat

from models.training import classifier, finder, loop
from models.training.batches import SCENE, CloseUps, Material, Scenes
from models.training.quantise import fold_first_layer, let_take_bytes, quantise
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
    A fourth has the logit of a pip in each quarter of a fine cell.
    """

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.layers = network.fuse(verbose=False).requires_grad_(False).model
        self.pips = network.pips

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
        maps = [torch.cat([box(outputs[index]), score(outputs[index])], dim=1) for index, box, score in levels]
        return *maps, self.pips(outputs[head.f[0]])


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


def _blend(network: nn.Module, earlier: Mapping[str, Tensor], share: float) -> None:
    """Two runs from the same weights err in different places, and their mean errs less than either."""
    for name, weights in network.state_dict().items():
        if name in earlier and weights.is_floating_point():
            weights.lerp_(earlier[name].to(weights.dtype), share)


def _export_finder(material: Material, work: Path, folder: Path, start: Path | None, keep: float) -> None:
    network = loop.load_averaged(finder.build(), work / finder.CHECKPOINT)
    _blend(network, finder.saved_weights(start) if start else {}, keep)
    finder.save(network, folder)
    maps, names = _RawMaps(finder.load(folder)), ["fine", "middle", "coarse", "pips"]
    _write(maps, torch.zeros(1, 3, 288, 512), folder / "finder.onnx", names, {2: "rows", 3: "columns"})
    scenes = Scenes(np.random.default_rng(4), material)
    pictures = (loop.as_batch([scenes.take(SCENE).image]).contiguous().numpy() for _ in range(64))
    quantise(folder / "finder.onnx", folder / "finder-int8.onnx", pictures)
    let_take_bytes(folder / "finder-int8.onnx")


def _export_classifiers(material: Material, work: Path, folder: Path, start: Path | None, keep: float) -> None:
    close_ups, crop = CloseUps(np.random.default_rng(4), material, work), torch.zeros(1, 3, CROP_SIZE, CROP_SIZE)
    for name, network in loop.load_averaged(classifier.pair(), work / classifier.CHECKPOINT).items():
        if start and (start / f"{name}.safetensors").exists():
            _blend(network, classifier.load(start, name).state_dict(), keep)
        classifier.save(network, folder, name)
        _write(classifier.load(folder, name), crop, folder / f"{name}.onnx", ["scores", "up", "turns"], {0: "dice"})
        crops = (standardise([example.image for example in close_ups.take(16)]) for _ in range(16))
        quantise(folder / f"{name}.onnx", folder / f"{name}-int8.onnx", crops)
        fold_first_layer(folder / f"{name}-int8.onnx")
    (folder / f"{classifier.QUICK}.onnx").unlink()  # OpenCV does without


def export(material: Material, work: Path, folder: Path, start: Path | None, keep: float) -> None:
    """`keep` is the share that the weights in `start` get in the result."""
    _export_finder(material, work, folder, start, keep)
    _export_classifiers(material, work, folder, start, keep)
    manifest = {
        path.name: {
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "steps": loop.steps_done(work / module.CHECKPOINT),
            "batch": module.BATCH,
        }
        for name, module in (("finder", finder), (classifier.FULL, classifier), (classifier.QUICK, classifier))
        for path in sorted(folder.glob(f"{name}*"))
        if path.suffix in (".onnx", ".pt", ".safetensors")
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
