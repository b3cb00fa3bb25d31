"""Draws a reading on a copy of its picture."""

from __future__ import annotations

import cv2

from vision.reading import Image, Reading

_SURE, _UNSURE, _INK = (130, 220, 110), (60, 190, 255), (20, 20, 20)


def annotate(image: Image, reading: Reading) -> Image:
    marked = image.copy()
    labels = [(die.box, f"{die.value}?" if die.doubt else str(die.value)) for die in reading.dice]
    for box, label in labels + [(box, "?") for box in reading.passed_over]:
        colour = _UNSURE if "?" in label else _SURE
        left, top, width, height = map(round, box)
        size, weight = max(box.size / 90, 0.45), max(round(box.size / 45), 1)
        (across, up), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, size, weight)
        base = max(top, up + 4 * weight)
        cv2.rectangle(marked, (left, top), (left + width, top + height), colour, weight)
        cv2.rectangle(marked, (left, base - up - 4 * weight), (left + across + 4 * weight, base), colour, -1)
        cv2.putText(
            marked,
            label,
            (left + 2 * weight, base - 2 * weight),
            cv2.FONT_HERSHEY_SIMPLEX,
            size,
            _INK,
            weight,
            cv2.LINE_AA,
        )
    return marked
