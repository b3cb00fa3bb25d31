"""What the phone's page shows."""

from __future__ import annotations

from typing import Any

from vision.reading import Reading
from vision.sources import Frame


def page_status(title: str, line: str, reading: Reading, frame: Frame | None) -> dict[str, Any]:
    """Boxes are shares of the frame, since the page draws them over its own picture."""
    height, width = frame.image.shape[:2] if frame else (1, 1)
    dice = [
        {
            "label": f"{die.value}?" if die.doubt else str(die.value),
            "box": [die.box.left / width, die.box.top / height, die.box.width / width, die.box.height / height],
        }
        for die in reading.dice
    ]
    return {"title": title, "line": line, "dice": dice}
