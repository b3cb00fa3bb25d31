"""Train the finder: an Ultralytics YOLO network and loss, fed from `batches`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics import YOLO, __version__
from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import DetectionModel

from models.training import loop
from models.training.batches import Material, Scenes
from models.training.examples import LabelledScene

STEPS, BATCH, RATE = 30_000, 16, 3e-3
SIDES = (192, 192, 192, 288)  # pixels. Small scenes are cheap; larger ones, fewer to a batch, keep large dice known
PIP_CELL = 4  # pixels
SETTLED = 2  # the first layers, which are a third of a step's cost and have nothing more to learn after a full run
CHECKPOINT, WEIGHTS = "finder.checkpoint", "finder.pt"


def build() -> Any:
    network = DetectionModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
    # Beside the stock layers, which never call it: where the top faces' pips are, in each quarter of a fine cell.
    network.pips = nn.Sequential(nn.Conv2d(32, 16, 3, padding=1), nn.ReLU(), nn.Conv2d(16, 4, 1))
    nn.init.constant_(network.pips[-1].bias, -4)
    network.args = get_cfg(overrides={"box": 5.0, "cls": 1.0})
    return network


def saved_weights(folder: Path) -> dict[str, Tensor]:
    """Those that stock Ultralytics has trained come without `pips`."""
    return dict(YOLO(folder / WEIGHTS).model.state_dict())


def load(folder: Path) -> Any:
    network = build()
    network.load_state_dict(network.state_dict() | saved_weights(folder))
    return network.eval()


def save(network: Any, folder: Path) -> None:
    """As Ultralytics saves a finished model, so that stock `YOLO` loads it."""
    copy = build()
    copy.load_state_dict(network.state_dict())
    copy.names, copy.args, copy.yaml["yaml_file"] = {0: "die"}, {"task": "detect", "imgsz": 512}, "finder.yaml"
    saved = {"model": copy.half().eval(), "train_args": copy.args, "epoch": -1, "version": __version__}
    torch.save(saved | {"license": "AGPL-3.0"}, folder / WEIGHTS)


def _pip_loss(logits: Tensor, examples: list[LabelledScene]) -> Tensor:
    """A render knows each pip. Of a photo it is known that each box holds some, and that there are none elsewhere."""
    targets, known, likeliest = torch.zeros_like(logits), torch.ones_like(logits), []
    for index, example in enumerate(examples):
        if example.pips is not None:
            pips = torch.from_numpy(example.pips.copy()).float()[None] / 255
            targets[index] = (4 * functional.avg_pool2d(pips, PIP_CELL)[0]).clamp(max=1)
            continue
        for left, top, right, bottom in (example.boxes / PIP_CELL).astype(int):
            known[index, top : bottom + 1, left : right + 1] = 0
            likeliest.append(logits[index, top : bottom + 1, left : right + 1].max())
    errors = functional.binary_cross_entropy_with_logits(logits, targets, known, reduction="sum")
    unseen = functional.softplus(-torch.stack(likeliest)).sum() if likeliest else 0
    return (0.1 * errors + 0.3 * unseen) / (sum(len(example.boxes) for example in examples) + len(examples))


def train(material: Material, work: Path, start: Path | None, steps: int, until: int) -> None:
    first = loop.steps_done(work / CHECKPOINT)
    if first >= until:
        return
    torch.manual_seed(0)
    network, scenes = load(start) if start else build(), Scenes(loop.fresh_rng(work, 1, first), material)
    network.model[: SETTLED if start else 0].requires_grad_(False)

    def losses() -> dict[str, Tensor]:
        side = int(scenes.rng.choice(SIDES))
        examples = [scenes.take(side) for _ in range(round(BATCH * (SIDES[0] / side) ** 2))]
        boxes = np.concatenate([example.boxes for example in examples]) / side
        batch = {
            "img": loop.as_batch([example.image for example in examples]),
            "batch_idx": torch.tensor([float(i) for i, example in enumerate(examples) for _ in example.boxes]),
            "cls": torch.zeros(len(boxes)),
            "bboxes": torch.tensor(np.hstack([(boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]])).float(),
        }
        with loop.half_precision():
            maps = network(batch["img"])
        maps |= {"boxes": maps["boxes"].float(), "scores": maps["scores"].float()}
        pips = functional.pixel_shuffle(network.pips(maps["feats"][0].float()), 2)[:, 0]
        maps["feats"] = [level.detach().float() for level in maps["feats"]]
        stock = zip(("overlap", "score", "sides"), network.loss(batch, maps)[0] / len(examples), strict=True)
        return {**dict(stock), "pips": _pip_loss(pips, examples)}

    schedule = loop.Schedule(steps, {network: loop.scaled_rate(RATE, steps, STEPS)})
    loop.train(network, losses, schedule, work / CHECKPOINT, until)
