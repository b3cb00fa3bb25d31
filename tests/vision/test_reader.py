import hashlib
import json
import shutil

import cv2
import numpy as np
import pytest

import models
from tests.support import DEMO_THROW, dice_picture, film_frames
from vision import Box, Die, Doubt, Frame, Reader
from vision.detect.backends import Setup, best_backend
from vision.detect.classifier import Classifier
from vision.detect.doubts import cocked
from vision.evidence import Scene
from vision.pipeline import Pipeline
from vision.throws import throw_in

PICTURE = dice_picture()


def test_the_weights_are_those_in_the_manifest():
    manifest = json.loads((models.FOLDER / "manifest.json").read_text("utf-8"))
    weights = [path for path in models.FOLDER.iterdir() if path.suffix in (".onnx", ".pt", ".safetensors")]
    found = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in weights}
    assert found == {name: entry["sha256"] for name, entry in manifest.items()}


def test_onnxruntime_and_opencv_agree(reader):
    opencv = Reader("opencv")
    for picture in (PICTURE, PICTURE[:, 200:800], PICTURE):
        ours, theirs = reader.read(picture), opencv.read(picture)
        assert (ours.values, ours.sure) == (theirs.values, theirs.sure) == (DEMO_THROW, True)
        for a, b in zip(ours.dice, theirs.dice, strict=True):
            assert a.box == pytest.approx(b.box, abs=0.04 * a.box.size)
            assert a.chances == pytest.approx(b.chances, abs=0.03)


def test_the_full_classifier_is_asked_only_where_the_quick_one_is_in_doubt(reader):
    classifier, asked = Classifier(Setup(best_backend())), []
    full, classifier._full = classifier._full, lambda crops: asked.append(len(crops)) or full(crops)
    boxes = [die.box for die in reader.read(PICTURE).dice]
    quick = classifier.read(PICTURE, boxes, decided=0).chances
    assert not asked
    both = classifier.read(PICTURE, boxes, decided=np.median(quick.max(axis=1))).chances
    assert asked == [3]
    assert sorted((both != quick).any(axis=1)) == [False] * 3 + [True] * 3


@pytest.mark.parametrize("backend", ["onnxruntime", "opencv"])
def test_a_reader_without_a_quick_classifier_still_reads(tmp_path, backend):
    for path in [*models.FOLDER.glob("finder*.onnx"), *models.FOLDER.glob("classifier*.onnx")]:
        shutil.copy(path, tmp_path)
    assert Reader(backend, tmp_path).read(PICTURE).values == DEMO_THROW


def test_a_finder_that_takes_floats_as_those_of_earlier_training_do_still_reads(tmp_path):
    shutil.copy(models.FOLDER / "finder.onnx", tmp_path / "finder-int8.onnx")
    shutil.copy(models.FOLDER / "classifier-int8.onnx", tmp_path)
    assert Reader("onnxruntime", tmp_path).read(PICTURE).values == DEMO_THROW


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 2), (480, 640)])
def test_a_picture_without_dice_is_never_sure(reader, shape):
    reading = reader.read(np.full((*shape, 3), 150, np.uint8))
    assert (reading.dice, reading.sure) == ((), False)


@pytest.mark.parametrize("closer", [False, True])
@pytest.mark.parametrize("turns", [1, 2, 3])
def test_dice_are_read_any_way_up(reader, turns, closer):
    reading = reader.read(np.ascontiguousarray(np.rot90(PICTURE, turns)), closer)
    assert (reading.values, reading.sure) == (DEMO_THROW, True)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_every_view_of_a_die_agrees_on_which_way_is_up(reader, mirrored, turns):
    sideways = np.ascontiguousarray(np.rot90(PICTURE))
    boxes = [die.box for die in reader.read(sideways).dice]
    faces = Classifier(Setup(best_backend())).read(sideways, boxes, mirrored, turns)
    assert faces.ways.sum(axis=0).argmax() == 3
    assert faces.up.mean(axis=0) == pytest.approx((-0.57, 0, -0.82), abs=0.2)


def test_a_die_cut_off_by_the_frame_is_unsure(reader):
    last = reader.read(PICTURE).dice[-1].box
    reading = reader.read(np.ascontiguousarray(PICTURE[:, : round(last.left + 0.5 * last.width)]))
    assert not reading.sure


def test_a_half_hidden_die_is_unsure(reader):
    left, top, width, height = map(round, reader.read(PICTURE).dice[0].box)
    covered = cv2.rectangle(
        PICTURE.copy(), (left - 30, top - 30), (left + width // 2, top + height), (140, 165, 220), -1
    )
    assert not reader.read(covered).sure


def test_a_die_that_leans_away_from_the_others_is_cocked():
    dice = [Die(Box(400 + 40 * place, 250, 30, 30), (1, 0, 0, 0, 0, 0)) for place in range(4)]
    up = np.array([(0, -0.5, -0.87)] * 3 + [(0.55, -0.4, -0.73)], np.float32)
    assert cocked(dice, up, PICTURE) == [3]
    assert cocked(dice[:3], up[:3], PICTURE) == []


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda picture: picture // 120, Doubt.DARK),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 5.25), Doubt.BLURRED),
        (lambda picture: cv2.resize(picture, None, fx=0.17, fy=0.17, interpolation=cv2.INTER_AREA), Doubt.FAR),
    ],
)
def test_a_poor_picture_is_named(reader, spoil, fault):
    reading = reader.read(spoil(PICTURE))
    assert fault in reading.doubts
    assert not reading.sure


def test_a_still_table_is_hardly_read(reader):
    pipeline, rng = Pipeline(reader), np.random.default_rng(0)
    noisy = [cv2.add(PICTURE, rng.integers(0, 10, PICTURE.shape, np.uint8)) for _ in range(5)]

    def watch(indexes):
        """The scenes, and how many frames were read."""
        evidence, reads = [], 0
        for index in indexes:
            before = pipeline.reading
            evidence += pipeline.see(Frame(noisy[index % 5], index / 30))
            reads += pipeline.reading is not before
        return [(len(each.arrivals), len(each.lying)) for each in evidence if isinstance(each, Scene)], reads

    (scenes, at_first), (later_scenes, later) = watch(range(300)), watch(range(300, 600))
    assert (scenes, later_scenes) == ([(0, 6)], [])
    assert at_first < 20
    assert later <= 3


def test_nothing_is_read_from_a_live_picture_that_froze_in_mid_roll(reader):
    rolling, pipeline = film_frames(count=33), Pipeline(reader)
    frames = (Frame(image, index / 20, live=True) for index, image in enumerate(rolling + rolling[-1:] * 90))
    assert not any(throw_in(evidence) for frame in frames for evidence in pipeline.see(frame))
    assert pipeline.reading.dice
