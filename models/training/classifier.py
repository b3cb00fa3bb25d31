"""Train the classifier: the first three stages of an ImageNet ResNet-18, with a head for dice."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import loop
from models.training.batches import CloseUps
from vision.crop import standardise

BATCH, RATE = 48, 1e-3
CHECKPOINT = "classifier.pt"
BACKBONE = "resnet18.a1_in1k"


class Classifier(nn.Module):
    """Gives each crop eight scores (no die, 1 to 6, obscured) and the normal of its top face."""

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        stages = list(timm.create_model(BACKBONE, pretrained=pretrained).children())[:7]
        self.features = nn.Sequential(*stages)
        self.head = nn.Sequential(
            nn.Conv2d(256, 48, 1, bias=False),
            nn.BatchNorm2d(48),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(48 * 4 * 4, 128),
            nn.ReLU(),
            nn.Linear(128, 8 + 3),
        )
        # Only for training: having to draw the top face and its pips teaches which face is on top
        # from far fewer examples than the value alone does.
        self.parts = nn.Sequential(nn.Conv2d(256, 2 * 8 * 8, 1), nn.PixelShuffle(8))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.head(self.features(crops))
        return outputs[:, :8], outputs[:, 8:]


def train(data: Path, work: Path, steps: int) -> None:
    first = loop.steps_done(work / CHECKPOINT)
    if first >= steps:
        return
    torch.manual_seed(0)
    network, close_ups = Classifier(pretrained=first == 0), CloseUps(np.random.default_rng([2, first]), data, work)

    def losses() -> dict[str, Tensor]:
        examples = [close_ups.take() for _ in range(BATCH)]
        rendered = [index for index, example in enumerate(examples) if example.parts is not None]
        crops = torch.from_numpy(standardise([example.image for example in examples]))
        features = network.features(crops.contiguous(memory_format=torch.channels_last))
        outputs = network.head(features)
        masks = torch.tensor(np.array([examples[index].parts for index in rendered])).permute(0, 3, 1, 2) / 255
        errors = functional.binary_cross_entropy_with_logits(
            network.parts(features)[rendered], functional.avg_pool2d(masks, 2), reduction="none"
        )
        up = torch.tensor(np.array([examples[index].up for index in rendered])).float()
        labels = torch.tensor([example.label for example in examples])
        return {
            "value": functional.cross_entropy(outputs[:, :8], labels, label_smoothing=0.01),
            "parts": 2 * errors[:, 0].mean() + 8 * errors[:, 1].mean(),
            "up": functional.l1_loss(outputs[rendered, 8:], up),
        }

    loop.train(network, losses, loop.Schedule(steps, RATE), work / CHECKPOINT, steps)
