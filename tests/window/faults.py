"""Finds what is cut off, overlaps, or is too small to tap, from what is really on the canvases."""

from itertools import combinations

import polib
from kivy.core.window import Window
from kivy.uix.scrollview import ScrollView

from app.text.language import CATALOGUES
from app.window import theme
from app.window.widgets.buttons import Tappable
from app.window.widgets.drawing import Drawing
from app.window.widgets.text import Caption
from tests.window.driver import written

SLACK = 2  # pixels
_ENTRIES = [entry for path in CATALOGUES.glob("*/*.po") for entry in polib.pofile(str(path))]
_END_IN_DOTS = [text for entry in _ENTRIES for text in (entry.msgid, entry.msgstr) if text.endswith("…")]


def edges(widget, thing=None):
    thing = thing or widget
    left, bottom = widget.to_window(*thing.pos)
    return left, bottom, left + thing.size[0], bottom + thing.size[1]


def inside(inner, outer, axes=(0, 1)):
    return all(inner[axis] >= outer[axis] - SLACK and inner[axis + 2] <= outer[axis + 2] + SLACK for axis in axes)


def common(one, other):
    box = *map(max, one[:2], other[:2]), *map(min, one[2:], other[2:])
    return box if min(box[2] - box[0], box[3] - box[1]) > SLACK else None


def ancestors(widget):
    while (widget := widget.parent) is not Window:
        yield widget


def in_view(widget, box):
    for view in ancestors(widget):
        if box and isinstance(view, ScrollView):
            box = common(box, edges(view))
    return box


def faults(app):
    found, texts, drawings = [], [], []
    for widget in app.widgets():
        box, parent = edges(widget), widget.parent
        name = f"{type(widget).__name__} {getattr(widget, 'text', '')!r}"
        # Nothing may need scrolling sideways, and only a scroller's content may reach past it.
        outer = (0, 0, *Window.size) if parent is Window else edges(parent)
        if min(widget.size) > 0 and not inside(box, outer, (0,) if isinstance(parent, ScrollView) else (0, 1)):
            found.append(f"{name} sticks out of its place")
        if isinstance(widget, Tappable) and not widget.disabled and min(widget.size) < theme.TOUCH - 1:
            found.append(f"{name} is too small to tap: {widget.size}")
        if isinstance(widget, ScrollView) and widget.do_scroll_y and widget.height < theme.TOUCH:
            found.append(f"{name} has no room to scroll in")
        if isinstance(widget, Caption) and widget.text.strip() and not widget.canvas.children:
            found.append(f"{name} is not drawn")
        if isinstance(widget, Drawing) and (seen := in_view(widget, box)):
            drawings.append((name, seen))
        for words in written(widget):
            if not inside(edges(widget, words), box):
                found.append(f"{words.text!r} sticks out of {name}")
            if words.text.endswith("…") and not any(text.endswith(words.text) for text in _END_IN_DOTS):
                found.append(f"{words.text!r} is cut, in {name}")
            if seen := in_view(widget, edges(widget, words)):
                texts.append((repr(words.text), seen))
    for things in (texts, drawings):
        found += [f"{one[0]} overlaps {other[0]}" for one, other in combinations(things, 2) if common(one[1], other[1])]
    return found
