"""Train the finder: an Ultralytics YOLO network and loss, fed from `batches`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import torch
from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import DetectionModel

from models.training import loop
from models.training.batches import SCENE, Scenes

BATCH, RATE = 16, 3e-3
CHECKPOINT = "finder.pt"


def build() -> Any:
    network = DetectionModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
    network.args = get_cfg(overrides={"box": 5.0, "cls": 1.0})
    return network


def train(data: Path, work: Path, steps: int, until: int) -> None:
    first = loop.steps_done(work / CHECKPOINT)
    if first >= until:
        return
    torch.manual_seed(0)
    network, scenes = build(), Scenes(np.random.default_rng([1, first]), data, work)

    def losses() -> dict[str, torch.Tensor]:
        examples = [scenes.take() for _ in range(BATCH)]
        boxes = np.concatenate([example.boxes for example in examples]) / SCENE
        batch = {
            "img": loop.as_batch([example.image for example in examples]),
            "batch_idx": torch.tensor([float(i) for i, example in enumerate(examples) for _ in example.boxes]),
            "cls": torch.zeros(len(boxes)),
            "bboxes": torch.tensor(np.hstack([(boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]])).float(),
        }
        return dict(zip(("overlap", "score", "sides"), network.loss(batch)[0] / BATCH, strict=True))

    loop.train(network, losses, loop.Schedule(steps, RATE), work / CHECKPOINT, until)
