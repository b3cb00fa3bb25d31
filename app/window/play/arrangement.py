"""Where each part of the play screen goes. No throw moves anything, since no throw is asked about here."""

from __future__ import annotations

import math
from dataclasses import dataclass

from kivy.metrics import dp

from app.window.theme import GAP, TOUCH
from app.window.widgets.drawing import Rect

Share = tuple[str, float, float]  # a part, its least size, and its share of what is left over
Places = dict[str, Rect]

_TOOLS = 2 * dp(52) + GAP
_TWO_ROWS = 2 * TOUCH + GAP


@dataclass(frozen=True)
class Table:
    players: int
    camera: bool
    question: bool
    finished: bool
    unsaved: bool


def is_wide(width: float, height: float) -> bool:
    return width >= dp(900) and height >= dp(560) and width > height


def tile_columns(players: int, wide: bool) -> int:
    if wide:
        return players if players <= 7 else min(8, math.ceil(players / 2))
    return players if players <= 3 else min(5, math.ceil(players / 2))


def arrange(width: float, height: float, table: Table) -> Places:
    """A part that is left out is not shown."""
    if is_wide(width, height):
        places = _wide((dp(10), dp(10), width - dp(20), height - dp(20)), table)
    else:
        whole = GAP, GAP, width - 2 * GAP, height - 2 * GAP
        places = _landscape(whole, table) if width > height else _portrait(whole, table)
    if "stage" in places:
        places |= _stage(places.pop("stage"), table)
    if table.finished and table.unsaved:  # the warning matters more than the chart
        places["message"] = places.pop("story")
    return places


def _wide(whole: Rect, table: Table) -> Places:
    gap = dp(8)
    share = 0.22 if tile_columns(table.players, wide=True) >= table.players else 0.55
    places = _down(whole, [("scoreboard", dp(96), share), ("rest", dp(436), 1 - share)], gap)
    columns = _across(places.pop("rest"), [("left", dp(540), 0.64), ("right", dp(324), 0.36)], 2 * gap)
    main: list[Share] = [
        ("thrower", dp(64), 0.24),
        ("situation", dp(26), 0.07),
        ("message", dp(50), 0.18),
        ("throw", dp(108), 0.33),
        ("tray", dp(40), 0.1),
        ("advice", TOUCH, 0),
        ("controls", dp(52), 0.08),
    ]
    finale: list[Share] = [("headline", dp(60), 0.15), ("podium", dp(160), 0.45), ("story", dp(136), 0.35)]
    side: list[Share] = [("sheet", dp(100), 0.55)]
    if table.question:
        side.append(("question", dp(230), 0.45))
    elif table.camera and not table.finished:
        side.append(("camera", dp(130), 0.45))
    places |= _down(columns["left"], [*finale, ("ending", dp(52), 0.05)] if table.finished else main, gap)
    places |= _down(columns["right"], [("top", TOUCH, 0), *side, ("taking back", dp(52), 0.02)], gap)
    return places | _across(places.pop("top"), [("round", 0, 1), ("tools", 2 * dp(72) + GAP, 0)])


def _portrait(whole: Rect, table: Table) -> Places:
    top: list[Share] = [("top", TOUCH, 0.06), _tiles(table, 0.1)]
    rows: list[Share] = (
        [*top, ("podium", dp(130), 0.4), ("story", dp(170), 0.44), ("ending", _TWO_ROWS, 0)]
        if table.finished
        else [*top[::-1], ("situation", dp(20), 0.02), ("stage", dp(90), 0.7), *_hand(0.12)]
    )
    places = _down(whole, rows)
    title = "headline" if table.finished else "thrower"
    return places | _across(places.pop("top"), [(title, 0, 1), ("tools", _TOOLS, 0)])


def _landscape(whole: Rect, table: Table) -> Places:
    columns = _across(whole, [("left", dp(290), 0.5), ("right", dp(320), 0.5)])
    if table.finished:
        places = _down(columns["left"], [("headline", TOUCH, 0.1), _tiles(table, 0.1), ("podium", dp(130), 0.8)])
        places |= _down(columns["right"], [("top", TOUCH, 0), ("story", dp(170), 1), ("ending", _TWO_ROWS, 0)])
    else:
        places = _down(columns["left"], [_tiles(table, 0.15), ("thrower", dp(52), 0.1), ("stage", dp(90), 0.75)])
        places |= _down(columns["right"], [("top", TOUCH, 0), *_hand(1)])
    return places | _across(
        places.pop("top"), [("round" if table.finished else "situation", 0, 1), ("tools", _TOOLS, 0)]
    )


def _tiles(table: Table, share: float) -> Share:
    return "scoreboard", dp(64) if table.players <= 3 else dp(114), share


def _hand(share: float) -> list[Share]:
    return [
        ("throw", 2 * TOUCH, 0.8 * share),
        ("tray", dp(30), 0.2 * share),
        ("advice", TOUCH, 0),
        ("controls", _TWO_ROWS, 0),
    ]


def _stage(box: Rect, table: Table) -> Places:
    """The one place on a small screen that is not spoken for."""
    if table.question:
        return {"question": box}
    if box[3] >= dp(220):
        return _down(box, [("camera" if table.camera else "sheet", 0, 0.9), ("message", dp(70), 0.1)])
    return _across(box, [("camera", 0, 0.36), ("message", 0, 0.64)]) if table.camera else {"message": box}


def _spans(length: float, shares: list[Share], gap: float) -> list[tuple[str, int, int]]:
    """Each part's start and size. Where even the least sizes do not fit, all shrink alike."""
    room, least = length - gap * (len(shares) - 1), sum(share[1] for share in shares)
    spans, start = [], 0.0
    for name, size, weight in shares:
        size = (
            size + (room - least) * weight / sum(share[2] for share in shares) if room >= least else size * room / least
        )
        spans.append((name, round(start), round(start + size) - round(start)))
        start += size + gap
    return spans


def _down(box: Rect, shares: list[Share], gap: float = GAP) -> Places:
    x, y, width, height = box
    return {name: (x, y + height - start - size, width, size) for name, start, size in _spans(height, shares, gap)}


def _across(box: Rect, shares: list[Share], gap: float = GAP) -> Places:
    x, y, width, height = box
    return {name: (x + start, y, size, height) for name, start, size in _spans(width, shares, gap)}
