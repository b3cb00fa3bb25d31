"""The steps from photos to finished networks. Each keeps its result in the work folder, and is not done twice."""

from __future__ import annotations

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import torch

from models.training import classifier, export, finder, loop, mining
from models.training.batches import ALARMS, Material
from models.training.photos import Data

BEFORE_MINING = 0.17  # the share of its training after which a new finder is good enough to mine with
MINED_RENDERS = 3000


def _steps(full: int, effort: float) -> int:
    return max(10, round(full * effort))


def _train(name: str, data: Data, work: Path, start: Path | None, effort: float) -> None:
    torch.set_flush_denormal(True)
    torch.set_num_threads(max(1, (os.cpu_count() or 1) // 2))
    cv2.setNumThreads(1)
    if name == "finder":
        steps = _steps(finder.STEPS, effort)
        finder.train(Material(data, work), work, start, steps, until=steps)
    else:
        classifier.train(Material(data, work), work, start, _steps(classifier.STEPS, effort))


def run(data: Data, work: Path, out: Path, start: Path | None, effort: float) -> None:
    torch.set_flush_denormal(True)
    material = Material(data, work)
    if not (work / ALARMS).exists():
        if start is None:
            steps = _steps(finder.STEPS, effort)
            finder.train(material, work, None, steps, until=round(steps * BEFORE_MINING))
        network = finder.load(start) if start else loop.load_averaged(finder.build(), work / finder.CHECKPOINT)
        mining.fit_boxes(network, material, work)
        mining.collect_false_alarms(network, material, work, _steps(MINED_RENDERS, effort))
    # Side by side: two small networks keep the cores busier than one does.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for job in [pool.submit(_train, name, data, work, start, effort) for name in ("finder", "classifier")]:
            job.result()
    export.export(Material(data, work), work, out)
