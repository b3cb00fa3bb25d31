"""Pictures of huddled dice for the reader to learn from, as a YOLO data set: python -m tests.table_sim.stills FOLDER

No game is played, so nothing here is in any film. Run it with MUJOCO_GL=egl.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import mujoco
import numpy as np

from tests.table_sim import sets
from tests.table_sim.optics.camera import Camera
from tests.table_sim.optics.render import CORNERS, Painter
from tests.table_sim.options import parse
from tests.table_sim.play import world
from tests.table_sim.play.space import heading
from tests.table_sim.play.stage import matrix, upward
from tests.table_sim.play.world import DIE

SEEDS, EACH = range(2000, 2090), 6
MARGIN = 110  # pixels of table round the dice


def huddle(rng):
    """Six poses, most of them touching another die or nearly."""
    poses = []
    while len(poses) < 6:
        attitude = np.empty(4)
        mujoco.mju_euler2Quat(attitude, np.array([rng.uniform(0, 6.3), *rng.integers(4, size=2) * np.pi / 2]), "zxy")
        near = poses[rng.integers(len(poses))][:3] if poses else np.array([*rng.uniform(-0.05, 0.05, 2), DIE / 2])
        gap = DIE * (1 + rng.exponential(rng.choice([0.15, 0.15, 1])))
        pose = np.concatenate([near + heading(rng.uniform(0, 6.3)) * gap, attitude])
        if all(apart(pose, other) for other in poses):
            poses.append(pose)
    return np.array(poses)


def apart(a, b):
    axes = np.vstack([matrix(a).T, matrix(b).T])
    return (np.abs(axes @ (a - b)[:3]) > 0.48 * DIE * (np.abs(axes @ axes.T).sum(axis=1))).any()


def stills(seed):
    rng, surface = (
        np.random.default_rng(seed),
        random.Random(seed).choice(sorted(sets.SURFACES.glob("surface-*/*.jpg"))),
    )
    options = parse(["--seed", str(seed), "--out", "", "--mixed", "--surface", str(surface)])
    options = replace(options, elevation=rng.choice([90, 60, 50, 42, 35, 32]), die_pixels=rng.uniform(24, 42))
    options = replace(options, size="960x540")
    camera = Camera(options)
    painter = Painter(world.build(options, camera.xml()), camera, [], options)
    for _ in range(EACH):
        dice = huddle(rng)
        picture = painter.still(dice)
        corners = np.array([camera.pixels(CORNERS @ matrix(pose).T + pose[:3]) for pose in dice])
        first = (corners.min(axis=(0, 1)) - MARGIN).clip(0).astype(int)
        last = (corners.max(axis=(0, 1)) + MARGIN).clip(0, camera.size).astype(int)
        low, high = ((edge - first) / (last - first) for edge in (corners.min(axis=1), corners.max(axis=1)))
        rows = np.column_stack([[upward(pose).argmax() for pose in dice], (low + high) / 2, high - low])
        if (low > 0).all() and (high < 1).all():
            yield picture[first[1] : last[1], first[0] : last[0], ::-1], rows
    painter.gl.free()


def main():
    folder = Path(sys.argv[1])
    for part in ("images", "labels"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / "data.yaml").write_text("train: images\nnames: ['1', '2', '3', '4', '5', '6']\n")
    for seed in SEEDS:
        for index, (picture, rows) in enumerate(stills(seed)):
            cv2.imwrite(str(folder / "images" / f"{seed}-{index}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 85])
            np.savetxt(folder / "labels" / f"{seed}-{index}.txt", rows, "%d %.4f %.4f %.4f %.4f")


if __name__ == "__main__":
    main()
