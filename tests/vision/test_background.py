"""Where the backdrop takes the camera to be."""

import cv2
import numpy as np
import pytest

from vision.track.background import Background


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
