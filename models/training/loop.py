"""The training loop that both networks share: progress, checkpoints and averaged weights."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from models.training.render.surfaces import Image

WARM_UP, CHECKPOINT_EVERY = 100, 200  # steps


@dataclass(frozen=True)
class Schedule:
    steps: int
    rates: Mapping[nn.Module, float]  # the highest learning rate of each part

    def share_at(self, step: int) -> float:
        """Warm up, hold, then fall to nothing over the last 60%."""
        return min((step + 1) / min(WARM_UP, 0.2 * self.steps), 1, (self.steps - step) / (0.6 * self.steps))


def as_batch(images: Sequence[Image]) -> Tensor:
    """BGR bytes to what the networks take: N x RGB x height x width, from 0 to 1."""
    return torch.from_numpy(np.stack(images)[..., ::-1].copy()).permute(0, 3, 1, 2).float().div_(255)


def half_precision() -> AbstractContextManager[None]:
    """16-bit arithmetic where the processor has it, which makes a step 1.7 times as fast."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def steps_done(checkpoint: Path) -> int:
    return int(torch.load(checkpoint)["step"]) if checkpoint.exists() else 0


def fresh_rng(work: Path, *progress: int) -> np.random.Generator:
    """Neither a run that resumes, nor one that goes on from another's weights, meets the same examples again."""
    return np.random.default_rng([*work.name.encode(), *progress])


def scaled_rate(rate: float, steps: int, full: int) -> float:
    """A short run has no time to recover from long strides."""
    return float(rate * min(1, steps / full) ** 0.5)


def load_averaged(network: nn.Module, checkpoint: Path) -> nn.Module:
    network.load_state_dict(torch.load(checkpoint)["averaged"])
    return network.eval()


def train(
    network: nn.Module, losses: Callable[[], dict[str, Tensor]], schedule: Schedule, checkpoint: Path, until: int
) -> None:
    """Minimise the sum of `losses` up to step `until`, going on from `checkpoint` if it exists."""
    network.to(memory_format=torch.channels_last).train()
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d) and not layer.weight.requires_grad:
            layer.eval()
    weights = [p for p in network.parameters() if p.requires_grad]
    groups = [
        {"params": [p for p in part.parameters() if p.requires_grad and (p.ndim > 1) == decays], "peak": rate}
        | {"weight_decay": 0.05 * decays}
        for part, rate in schedule.rates.items()
        for decays in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    averaged = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]
    recent: dict[str, float] = {}
    progress = tqdm(range(first, until), checkpoint.stem, schedule.steps, initial=first, mininterval=10)
    for step in progress:
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * schedule.share_at(step)
        parts = losses()
        optimiser.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        nn.utils.clip_grad_norm_(weights, 5.0)
        optimiser.step()
        if step % 4 == 0:
            averaged.update_parameters(network)
        recent = {name: 0.99 * recent.get(name, part.item()) + 0.01 * part.item() for name, part in parts.items()}
        progress.set_postfix(recent, refresh=False)
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == until:
            state = {"network": network.state_dict(), "averaged": averaged.module.state_dict(), "step": step + 1}
            torch.save({**state, "optimiser": optimiser.state_dict()}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
