import json
import os
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from tests.support import DEMO_THROW, dice_picture, titusen
from vision import Reader


@pytest.mark.parametrize(
    ("error", "said"),
    [
        ("ImportError('DLL load failed')", True),
        ("OSError('DLL load failed')", True),
        ("ModuleNotFoundError('not installed', name='onnxruntime')", False),
    ],
)
def test_opencv_reads_where_onnxruntime_does_not_load(tmp_path, error, said):
    (tmp_path / "onnxruntime.py").write_text(f"raise {error}")
    cv2.imwrite(str(tmp_path / "a.png"), dice_picture())
    done = titusen("read", tmp_path / "a.png", "--json", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert sorted(die["value"] for die in json.loads(done.stdout)["dice"]) == DEMO_THROW
    assert ("so OpenCV reads the dice, more slowly (DLL load failed)" in done.stderr) if said else not done.stderr


@pytest.mark.parametrize("backend", ["onnxruntime", "opencv"])
def test_threads_change_no_reading(backend):
    pictures = [np.ascontiguousarray(np.rot90(dice_picture(), turns)) for turns in range(4)]
    alone = list(map(Reader(backend, threads=1).read, pictures))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Reader(backend, threads=2).read, pictures * 2)) == alone * 2
