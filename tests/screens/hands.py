"""One way to use either screen, as a player does: by what the buttons say, with real touches and keys."""

import time

from scorer import read_game
from tests.play.table import Table
from tests.support import wait_for
from tests.web.browser import IN_FRONT, WORDS


class Hands:
    @property
    def game(self):
        return self.runtime.game

    def open(self, written):
        """Moves with slashes between them."""
        self.runtime.open_game(read_game(written.replace("/", "\n")))
        self.rest()

    def elsewhere(self, *commands):
        """What someone does on another screen."""
        for command in commands:
            self.runtime.apply(command)
        self.rest()

    def camera(self):
        return Table.camera(self)

    def tap(self, *labels):
        for label in labels:
            self.tap_button(label)

    def sees(self, *texts):
        try:
            wait_for(lambda: all(text in self.text for text in texts), 60, meanwhile=self.rest)
        except AssertionError:
            raise AssertionError(f"{texts} is not all in {self.text!r}") from None

    def lacks(self, *texts):
        self.rest()
        assert [text for text in texts if text in self.text] == []


class OnTheWindow(Hands):
    def __init__(self, app, home):
        self._app, self._home = app, home
        self.rest, self.write, self.fix = app.settle, app.write, app.fix
        self.tap_button, self.keys, self.tap_die = app.tap, app.press, app.tap_die

    @property
    def runtime(self):
        return self._app.runtime

    @property
    def text(self):
        return " ".join(self._app.text.split())

    @property
    def marked(self):
        from app.window.widgets.dice import DieFace

        return [die.value for die in self._app.widgets(DieFace) if die.scoring]

    @property
    def points(self):
        from app.window.play.hand import Thrower

        return self._app.widgets(Thrower)[0].children[0].text

    def faces(self, dice):
        self._app.tap_faces(*map(int, dice))

    def tap_turn(self, seat, in_round):
        self._app.tap_turn(seat, in_round)

    def tap_again(self, seconds):
        """Where the last tap was."""
        self._app.touch_at(self._app.last_place, after=seconds)
        began = time.monotonic()  # a view that scrolls holds a tap back for a moment
        self._app.until(lambda: time.monotonic() - began > 0.1)

    def front(self):
        """Which forms are open, and what has been typed."""
        navigator = self._app.app.navigator
        return navigator._visits[-1].trail, getattr(navigator.dialog, "typed", ""), self.text.count("Write")

    def enlarge(self):
        from app.window.widgets.pictures import TappedSnapshot

        self._app.touch(self._app.widgets(TappedSnapshot)[0])

    def back(self):
        self.keys("\x1b")

    def saved(self, label):
        self.tap(label)
        self.sees("Saved")
        path = max((self._home / "exports").iterdir(), key=lambda path: path.stat().st_mtime_ns)
        self.tap("OK")
        return path

    def restore(self, path):
        self.tap("Choose a file")
        self.sees("Type where the file is")
        self.tap("Type where the file is")
        self.write(f'"{path}"')
        self.tap("OK", "Restore")


class OnThePage(Hands):
    def __init__(self, phone, runtime, folder):
        self._phone, self._page, self.runtime, self._folder = phone, phone.page, runtime, folder
        self._touch = self._page.context.new_cdp_session(self._page)
        self.rest()

    def rest(self):
        self._phone.rest(self.runtime.view().serial)

    @property
    def text(self):
        return self._page.evaluate(f"() => ({WORDS})({IN_FRONT})")

    @property
    def marked(self):
        return self._page.locator("#dice .scoring .die").evaluate_all("dice => dice.map((die) => +die.ariaLabel)")

    @property
    def points(self):
        return self._page.locator("#stake b").inner_text()

    def tap_button(self, label):
        self._tap(self._phone.button(label))

    def faces(self, dice):
        for face in dice:
            self._tap(self._page.locator(f"[data-face='{face}']").last)

    def tap_die(self, place, row=0):
        front = self._page.locator("dialog").last if self._page.locator("dialog").count() else self._page
        self._tap(front.locator(".dice").nth(row).locator("button:has(.die)").nth(place))

    def fix(self, place, face):
        self._tap(self._page.locator("#dice button.fix").nth(place))
        self.faces(str(face))

    def tap_turn(self, seat, in_round):
        self._tap(self._page.locator(f"[data-turn='{self.game.state.players[seat - 1].number}-{in_round}']"))

    def _tap(self, target):
        middle = """(node) => {
          node.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } = node.getBoundingClientRect();
          const point = { x: x + width / 2, y: y + height / 2 };
          return node.contains(document.elementFromPoint(point.x, point.y)) && point;
        }"""
        self._place = target.evaluate(middle)
        assert self._place, "something covers it"
        self._touch_at(time.time())

    def tap_again(self, seconds):
        """Where the last tap was. It comes when that has had all its effect, but bears the time that is given."""
        self._page.evaluate("window.hurried = true")
        self._touch_at(self._when + seconds)
        self._page.evaluate("window.hurried = false")

    def _touch_at(self, when):
        self._when = when
        for kind, points, later in (("touchStart", [self._place], 0), ("touchEnd", [], 0.001)):
            self._touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when + later}
            )
        self._page.evaluate("new Promise(requestAnimationFrame)")
        self.rest()

    def keys(self, keys):
        for key in keys:
            self._page.keyboard.press({"\r": "Enter"}.get(key, key))
        self._page.evaluate("new Promise(requestAnimationFrame)")
        self.rest()

    def write(self, text):
        self._page.locator("dialog").last.locator("input").fill(text)

    def front(self):
        """Which forms are open, and what has been typed."""
        return self._page.locator("dialog h2, #stake b, .typed").all_inner_texts()

    def enlarge(self):
        self._phone("#questions img").to_be_visible()
        self.tap("Show the picture larger")
        self._phone("dialog img").to_be_visible()

    def back(self):
        open_now = self._page.locator("dialog").count()
        self._page.wait_for_function(f"() => history.state.dialogs === {open_now}")
        self._page.go_back()
        self._phone("dialog").to_have_count(open_now - 1)
        self.rest()

    def saved(self, label):
        with self._page.expect_download() as download:
            self.tap(label)
        download.value.save_as(path := self._folder / download.value.suggested_filename)
        return path

    def restore(self, path):
        with self._page.expect_file_chooser() as chooser:
            self.tap("Choose a file")
        chooser.value.set_files(path)
