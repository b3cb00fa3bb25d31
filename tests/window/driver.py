"""Drives the real app with real touch and key events. It lays out every frame, but paints only when asked to."""

import time
from dataclasses import replace
from unittest.mock import Mock

from app.window import Config, has_window

# A surface with no screen keeps the size that it was made with.
Config.setall("graphics", {"width": 1366, "height": 768})
assert has_window(), "Kivy could not open a window. On Debian or Ubuntu: sudo apt install libegl1 libgl1-mesa-dri"

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glFinish, glReadPixels
from kivy.lang import Builder
from kivy.tests.common import UnitTestTouch
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.scrollview import ScrollView
from PIL import Image

from app.cli.window import serve_phones
from app.play.launch import Launch
from app.window.application import TitusenApp
from app.window.forms.frames import open_dialogs
from app.window.forms.parts import TallTap
from app.window.play.scoreboard import Tile
from app.window.play.sheet import SheetTurns
from app.window.widgets.buttons import IconTap, Tap
from app.window.widgets.dice import DiceRow, DieFace, FaceRow
from app.window.widgets.double_taps import DOUBLE_TAPS
from app.window.widgets.drawing import Written
from app.window.widgets.field import Field
from tests.support import wait_for

Window.maximize = Mock()  # the tests choose the size
Clock._max_fps = 0  # no sleeping between frames


def written(widget):
    own = widget.canvas.children
    cells = (
        [drawn for group in own for drawn in getattr(group, "children", ())] if isinstance(widget, SheetTurns) else []
    )
    return [drawn for drawn in (*own, *cells) if isinstance(drawn, Written)]


class Driver:
    now = 0.0  # as the guard against double taps sees it: a second passes before each tap, unless another time is given

    def __init__(self, camera="", size=(1366, 768), **launch):
        self.taps = 0
        DOUBLE_TAPS.clock = lambda: Driver.now
        self.resize(*size)
        self.app = TitusenApp(Launch(camera, **launch), serve_phones)
        self.app._run_prepare()
        self.settle()

    def close(self):
        self.app.dispatch("on_stop")
        Window.remove_widget(self.app.root)

    @property
    def runtime(self):
        return self.app.runtime

    @property
    def game(self):
        return self.runtime.game

    @property
    def screen(self):
        return self.app.navigator.screen

    def open(self, game):
        self.runtime.open_game(game)
        self.settle()

    def go(self, place, **details):
        self.app.navigator.go(place, **details)
        self.settle()

    def show(self, address):
        self.app.navigator.open(address)
        self.settle()

    def home(self):
        self.app.navigator.home()
        self.settle()

    def pretend(self, camera=None, unsaved="", **game):
        """Lay this over the runtime's view: what only a camera at a real table would bring about."""
        vars(self.runtime).pop("view", None)
        view = self.runtime.view()
        shown = self.runtime._ask(lambda: self.runtime._current.view(camera or view.camera))
        view = replace(view, camera=camera or view.camera, unsaved=unsaved, game=replace(shown, **game))
        if camera or unsaved or game:
            self.runtime.view = lambda code="": view
        self.settle()

    def resize(self, width, height):
        if tuple(Window.size) != (width, height):
            Window.size = width, height
        EventLoop.ensure_window()
        self.settle()

    def frame(self):
        if hasattr(self, "app"):
            self.app.tick()
        Clock.tick()
        EventLoop.dispatch_input()
        Builder.sync()
        Clock.tick_draw()
        Builder.sync()

    def settle(self):
        for _ in range(3):
            self.frame()

    def until(self, condition, seconds=60):
        wait_for(condition, seconds, lambda: (self.frame(), time.sleep(0.02)))
        self.settle()

    def paint(self):
        Window.dispatch("on_draw")
        glFinish()

    def screenshot(self):
        self.paint()
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        return Image.frombytes("RGBA", tuple(Window.size), pixels).transpose(Image.FLIP_TOP_BOTTOM).convert("RGB")

    def widgets(self, kind=object):
        top = (open_dialogs() or [self.app.root])[0]
        return [widget for widget in top.walk(restrict=True) if isinstance(widget, kind)]

    @property
    def text(self):
        """What is drawn, a line for each widget."""
        lines = (
            " ".join(drawn.text.strip().replace("\n", " ") for drawn in written(widget)) for widget in self.widgets()
        )
        return "\n".join(filter(None, lines)).replace("\u00a0", " ")

    @property
    def dice(self):
        return [value for row in self.widgets(DiceRow)[:1] for value in row.values if value]

    @property
    def picked(self):
        return [die.value for die in self.widgets(DieFace) if die.picked]

    def finger(self, widget, at=None):
        return UnitTestTouch(*widget.to_window(*(at or widget.center)))

    def touch(self, widget, at=None):
        scrolls = [view for view in self.widgets(ScrollView) if view.do_scroll_y and widget in view.walk(restrict=True)]
        for view in scrolls if at is None else ():
            view.scroll_to(widget, animate=False)
            self.settle()
        self.touch_at(widget.to_window(*(at or widget.center)))
        # A view that scrolls holds a tap back for a moment.
        self.until(lambda: not isinstance(widget, ButtonBehavior) or widget.state == "normal")

    def touch_at(self, place, after=1.0):
        Driver.now += after
        self.last_place, touch = place, UnitTestTouch(*place)
        touch.touch_down()
        touch.touch_up()
        self.taps += 1

    def button(self, label, nth=0):
        named = [(button, getattr(button, "described", "") or button.text) for button in self.widgets((Tap, TallTap))]
        buttons = [(button, text.replace("\u00a0", " ")) for button, text in named]
        found = [b for b, text in buttons if text == label] or [b for b, text in buttons if text.startswith(label)]
        assert found, f"no button '{label}' among {[text for _, text in buttons]}"
        return found[nth]

    def tap(self, label, nth=0):
        self.touch(self.button(label, nth))

    def taps_on(self, *labels):
        for label in labels:
            self.tap(label)

    def tap_die(self, place, row=0):
        self.touch(self.widgets(DiceRow)[row].children[::-1][place])

    def face(self, value):
        return self.widgets(FaceRow)[0].children[-value]

    def tap_faces(self, *values):
        for value in values:
            self.touch(self.face(value))

    def tap_total(self, seat):
        self.touch(self.widgets(Tile)[seat - 1])

    def tap_turn(self, seat, in_round):
        turns = self.widgets(SheetTurns)[0]
        x, y, width, height = turns.cell(seat, in_round)
        self.touch(turns, (x + width / 2, y + height / 2))

    def type_dice(self, *values):
        if not open_dialogs():
            self.tap("Type the dice")
        self.tap_faces(*values)

    def type_number(self, digits):
        self.taps_on(*str(digits), "OK")

    def type_total(self, points):
        if self.runtime.view().game.shows_keypad:
            self.taps_on(*str(points), "Write")
        else:
            self.tap("Type a total")
            self.type_number(points)

    def fix(self, place, value):
        self.touch([button for button in self.widgets(IconTap) if button.icon == "pencil"][place])
        self.tap_faces(value)

    def write(self, text):
        field = self.widgets(Field)[0]
        self.touch(field)
        field.select_all()
        Window.dispatch("on_textinput", text)
        self.settle()

    def hold(self, key, repeats=1, modifiers=(), after=1.0):
        code = ord(key)
        Driver.now += after
        for _ in range(repeats):
            if not Window.dispatch("on_key_down", code, 0, key, list(modifiers)):
                Window.dispatch("on_keyboard", code, 0, key, [])
            self.settle()
        Window.dispatch("on_key_up", code, 0)

    def press(self, keys):
        for key in keys:
            self.hold(key)
