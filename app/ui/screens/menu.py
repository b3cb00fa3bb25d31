"""The way to every other screen, the settings, and exporting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kivy.core.text import DEFAULT_FONT, LabelBase
from kivy.uix.widget import Widget
from kivy.utils import platform

from app.play.session import Session
from app.storage import exports
from app.text.language import LANGUAGES, _
from app.ui.dialogs import Choices, Message
from app.ui.screens.base import Screen
from app.ui.screens.camera import CameraScreen
from app.ui.screens.history import HistoryScreen
from app.ui.screens.how_to_play import HowToPlayScreen
from app.ui.screens.new_game import NewGameScreen
from app.ui.screens.players import PlayersScreen
from app.ui.screens.review import ReviewScreen
from app.ui.screens.sheet import SheetScreen
from app.ui.widgets import Tap, grid, heading, options_of, remark
from scorer.game import Game

if TYPE_CHECKING:
    from app.ui.application import TitusenApp


class MenuScreen(Screen):
    def __init__(self, app: TitusenApp, session: Session | None) -> None:
        super().__init__(app)
        self.session = session

    def build(self) -> Widget:
        app, session, options = self.app, self.session, self.app.options
        places: dict[str, Callable[[], object]] = {}
        if session:
            places = {
                _("Score sheet"): partial(app.go, SheetScreen(app, session)),
                _("Players and advice"): partial(app.go, PlayersScreen(app, session)),
                _("Look back at the game"): partial(app.go, ReviewScreen(app, session)),
                _("Export"): partial(_ask_to_export, session.game),
            }
        if app.launch.demo:
            places[_("End the demo")] = app.leave_demo
        else:
            places |= {_("New game"): partial(app.go, NewGameScreen(app))} if session else {}
            places |= {
                _("Past games"): partial(app.go, HistoryScreen(app)),
                _("Camera"): partial(app.go, CameraScreen(app)),
            }
        places[_("How to play")] = partial(app.go, HowToPlayScreen(app))
        content = [
            grid((Tap(label, action) for label, action in places.items()), 2),
            heading(_("The camera")),
            options_of(
                {True: _("follows the game"), False: _("only reads throws")}, options.following, self._set_following
            ),
            heading(_("Sound")),
            options_of({True: _("on"), False: _("off")}, options.sound, partial(self._set, "sound")),
            heading(_("Language")),
            options_of({"": _("System"), **LANGUAGES}, options.language, partial(self._set, "language")),
        ]
        if platform != "android":
            keys = _(
                "1-6: type the dice, or pick the first to sixth die. Space: throw on. B: bank. T: the turn's total. "
                "X: bust. U: undo. A: advice. Y and N: the first and last answer. M: menu. Esc: back."
            )
            content += [heading(_("Keyboard")), remark(keys)]
        return self.page(_("Menu"), content)

    def _set(self, key: str, value: object) -> None:
        self.app.options.change(key, value)
        self.app.use_language()

    def _set_following(self, following: bool) -> None:
        self._set("following", following)
        if self.session:
            self.session.follower.following = following


def _ask_to_export(game: Game) -> None:
    def save(make: Callable[[Game], bytes], suffix: str) -> None:
        try:
            Message(_("Saved"), str(exports.save(make(game), suffix)))
        except OSError as error:
            Message(_("Not saved"), f"{error.filename or ''}: {error.strerror}")

    picture = partial(exports.as_picture, font_file=LabelBase._fonts[DEFAULT_FONT][0])
    Choices(
        _("Export"),
        [
            (_("Picture (PNG)"), partial(save, picture, ".png")),
            (_("Spreadsheet (CSV)"), partial(save, exports.as_csv, ".csv")),
            (_("Written game (text)"), partial(save, exports.as_text, ".txt")),
        ],
    )
