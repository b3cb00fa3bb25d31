"""Train the classifiers: the first three stages of an ImageNet ResNet-18 with a head for dice, and a narrow copy."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import timm
import torch
from safetensors.torch import load_file, save_file
from timm.models.resnet import BasicBlock
from torch import Tensor, nn
from torch.nn import functional

from models.training import loop
from models.training.batches import TURNS, CloseUps, Material
from models.training.examples import NOT_A_DIE, CloseUp
from models.training.pruning import imitate
from vision.crop import standardise

STEPS, BATCH, RATE = 14_500, 48, 1e-3  # for the full classifier alone, and again for the two together
QUICK_RATE, TUNING_RATE = 2e-3, 1e-4
HARD = 8  # crops of a batch that the full classifier trains on beside the quick one; each costs it four times as much
SETTLED = 5  # its first layers, which then stay as they are
IMITATED = 1024  # crops; ten times as many places in the last stage as a filter there has weights
FIRST_CHECKPOINT, CHECKPOINT = "classifier.checkpoint", "classifiers.checkpoint"
FULL, QUICK = "classifier", "quick-classifier"
WIDTHS = {FULL: (64, 128, 256), QUICK: (32, 48, 96)}  # channels in each stage
SKYWARD = np.array([(0, -1), (-1, 0), (0, 1), (1, 0)])  # as right and down, after 0 to 3 quarter turns
# A die seen corner-on could lie on any of three faces. The reader turns crops upright, so turned ones count less.
TURNED = 0.3
BACKBONE = "resnet18.a1_in1k"


def _halving_stage(given: int, width: int) -> nn.Module:
    shortcut = nn.Sequential(nn.Conv2d(given, width, 1, 2, bias=False), nn.BatchNorm2d(width))
    return nn.Sequential(BasicBlock(given, width, 2, shortcut), BasicBlock(width, width))


class ClassifierNetwork(nn.Module):
    """Gives each crop eight scores (no die, 1 to 6, obscured), its top face's normal, and four for how it is turned."""

    def __init__(self, name: str) -> None:
        super().__init__()
        first, second, third = WIDTHS[name]
        self.features = nn.Sequential(
            nn.Conv2d(3, first, 7, 2, 3, bias=False),
            nn.BatchNorm2d(first),
            nn.ReLU(),
            nn.MaxPool2d(3, 2, 1),
            nn.Sequential(BasicBlock(first, first), BasicBlock(first, first)),
            _halving_stage(first, second),
            _halving_stage(second, third),
        )
        self.head = nn.Sequential(
            nn.Conv2d(third, 48, 1, bias=False),
            nn.BatchNorm2d(48),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(48 * 4 * 4, 128),
            nn.ReLU(),
            nn.Linear(128, 8 + 3 + 4),
        )
        # Only for training: having to draw the top face and its pips teaches which face is on top
        # from far fewer examples than the value alone does.
        self.parts = nn.Sequential(nn.Conv2d(third, 2 * 8 * 8, 1), nn.PixelShuffle(8))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        outputs = self.head(self.features(crops))
        return outputs[:, :8], outputs[:, 8:11], outputs[:, 11:]


def pair() -> nn.ModuleDict:
    return nn.ModuleDict({name: ClassifierNetwork(name) for name in WIDTHS})


def load(folder: Path, name: str) -> ClassifierNetwork:
    network = ClassifierNetwork(name)
    network.load_state_dict(load_file(folder / f"{name}.safetensors"))
    return network.eval()


def save(network: nn.Module, folder: Path, name: str) -> None:
    weights = {key: (w.half() if w.is_floating_point() else w).contiguous() for key, w in network.state_dict().items()}
    save_file(weights, folder / f"{name}.safetensors")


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


def _crops(examples: list[CloseUp]) -> Tensor:
    crops = torch.from_numpy(standardise([example.image for example in examples]))
    return crops.contiguous(memory_format=torch.channels_last)


def _losses(network: ClassifierNetwork, examples: list[CloseUp]) -> tuple[dict[str, Tensor], Tensor]:
    """Also how sure the network is of each example, from 0 to 1."""
    with loop.half_precision():
        features = network.features(_crops(examples)).float()
    outputs = network.head(features)
    labels = torch.tensor([example.label for example in examples])
    weights = torch.tensor([_weight(example) for example in examples])
    values = functional.cross_entropy(outputs[:, :8], labels, label_smoothing=0.01, reduction="none")
    losses = {"value": (weights * values).mean(), "turn": 0.5 * _turn_loss(outputs[:, 11:], examples)}
    if rendered := [index for index, example in enumerate(examples) if example.parts is not None]:
        masks = torch.tensor(np.array([examples[index].parts for index in rendered])).permute(0, 3, 1, 2) / 255
        errors = functional.binary_cross_entropy_with_logits(
            network.parts(features[rendered]), functional.avg_pool2d(masks, 2), reduction="none"
        )
        up = torch.tensor(np.array([examples[index].up for index in rendered])).float()
        losses["parts"] = 2 * errors[:, 0].mean() + 8 * errors[:, 1].mean()
        losses["up"] = (weights[rendered, None] * (outputs[rendered, 8:11] - up).abs()).mean()
    return losses, outputs[:, :8].detach().softmax(dim=1).amax(dim=1)


def _from_imagenet(close_ups: CloseUps, work: Path, steps: int) -> ClassifierNetwork:
    network, checkpoint = ClassifierNetwork(FULL), work / FIRST_CHECKPOINT
    if not checkpoint.exists():
        stages = list(timm.create_model(BACKBONE, pretrained=True).children())[:7]
        network.features.load_state_dict(nn.Sequential(*stages).state_dict())
    schedule = loop.Schedule(steps, {network: loop.scaled_rate(RATE, steps, STEPS)})
    loop.train(network, lambda: _losses(network, close_ups.take(BATCH))[0], schedule, checkpoint, steps)
    loop.load_averaged(network, checkpoint)
    return network


def train(material: Material, work: Path, start: Path | None, steps: int) -> None:
    """The quick one learns from every crop. The full one learns from those that the quick one would ask it about."""
    first = loop.steps_done(work / CHECKPOINT)
    if first >= steps:
        return
    torch.manual_seed(0)
    rng = loop.fresh_rng(work, 2, first, loop.steps_done(work / FIRST_CHECKPOINT))
    close_ups = CloseUps(rng, material, work)
    full = load(start, FULL) if start else _from_imagenet(close_ups, work, steps)
    if start and (start / f"{QUICK}.safetensors").exists():
        quick = load(start, QUICK)
    else:
        quick = ClassifierNetwork(QUICK)
        imitate(quick, full, _crops(close_ups.take(IMITATED)))
    for part in (full.features[:SETTLED], *(each for each in full.modules() if isinstance(each, nn.BatchNorm2d))):
        part.requires_grad_(False)

    def losses() -> dict[str, Tensor]:
        examples = close_ups.take(BATCH)
        parts, sure = _losses(quick, examples)
        # By its doubt, not its error: choosing by the label would skew the full one's chances.
        doubts = (1.03 - sure.double().numpy()) * [_weight(example) for example in examples]
        hard = [examples[index] for index in rng.choice(BATCH, HARD, replace=False, p=doubts / doubts.sum())]
        return {**parts, "full": HARD / BATCH * torch.stack([*_losses(full, hard)[0].values()]).sum()}

    schedule = loop.Schedule(steps, {quick: loop.scaled_rate(QUICK_RATE, steps, STEPS), full: TUNING_RATE})
    loop.train(nn.ModuleDict({FULL: full, QUICK: quick}), losses, schedule, work / CHECKPOINT, steps)
