"""The steps from photos to finished networks. Each keeps its result in the work folder, and is not done twice."""

from __future__ import annotations

from pathlib import Path

import cv2
import torch

from models.training import classifier, export, finder, loop, mining
from models.training.batches import ALARMS, FITTED, Material
from models.training.photos import Data

BEFORE_FITTING = 0.17  # the share of its training after which a new finder is good enough to fit boxes with
MINED_RENDERS = 3000


def _steps(full: int, effort: float) -> int:
    return max(10, round(full * effort))


def run(data: Data, work: Path, out: Path, start: Path | None, keep: float, effort: float, threads: int) -> None:
    torch.set_flush_denormal(True)
    torch.set_num_threads(threads)
    cv2.setNumThreads(1)
    steps, checkpoint = _steps(finder.STEPS, effort), work / finder.CHECKPOINT
    if not (work / FITTED).exists():
        material = Material(data, work)
        if start is None:
            finder.train(material, work, None, steps, until=round(steps * BEFORE_FITTING))
        mining.fit_boxes(
            finder.load(start) if start else loop.load_averaged(finder.build(), checkpoint), material, work
        )
        del material  # the photos take gigabytes
    material = Material(data, work)
    finder.train(material, work, start, steps, until=steps)
    if not (work / ALARMS).exists():
        trained = loop.load_averaged(finder.build(), checkpoint)
        mining.collect_false_alarms(trained, material, work, _steps(MINED_RENDERS, effort))
    classifier.train(material, work, start, _steps(classifier.STEPS, effort))
    export.export(material, work, out, start, keep)
