"""Where the backdrop takes the camera to be."""

import cv2
import numpy as np
import pytest

from vision.track.background import UNLIKE, Background


def checked_cloth(check):
    rows, columns = np.indices((108, 192))
    red = ((rows // check + columns // check) % 2)[..., None]
    return cv2.blur(np.where(red, (60, 60, 190), (225, 225, 225)).astype(np.uint8), (2, 2))


@pytest.mark.parametrize("check", [3, 5, 8])
def test_an_arm_over_a_checked_cloth_does_not_move_the_table_by_a_check(check):
    cloth = checked_cloth(check)
    backdrop = Background(cloth, 1, 0)
    for frame in range(1, 40):
        hand = 200 - 9 * min(frame, 40 - frame), 20
        picture = cv2.line(cloth.copy(), hand, (260, 60), (130, 160, 215), 70)
        assert abs(backdrop.see(picture, frame / 15).shift) < 1


def test_a_camera_that_sways_over_it_is_followed():
    cloth = checked_cloth(8)
    backdrop = Background(cloth, 1, 0)
    for frame in range(1, 7):
        seen = backdrop.see(np.roll(cloth, frame, axis=1), frame / 15)
    assert seen.shift == pytest.approx(-6, abs=0.5)


def test_a_hand_that_is_held_still_stays_a_hand_though_its_wrist_has_the_tables_colour():
    table = np.full((108, 192, 3), (70, 110, 150), np.uint8)
    picture = cv2.line(table.copy(), (96, 54), (200, 54), (130, 160, 215), 30)
    picture[:, 140:143] = table[:, 140:143]
    background = Background(table, 1, 0)
    for frame in range(1, 30):
        seen = background.see(picture, frame / 15)
    assert seen.mask[54, 96] & UNLIKE


def wood():
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 60, (108, 192)), (0, 0), 1.5)
    return (grain[..., None] + (70, 110, 150)).astype(np.uint8)


def with_an_arm(table, frame, shift=0.0):
    shifted = cv2.warpAffine(table, np.array([(1, 0, shift), (0, 1, 0)]), (192, 108), borderMode=cv2.BORDER_REFLECT)
    return cv2.line(shifted, (190 - 2 * frame, 20), (260, 40), (130, 160, 215), 24)


def test_a_fixed_camera_is_seldom_looked_for_but_a_bump_is_followed_at_once(monkeypatch):
    table, looks, flow = wood(), [], cv2.calcOpticalFlowPyrLK
    monkeypatch.setattr(cv2, "calcOpticalFlowPyrLK", lambda *given, **named: looks.append(1) or flow(*given, **named))
    backdrop = Background(table, 1, 0)
    assert {backdrop.see(with_an_arm(table, frame), frame / 15).shift for frame in range(1, 28)} == {0}
    assert len(looks) == 4
    assert backdrop.see(with_an_arm(table, 28, shift=2.0), 28 / 15).shift == pytest.approx(-2, abs=0.2)


def test_a_camera_that_creeps_is_followed():
    backdrop = Background(table := wood(), 1, 0)
    for frame in range(1, 41):
        seen = backdrop.see(with_an_arm(table, frame, shift=frame / 20), frame / 15)
        assert seen.shift == pytest.approx(-frame / 20, abs=0.7)
    assert seen.shift == pytest.approx(-2, abs=0.2)
