"""Pips that belong to no die that was found."""

import cv2
import numpy as np
import pytest

from tests.support import DEMO_THROW, dice_picture
from vision import Box, Doubt
from vision.detect import finder
from vision.detect.classifier import NO_DIE
from vision.detect.matching_pips import matching_pips
from vision.detect.pips import MOST_FACES, Pips

PICTURE = dice_picture()


def pips(*places):
    return Pips(np.array(places), np.full(len(places), 0.9))


def test_a_missed_die_is_boxed_round_its_pips_as_the_others_are():
    found = Box(100, 100, 40, 50)
    two = pips(112 + 110j, 128 + 120j)
    ((box, chance),) = (two + pips(*two.places + 45 - 30j)).missed_dice([found])
    assert (box, chance) == (pytest.approx((145, 70, 40, 50)), 0.9)
    assert not list(two.missed_dice([found]))


def test_a_dotted_cloth_gives_only_a_few():
    dots = pips(*(complex(x, y) for x in range(0, 900, 50) for y in range(0, 500, 50)))
    assert len(list(dots.missed_dice([Box(100, 100, 40, 50)]))) == MOST_FACES


@pytest.fixture
def missed(reader, monkeypatch):
    """A die showing 4 that the finder gives no box to, at any scale, though it marks its pips."""
    box = next(die.box for die in reader.read(PICTURE).dice if die.value == 4)
    survey = finder.Finder.survey

    def blind(*look):
        candidates, marked, _traces = survey(*look)
        return finder.Survey([each for each in candidates if not each.box.shared_area(box)], marked)

    monkeypatch.setattr(finder.Finder, "survey", blind)
    return box


@pytest.mark.parametrize("closer", [False, True])
def test_a_die_is_found_by_its_pips(reader, missed, closer):
    assert reader.read(PICTURE, closer).values == DEMO_THROW


def test_they_raise_a_doubt_even_if_the_classifier_sees_no_die(reader, missed, monkeypatch):
    read = reader._looks.classifier.read

    def dismissing(image, boxes, *view, **options):
        faces = read(image, boxes, *view, **options)
        faces.chances[[bool(box.shared_area(missed)) for box in boxes]] = np.eye(8)[NO_DIE]
        return faces

    monkeypatch.setattr(reader._looks.classifier, "read", dismissing)
    reading = reader.read(PICTURE)
    assert (len(reading.dice), Doubt.POSSIBLE_DIE in reading.doubts) == (5, True)
    assert reading.passed_over[0] == pytest.approx(missed, abs=0.25 * missed.size)


def test_a_one_that_the_finder_cannot_see_at_all_is_noticed_by_its_likeness_to_the_other_pips(reader, monkeypatch):
    box = next(die.box for die in reader.read(PICTURE).dice if die.value == 1)
    survey = finder.Finder.survey

    def blind(*look):
        candidates, marked, _traces = survey(*look)
        seen = [each._replace(score=0.6) for each in candidates if not each.box.shared_area(box)]
        return finder.Survey(seen, marked.outside([box]))

    monkeypatch.setattr(finder.Finder, "survey", blind)
    reading = reader.read(PICTURE)
    assert not reading.sure
    assert any(other.shared_area(box) for other in [*reading.passed_over, *(die.box for die in reading.dice)])


@pytest.mark.parametrize(("ink", "body"), [(20, 220), (230, 60)], ids=["dark pips", "light pips"])
def test_a_spot_matches_the_pips_across_a_shadows_edge_but_a_stain_or_a_larger_spot_does_not(ink, body):
    picture, stain = np.full((300, 500, 3), body, np.uint8), body + (ink - body) // 10
    for middle, radius, level in [
        ((80, 80), 6, ink),
        ((250, 80), 6, ink),
        ((80, 200), 6, stain),
        ((180, 200), 20, ink),
    ]:
        cv2.circle(picture, middle, radius, (level,) * 3, -1, cv2.LINE_AA)
    picture[:, 258:] //= 2
    found = matching_pips(picture, [Box(48, 48, 64, 64)], pips(80 + 80j)).places
    assert len(found)
    assert np.abs(found - (250 + 80j)).max() < 4
