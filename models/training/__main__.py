"""Rebuild the shipped networks from nothing. Run it again after a stop, and it goes on from its checkpoints."""

from __future__ import annotations

import argparse
from pathlib import Path

import torch

import models
from models.training import classifier, export, finder, loop, mining
from models.training.batches import ALARMS, FITTED

FINDER_STEPS, CLASSIFIER_STEPS = 22_000, 6800
FIRST_MINING, SECOND_MINING = 0.17, 0.5  # shares of the finder's training


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with train/ and nodice/, as in the model card")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for checkpoints")
    parser.add_argument("--out", type=Path, default=models.FOLDER, help="for the ONNX files")
    parser.add_argument("--effort", type=float, default=1.0, help="a factor on the number of steps")
    options = parser.parse_args()
    data, work = options.data, options.work
    if not ((data / "train").is_dir() and (data / "nodice").is_dir()):
        parser.error(f"{data} has no train/ and nodice/")
    for folder in (work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    torch.set_flush_denormal(True)
    steps = max(10, round(FINDER_STEPS * options.effort))
    finder.train(data, work, steps, until=round(steps * FIRST_MINING))
    if not (work / FITTED).exists():
        mining.fit_boxes(data, work)
    for share in (FIRST_MINING, SECOND_MINING):
        finder.train(data, work, steps, until=round(steps * share))
        if loop.steps_done(work / finder.CHECKPOINT) == round(steps * share):
            mining.collect_false_alarms(data, work, work / ALARMS.replace("*", str(share)))
    finder.train(data, work, steps, until=steps)
    classifier.train(data, work, max(10, round(CLASSIFIER_STEPS * options.effort)))
    export.export(data, work, options.out)


if __name__ == "__main__":
    main()
