"""The colours and sizes that the phone page has too, in Kivy's units. Each colour has one meaning."""

from __future__ import annotations

import json

from kivy.metrics import dp, sp
from kivy.utils import get_color_from_hex

from app.storage import folders

Colour = list[float]

_THEME = json.loads((folders.BUNDLED / "theme.json").read_text("utf-8"))


def _colour(name: str) -> Colour:
    return get_color_from_hex(_THEME["colours"][name])


FELT, PANEL, RAISED = _colour("felt"), _colour("panel"), _colour("raised")
IVORY, MUTED, INK = _colour("ivory"), _colour("muted"), _colour("ink")
TURN = _colour("turn")  # whose turn it is, what they hold, and what to tap next
GAIN = _colour("gain")  # points won, and what went well
LOSS = _colour("loss")  # points lost, and what went wrong
QUESTION = _colour("question")  # what the camera is unsure of, or has changed its mind about
TONES = {name: _colour(name) for name in _THEME["colours"]}  # as the views name them
CLEAR: Colour = [0, 0, 0, 0]
SHADE: Colour = [0, 0, 0, 0.7]
SERIES: list[Colour] = [get_color_from_hex(colour) for colour in _THEME["series"]]  # a colour for each player

SMALL, BODY, LARGE, TITLE, HUGE = (sp(_THEME["type"][name]) for name in ("small", "body", "large", "title", "huge"))
TINY = sp(11)  # text shrinks to fit, but no further than this

TOUCH, GAP, RADIUS = (dp(_THEME["space"][name]) for name in ("touch", "gap", "radius"))
DOUBLE_TAP_S: float = _THEME["double_tap_ms"] / 1000
