"""A film as Chromium's camera."""

import cv2

from tests.support import film_frames


def fake_camera(film):
    """The browser's flags."""
    return (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    )


def packed(frame, noise=0):
    return cv2.imencode(".jpg", cv2.add(frame, (noise,) * 3), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def at_rest(frame, seconds):
    """As MJPEG at 30 frames a second. It has some noise, so that it never looks frozen."""
    return b"".join(packed(frame, noise) for noise in (0, 2, 4)) * (10 * seconds)


def one_throw(empty_s, repeats):
    """An empty table, the demo's first throw with each frame repeated to slow it down, and then dice at rest."""
    frames = film_frames()
    thrown = b"".join(packed(frame) * repeats for frame in frames)
    return at_rest(frames[0], empty_s) + thrown + at_rest(frames[-1], 60)
