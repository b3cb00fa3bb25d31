"""Drives the real app with real touch events."""

import time

from app.ui import has_window

assert has_window(), "Kivy could not open a window. On Debian or Ubuntu: sudo apt install libegl1 libgl1-mesa-dri"

from kivy.base import EventLoop
from kivy.core.window import Window
from kivy.tests.common import UnitTestTouch
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.scrollview import ScrollView

from app.play.launch import Launch
from app.ui.application import TitusenApp
from app.ui.dialogs import open_dialogs
from app.ui.dice import DieFace, Pencil
from app.ui.widgets import Field, Tap
from tests.support import wait_for


class Driver:
    def __init__(self, camera="", **launch):
        self.resize(1280, 800)
        self.app = TitusenApp(Launch(camera, **launch))
        self.app._run_prepare()
        self.settle()

    def close(self):
        for dialog in open_dialogs():
            dialog.close()
        self.app.dispatch("on_stop")
        Window.remove_widget(self.app.root)

    @property
    def game(self):
        return self.app.session.game

    def resize(self, width, height):
        Window.size = width, height
        EventLoop.ensure_window()
        self.settle()

    def settle(self):
        for _ in range(4):
            EventLoop.idle()

    def until(self, condition, seconds=60):
        def run():
            EventLoop.idle()
            time.sleep(0.03)

        wait_for(condition, seconds, run)
        self.settle()

    def widgets(self, kind=object):
        top = (open_dialogs() or [self.app.root])[0]
        return [widget for widget in top.walk(restrict=True) if isinstance(widget, kind)]

    @property
    def text(self):
        return "\n".join(widget.text for widget in self.widgets() if hasattr(widget, "text")).replace("\u00a0", " ")

    @property
    def dice(self):
        return [die.value for die in self.widgets(DieFace) if die.value]

    @property
    def picked(self):
        return [die.value for die in self.widgets(DieFace) if die.picked]

    def touch(self, widget, at=None):
        for view in self.widgets(ScrollView):
            if at is None and widget in view.walk(restrict=True) and view.viewport_size[1] > view.height:
                view.scroll_to(widget, animate=False)
                self.settle()
        touch = UnitTestTouch(*widget.to_window(*(at or widget.center)))
        touch.touch_down()
        touch.touch_up()
        # A scroll view holds a tap back for a moment.
        self.until(lambda: not isinstance(widget, ButtonBehavior) or widget.state == "normal")

    def tap(self, label, nth=0):
        buttons = self.widgets(Tap)
        found = [b for b in buttons if b.text == label] or [
            b for b in buttons if b.text.removeprefix("• ").startswith(label)
        ]
        assert found, f"no button '{label}' among {[button.text for button in buttons]}"
        self.touch(found[nth])

    def tap_die(self, place):
        self.touch(self.widgets(DieFace)[place])

    def tap_faces(self, *values):
        for value in values:
            self.touch(self.widgets(DieFace)[value - 7])

    def type_dice(self, *values):
        if not open_dialogs():
            self.tap("Type the dice")
        self.tap_faces(*values)

    def type_number(self, digits):
        for digit in str(digits):
            self.tap(digit)
        self.tap("OK")

    def type_total(self, points):
        self.tap("Turn's total")
        self.type_number(points)

    def fix(self, place, value):
        self.touch(self.widgets(Pencil)[place])
        self.tap_faces(value)

    def write(self, text):
        field = self.widgets(Field)[0]
        self.touch(field)
        field.select_all()
        Window.dispatch("on_textinput", text)
        self.settle()

    def press(self, keys):
        for key in keys:
            code = ord(key)
            if not Window.dispatch("on_key_down", code, 0, key, []):
                Window.dispatch("on_keyboard", code, 0, key, [])
            self.settle()
