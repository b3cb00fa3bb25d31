"""One palette and one type scale: green felt, ivory dice and an amber accent."""

from __future__ import annotations

from kivy.metrics import dp, sp
from kivy.utils import get_color_from_hex

Colour = list[float]

FELT: Colour = get_color_from_hex("#12211d")
PANEL: Colour = get_color_from_hex("#1c332c")
RAISED: Colour = get_color_from_hex("#2d4d43")
IVORY: Colour = get_color_from_hex("#f6f0e1")
MUTED: Colour = get_color_from_hex("#a9bdb4")
INK: Colour = get_color_from_hex("#16241f")
AMBER: Colour = get_color_from_hex("#f2b84b")
MINT: Colour = get_color_from_hex("#8fe0b0")
CORAL: Colour = get_color_from_hex("#ff9d8a")
SHADE: Colour = [0, 0, 0, 0.7]
SERIES: list[Colour] = [AMBER, MINT, *map(get_color_from_hex, ["#8fc4ff", "#ff9d8a", "#d5a8ff", "#f6f0e1"])]

SMALL, BODY, LARGE, TITLE, HUGE = sp(13), sp(16), sp(21), sp(28), sp(46)

TOUCH = dp(48)  # the least side of anything that is tapped
GAP = dp(6)
RADIUS = dp(10)
