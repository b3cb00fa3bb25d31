"""The small picture that is kept of each throw."""

from __future__ import annotations

from collections.abc import Sequence

import cv2

from vision.reading import Box, Image

LONGEST_SIDE = 320  # pixels, which is what the store keeps
MARGIN = 0.7  # dice, on every side
QUALITY = 75


def picture_of(image: Image, boxes: Sequence[Box]) -> bytes | None:
    """A JPEG of just these dice, so that little of the room and its people is kept."""
    if not boxes:
        return None
    margin = MARGIN * max(box.size for box in boxes)
    left, top = min(box.left for box in boxes) - margin, min(box.top for box in boxes) - margin
    right = max(box.left + box.width for box in boxes) + margin
    bottom = max(box.top + box.height for box in boxes) + margin
    crop = image[max(0, int(top)) : max(0, int(bottom)), max(0, int(left)) : max(0, int(right))]
    if not crop.size:
        return None
    scale = min(1.0, LONGEST_SIDE / max(crop.shape))
    size = max(1, round(crop.shape[1] * scale)), max(1, round(crop.shape[0] * scale))
    small = cv2.resize(crop, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
