"""What is learnt of the evening's dice."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from app.capture.frame_loop import FrameLoop
from tests.support import DEMO_THROW, dice_picture
from tests.vision.test_rereader import foreground
from vision import Box, Die, Doubt, Frame
from vision.detect.finder import Candidate
from vision.evidence import Misread
from vision.track.known_dice import ENOUGH, REMEMBERED, KnownDice
from vision.track.rereader import FOUND_AT, Rereader

WHITE, RED, BOX = (235, 235, 235), (40, 40, 200), Box(80, 80, 40, 40)
CORNERS = [-10 - 10j, 10 + 10j, 10 - 10j, -10 + 10j]


def drawn(colour=WHITE, pips=CORNERS, degrees=0):
    image = cv2.rectangle(np.full((200, 200, 3), (60, 120, 50), np.uint8), BOX, colour, -1)
    for pip in pips:
        cv2.circle(image, (100 + round(pip.real), 100 + round(pip.imag)), 4, (20, 20, 20), -1, cv2.LINE_AA)
    return cv2.warpAffine(image, cv2.getRotationMatrix2D((100, 100), degrees, 1), (200, 200))


def showing(value, confidence=0.99):
    return Die(BOX, tuple(confidence * (face == value) for face in range(1, 7)))


def after(*dice, colour=WHITE, known=None):
    known = known or KnownDice()
    for die in dice:
        known.note(drawn(colour), BOX, die, 0.0)
    return known


def test_things_are_weighed_by_how_like_the_settled_dice_they_are():
    known, small = after(*[showing(4)] * ENOUGH), BOX.around(BOX.centre, 0.3)
    things = [(drawn(), BOX), (drawn() // 2, BOX), (drawn(RED), BOX), (drawn(pips=()), small), (drawn(RED, ()), small)]
    alike, shaded, red, smaller, both = (known.score(image, box, 0.5) for image, box in things)
    assert alike == shaded > 0.5 > red > smaller > both


@pytest.mark.parametrize("die", [showing(1), showing(4, 0.6), None], ids=["a 1", "unsure", "passed over"])
def test_what_may_be_no_die_teaches_nothing(die):
    known = after(*[die] * REMEMBERED)
    assert (known.size, known.score(drawn(RED), BOX, 0.5)) == (None, 0.5)


def test_other_dice_take_over():
    known = after(*[showing(4)] * REMEMBERED, colour=RED, known=after(*[showing(4)] * ENOUGH))
    assert known.score(drawn(RED), BOX, 0.5) > 0.5 > known.score(drawn(), BOX, 0.5)


def test_a_corrected_face_is_known_again_however_it_is_turned():
    worn, known = [*CORNERS[:2], 10 - 10j], KnownDice()
    known.note(drawn(pips=worn), BOX, showing(3), 5.0)
    known.correct(BOX, 4.0, 4)
    known.correct(BOX.around(0j), 6.0, 4)
    assert known.corrected_value(drawn(pips=worn), BOX) is None
    known.correct(BOX, 6.0, 4)
    assert known.corrected_value(drawn(pips=worn, degrees=115), BOX) == 4
    assert known.corrected_value(drawn(pips=[*CORNERS[:2], 0j]), BOX) is None
    assert known.corrected_value(drawn(RED, worn), BOX) is None


@pytest.mark.parametrize(("chance_of_5", "expected"), [(0.05, [(5, Doubt.UNCLEAR)]), (0.001, [(6, None)])])
def test_a_correction_reaches_the_next_throw_unless_the_face_is_plain(reader, monkeypatch, chance_of_5, expected):
    classify = reader._looks.classifier.read

    def with_a_worn_six(*arguments, **options):
        faces = classify(*arguments, **options)
        faces.chances[faces.chances[:, 6] > 0.5] = [0, 0, 0, 0, 0, chance_of_5, 1 - chance_of_5, 0]
        return faces

    monkeypatch.setattr(reader._looks.classifier, "read", with_a_worn_six)
    loop, picture = FrameLoop(None, SimpleNamespace(saw=lambda evidence, picture: None)), dice_picture()
    loop._reader = reader
    for frame in range(4):
        loop.take(Frame(picture, frame / 10))
    six = next(die for die in loop.reading.dice if die.value == 6)
    loop.misreads.append(Misread(six.box, 0.3, 5))
    for frame, image in enumerate([np.full_like(picture, 90)] * 2 + [picture] * 4, 4):
        loop.take(Frame(image, frame / 2))
    assert [(die.value, die.doubt) for die in loop.reading.dice if die.value > 4] == expected


def test_the_finder_is_shown_known_dice_at_one_size_and_a_speck_is_dropped(reader, monkeypatch):
    picture, rereader, zooms = dice_picture(), Rereader(reader._looks), []
    for time in (0.0, 0.1):
        dice = rereader.read(picture, foreground(), time).dice
    for die in dice:
        rereader.known.note(picture, die.box, die, 0.1)
    speck = Candidate(Box(20, 20, 12, 12), 0.15)
    monkeypatch.setattr(reader._looks.finder, "find", lambda image, zoom, within: zooms.append(zoom) or [speck])
    assert rereader.read(picture, foreground(speck.box), 0.2).values == DEMO_THROW
    assert zooms[0] * 512 / picture.shape[1] * np.median([die.box.size for die in dice]) == pytest.approx(FOUND_AT, 0.1)
    assert speck.box not in [thing.box for thing in rereader._things]
