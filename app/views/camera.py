"""How the camera is doing, in words."""

from __future__ import annotations

from app.capture.names import PHONE
from app.text.language import _
from app.text.phrases import aim_text
from app.views.view import CameraView
from vision.reading import Reading


def missing(source: str, state: str) -> str:
    if state not in ("trouble", "ended"):
        return ""
    return (
        _("No phone is filming, so throws are not read.")
        if source == PHONE
        else _("No picture, so throws are not read.")
    )


def aim(camera: CameraView, reading: Reading, dice: int) -> tuple[str, str]:
    """For setting it up: what to change, and the name of the colour to say that in."""
    if camera.state == "off":
        return _("Without a camera, you type the dice or each turn's total."), "ivory"
    if camera.source == PHONE and camera.missing:
        return camera.missing, "loss"
    if camera.trouble or camera.missing:
        return camera.trouble or camera.missing, "loss"
    if camera.state == "opening":
        return _("Waiting for the camera…"), "ivory"
    text, good = aim_text(reading, dice)
    return text, "gain" if good else "question"
