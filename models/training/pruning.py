"""Starts a narrow classifier from a wide one, so that it need not learn to see from nothing.

Each layer keeps the channels that say most about the others. Its weights are then fitted, by least squares, to give
what the wide network gives in those channels from what the narrow one has so far.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

RIDGE = 1e-3  # of an input's mean variance; keeps the fit from leaning on small differences
FILTER_NORM = 1.4  # as in a new network. Batch normalisation undoes the scale, but it sets the pace of learning


def _rows(maps: Tensor) -> Tensor:
    return maps.permute(0, 2, 3, 1).flatten(0, 2)


def _telling(maps: list[Tensor], count: int) -> list[int]:
    """Channels of these maps, each chosen to explain the most of what those before it leave unexplained."""
    left, chosen = torch.stack([_rows(each).T.cov() for each in maps]).sum(dim=0).double(), list[int]()
    for _ in range(count):
        gains = left.square().sum(dim=0) / (left.diag() + 1e-6)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        left = left - left[:, best].outer(left[best]) / (left[best, best] + 1e-6)
    return chosen


def _fit(conv: Any, norm: Any, given: Tensor, wanted: Tensor) -> Tensor:
    """Make `norm(conv(given))` as like `wanted` as it can be, and return it."""
    gram = cross = torch.zeros((), dtype=torch.double)
    for inputs, targets in zip(given.split(128), wanted.split(128), strict=True):
        patches = functional.unfold(inputs, conv.kernel_size, padding=conv.padding, stride=conv.stride)
        patches = patches.transpose(1, 2).flatten(0, 1)
        patches = patches - patches.mean(dim=0)
        gram, cross = gram + (patches.T @ patches).double(), cross + (patches.T @ _rows(targets)).double()
    weights = torch.linalg.solve(gram + RIDGE * gram.diag().mean() * torch.eye(len(gram)), cross).T.float()
    lengths = weights.norm(dim=1).clamp(min=1e-6) / FILTER_NORM
    conv.weight.copy_((weights / lengths[:, None]).reshape(conv.weight.shape))
    raw = conv(given)
    norm.running_var, norm.running_mean = torch.var_mean(raw, dim=(0, 2, 3))
    norm.weight.copy_(lengths * (norm.running_var + norm.eps).sqrt())
    norm.bias.copy_(wanted.mean(dim=(0, 2, 3)))
    return norm(raw)


def _fit_stage(narrow: Any, wide: Any, ours: Tensor, theirs: Tensor, kept: list[int]) -> tuple[Tensor, Tensor]:
    """Takes and gives what each network has before and after the stage. `kept` are the channels that run through it."""
    for block, model in zip(narrow, wide, strict=True):
        inner = model.bn1(model.conv1(theirs))
        chosen = _telling([inner.relu()], block.conv1.out_channels)
        hidden = _fit(block.conv1, block.bn1, ours, inner[:, chosen]).relu()
        if model.downsample:
            theirs = model.downsample(theirs)
            ours = _fit(block.downsample[0], block.downsample[1], ours, theirs[:, kept])
        theirs = theirs + model.bn2(model.conv2(inner.relu()))
        ours = ours + _fit(block.conv2, block.bn2, hidden, theirs[:, kept] - ours)
        ours, theirs = ours.relu(), theirs.relu()
    return ours, theirs


@torch.no_grad()
def imitate(narrow: Any, wide: Any, crops: Tensor) -> None:
    """Set the weights of one `ClassifierNetwork` so that it treats these crops much as the other does."""
    narrow.eval(), wide.eval()
    ours = theirs = wide.features[:4](crops)
    for index in range(4, len(wide.features)):
        stage, model = narrow.features[index], wide.features[index]
        maps = [theirs] * (index == 4) + [middle := model[0](theirs), model[1](middle)]
        kept = _telling(maps, stage[0].conv2.out_channels)
        if index == 4:  # the first stage has the stem's channels
            _fit(narrow.features[0], narrow.features[1], crops, wide.features[:2](crops)[:, kept])
            ours = narrow.features[:4](crops)
        ours, theirs = _fit_stage(stage, model, ours, theirs, kept)
    _fit(narrow.head[0], narrow.head[1], ours, wide.head[:2](theirs))
    narrow.head[2:].load_state_dict(wide.head[2:].state_dict())
    drawn = torch.linalg.lstsq(functional.pad(_rows(ours), (0, 1), value=1), _rows(wide.parts[0](theirs))).solution
    narrow.parts[0].weight.copy_(drawn[:-1].T[..., None, None])
    narrow.parts[0].bias.copy_(drawn[-1])
