"""Train the classifier: the first three stages of an ImageNet ResNet-18, with a head for dice."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import timm
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from models.training import loop
from models.training.batches import TURNS, CloseUps, Material
from models.training.examples import NOT_A_DIE, CloseUp
from vision.crop import standardise

STEPS, BATCH, RATE = 14_500, 48, 1e-3
CHECKPOINT, WEIGHTS = "classifier.checkpoint", "classifier.safetensors"
SKYWARD = np.array([(0, -1), (-1, 0), (0, 1), (1, 0)])  # as right and down, after 0 to 3 quarter turns
# A die seen corner-on could lie on any of three faces. The reader turns crops upright, so turned ones count less.
TURNED = 0.3
BACKBONE = "resnet18.a1_in1k"


class ClassifierNetwork(nn.Module):
    """Gives each crop eight scores (no die, 1 to 6, obscured), its top face's normal, and four for how it is turned."""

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
            nn.Linear(128, 8 + 3 + 4),
        )
        # Only for training: having to draw the top face and its pips teaches which face is on top
        # from far fewer examples than the value alone does.
        self.parts = nn.Sequential(nn.Conv2d(256, 2 * 8 * 8, 1), nn.PixelShuffle(8))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        outputs = self.head(self.features(crops))
        return outputs[:, :8], outputs[:, 8:11], outputs[:, 11:]


def load(folder: Path) -> ClassifierNetwork:
    network = ClassifierNetwork()
    network.load_state_dict(load_file(folder / WEIGHTS))
    return network.eval()


def save(network: nn.Module, folder: Path) -> None:
    weights = network.state_dict().items()
    save_file({name: (w.half() if w.is_floating_point() else w).contiguous() for name, w in weights}, folder / WEIGHTS)


def _turn_loss(scores: Tensor, examples: list[CloseUp]) -> Tensor:
    """The share of each turn among the examples is added here, so the network itself gives the evidence alone."""
    targets, shares = np.zeros((2, len(examples), 4), np.float32)
    for index, example in enumerate(examples):
        if example.up is not None:
            leaning = np.exp(8 * SKYWARD @ example.up[:2])
            targets[index] = leaning / leaning.sum()
        elif example.upright:
            targets[index] = 0.04 + 0.84 * np.eye(4)[example.turns]  # some photos in such a set are from overhead
        shares[index] = np.log(TURNS) * example.upright
    return functional.cross_entropy(scores + torch.from_numpy(shares), torch.from_numpy(targets))


def _weight(example: CloseUp) -> float:
    any_way_up = example.label == NOT_A_DIE or (example.up is not None and not example.upright)
    return TURNED if example.turns and not any_way_up else 1.0


def _losses(network: ClassifierNetwork, examples: list[CloseUp]) -> dict[str, Tensor]:
    rendered = [index for index, example in enumerate(examples) if example.parts is not None]
    crops = torch.from_numpy(standardise([example.image for example in examples]))
    with loop.half_precision():
        features = network.features(crops.contiguous(memory_format=torch.channels_last)).float()
    outputs = network.head(features)
    masks = torch.tensor(np.array([examples[index].parts for index in rendered])).permute(0, 3, 1, 2) / 255
    errors = functional.binary_cross_entropy_with_logits(
        network.parts(features[rendered]), functional.avg_pool2d(masks, 2), reduction="none"
    )
    up = torch.tensor(np.array([examples[index].up for index in rendered])).float()
    labels = torch.tensor([example.label for example in examples])
    weights = torch.tensor([_weight(example) for example in examples])
    values = functional.cross_entropy(outputs[:, :8], labels, label_smoothing=0.01, reduction="none")
    return {
        "value": (weights * values).mean(),
        "parts": 2 * errors[:, 0].mean() + 8 * errors[:, 1].mean(),
        "up": (weights[rendered, None] * (outputs[rendered, 8:11] - up).abs()).mean(),
        "turn": 0.5 * _turn_loss(outputs[:, 11:], examples),
    }


def train(material: Material, work: Path, start: Path | None, steps: int) -> None:
    first = loop.steps_done(work / CHECKPOINT)
    if first >= steps:
        return
    torch.manual_seed(0)
    network = load(start) if start else ClassifierNetwork(pretrained=first == 0)
    close_ups = CloseUps(np.random.default_rng([2, first]), material, work)
    schedule = loop.Schedule(steps, loop.scaled_rate(RATE, steps, STEPS))
    loop.train(
        network, lambda: _losses(network, [close_ups.take() for _ in range(BATCH)]), schedule, work / CHECKPOINT, steps
    )
