"""Train the reader's two networks. Run it again after a stop, and it goes on from its checkpoints."""

from __future__ import annotations

import argparse
import hashlib
import json
import os
from pathlib import Path

import models
from models.training.photos import Data
from models.training.yolo_folder import BadData, pictures_in

STARTING_WEIGHTS = ("finder.pt", "classifier.safetensors")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, nargs="+", help="folders in YOLO's format, or with train/ and nodice/ as in the model card")
    add(
        "--start",
        type=Path,
        nargs="?",
        const=models.FOLDER,
        metavar="DIR",
        help="go on from the weights in DIR, or without DIR from the shipped ones (default: from nothing)",
    )
    add("--keep", type=float, default=0.0, metavar="SHARE", help="mix this share of those weights into the result")
    add("--hold-out", nargs="+", default=(), metavar="SET", help="sets not to train on")
    add("--work", type=Path, default=Path("build/training"), help="for checkpoints")
    add("--out", type=Path, default=models.FOLDER, help="for the networks (default: over the shipped ones)")
    add("--effort", type=float, default=1.0, help="a factor on the number of steps; 1 takes hours, and 0.03 minutes")
    add("--threads", type=int, default=os.cpu_count() or 1, help="processor threads to use (default: all)")
    return parser


def _run_folder(options: argparse.Namespace, data: Data) -> Path:
    """Named for what the run is given, so that a run with other photos or weights never takes up its checkpoints."""
    files = [path for folder in data.sets() for path in [*pictures_in(folder), *sorted(folder.rglob("*.txt"))]]
    files += [options.start / name for name in STARTING_WEIGHTS if options.start]
    given = [options.effort, [(str(path), path.stat().st_size, path.stat().st_mtime) for path in files]]
    return Path(options.work, hashlib.sha256(json.dumps(given).encode()).hexdigest()[:8])


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if not 0 < options.effort <= 100:
        parser.error("--effort is a number above 0, and at most 100")
    if not 0 <= options.keep < 1 or (options.keep and not options.start):
        parser.error("--keep is a share from 0 to below 1, and needs --start")
    for name in STARTING_WEIGHTS:
        if options.start and not (options.start / name).is_file():
            parser.error(f"{options.start} has no {name} to go on from. The shipped one is in the source's models/")
    data = Data(tuple(options.data), tuple(options.hold_out))
    try:
        print(f"{sum(len(photo.values) for photos in data.labelled() for photo in photos)} labelled dice")
        work = _run_folder(options, data)
        for folder in (work, options.out):
            folder.mkdir(parents=True, exist_ok=True)
        from models.training import recipe  # slow, so after the checks

        recipe.run(data, work, options.out, options.start, options.keep, options.effort, max(1, options.threads))
    except (BadData, OSError) as error:
        parser.error(str(error))
    print(f'Done. Play with it: titusen --model "{options.out}"')


if __name__ == "__main__":
    main()
