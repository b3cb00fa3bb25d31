"""Train the finder: an Ultralytics YOLO network and loss, fed from `batches`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import torch
from ultralytics import YOLO, __version__
from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import DetectionModel

from models.training import loop
from models.training.batches import SCENE, Material, Scenes

STEPS, BATCH, RATE = 18_000, 16, 3e-3
CHECKPOINT, WEIGHTS = "finder.checkpoint", "finder.pt"


def build() -> Any:
    network = DetectionModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
    network.args = get_cfg(overrides={"box": 5.0, "cls": 1.0})
    return network


def load(folder: Path) -> Any:
    network = build()
    network.load_state_dict(YOLO(folder / WEIGHTS).model.state_dict())
    return network.eval()


def save(network: Any, folder: Path) -> None:
    """As Ultralytics saves a finished model, so that stock `YOLO` loads it."""
    copy = build()
    copy.load_state_dict(network.state_dict())
    copy.names, copy.args, copy.yaml["yaml_file"] = {0: "die"}, {"task": "detect", "imgsz": 512}, "finder.yaml"
    saved = {"model": copy.half().eval(), "train_args": copy.args, "epoch": -1, "version": __version__}
    torch.save(saved | {"license": "AGPL-3.0"}, folder / WEIGHTS)


def train(material: Material, work: Path, start: Path | None, steps: int, until: int) -> None:
    first = loop.steps_done(work / CHECKPOINT)
    if first >= until:
        return
    torch.manual_seed(0)
    network, scenes = load(start) if start else build(), Scenes(np.random.default_rng([1, first]), material)

    def losses() -> dict[str, torch.Tensor]:
        examples = [scenes.take() for _ in range(BATCH)]
        boxes = np.concatenate([example.boxes for example in examples]) / SCENE
        batch = {
            "img": loop.as_batch([example.image for example in examples]),
            "batch_idx": torch.tensor([float(i) for i, example in enumerate(examples) for _ in example.boxes]),
            "cls": torch.zeros(len(boxes)),
            "bboxes": torch.tensor(np.hstack([(boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]])).float(),
        }
        with loop.half_precision():
            maps = network(batch["img"])
        maps |= {"boxes": maps["boxes"].float(), "scores": maps["scores"].float()}
        maps["feats"] = [level.detach().float() for level in maps["feats"]]
        return dict(zip(("overlap", "score", "sides"), network.loss(batch, maps)[0] / BATCH, strict=True))

    loop.train(network, losses, loop.Schedule(steps, loop.scaled_rate(RATE, steps, STEPS)), work / CHECKPOINT, until)
