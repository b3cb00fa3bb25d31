"""These need the `train` extra, and some minutes: pytest -m training"""

import cv2
import numpy as np
import pytest

import models
import models.training
from tests.support import DEMO_THROW, dice_picture, json_lines, needs_real_dice, python, titusen
from vision.detect.finder import SAME_DIE

pytestmark = pytest.mark.training


@pytest.fixture
def labelled(tmp_path, reader):
    """Writes the demo's first throw as a data set."""

    def write(names, number):
        picture, size = dice_picture(), np.tile(dice_picture().shape[1::-1], 2)
        boxes = [(die, (die.box.centre.real, die.box.centre.imag, *die.box[2:])) for die in reader.read(picture).dice]
        for part in ("images", "labels"):
            (tmp_path / part).mkdir()
        cv2.imwrite(str(tmp_path / "images" / "a.jpg"), picture)
        np.savetxt(tmp_path / "labels" / "a.txt", [(number(die), *box / size) for die, box in boxes], "%g")
        (tmp_path / "data.yaml").write_text(f"train: images\nval: images\nnames: {names}\n")
        return tmp_path

    return write


def test_stock_ultralytics_predicts_validates_and_trains(labelled, tmp_path):
    from ultralytics import YOLO

    data = labelled(["die"], lambda die: 0) / "data.yaml"
    options = {"data": data, "project": tmp_path / "runs", "plots": False}
    assert len(YOLO(models.FOLDER / "finder.pt").predict(dice_picture(), iou=SAME_DIE)[0].boxes) == 6
    assert YOLO(models.FOLDER / "finder.pt").val(**options).box.map50 > 0.9
    assert YOLO(models.FOLDER / "finder.pt").train(epochs=2, workers=0, amp=False, **options).box.map50 > 0.9


@needs_real_dice
def test_the_simulator_makes_stills_whose_labels_the_reader_agrees_with(reader, monkeypatch):
    monkeypatch.setenv("MUJOCO_GL", "egl")
    pytest.importorskip("mujoco", reason="the stills need the film extra")
    from tests.table_sim.stills import stills

    pairs = [(reader.read(np.ascontiguousarray(picture)).values, rows[:, 0] + 1) for picture, rows in stills(1)]
    assert sum(values == sorted(labels) for values, labels in pairs) > len(pairs) / 2


def test_training_goes_on_from_the_shipped_weights(labelled, tmp_path_factory):
    data, out = labelled(list("123456"), lambda die: die.value - 1), tmp_path_factory.mktemp("reader")
    result = python("-m", "models.training", data, "--start", "--effort", 0.0005, "--out", out, "--work", out / "work")
    assert result.returncode == 0, result.stderr
    (read,) = json_lines(titusen("read", data / "images" / "a.jpg", "--json", "--model", out).stdout)
    assert (sorted(die["value"] for die in read["dice"]), read["sure"]) == (DEMO_THROW, True)
    assert (out / "classifier.onnx").read_bytes() != (models.FOLDER / "classifier.onnx").read_bytes()
