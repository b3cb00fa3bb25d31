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
