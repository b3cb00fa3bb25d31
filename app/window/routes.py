"""Every screen, by the name that others go to it by."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from app.window.play.screen import PlayScreen
from app.window.screen import Screen
from app.window.screens.game.menu import MenuScreen
from app.window.screens.game.players import PlayersScreen
from app.window.screens.game.sheet import SheetScreen
from app.window.screens.game.turn import TurnScreen
from app.window.screens.past.backup import BackupScreen
from app.window.screens.past.history import DeletedScreen, HistoryScreen
from app.window.screens.past.past_game import PastGameScreen
from app.window.screens.past.records import RecordsScreen
from app.window.screens.past.review import ReviewScreen
from app.window.screens.rules.house_rules import HouseRulesScreen
from app.window.screens.rules.how_to_play import HowToPlayScreen
from app.window.screens.setup.camera import CameraScreen
from app.window.screens.setup.new_game import NewGameScreen
from app.window.screens.setup.phones import PhonesScreen
from app.window.screens.setup.welcome import WelcomeScreen

ROUTES: dict[str, Callable[..., Screen]] = {
    "backup": BackupScreen,
    "camera": CameraScreen,
    "deleted": DeletedScreen,
    "first game": partial(NewGameScreen, first=True),
    "history": HistoryScreen,
    "house rules": HouseRulesScreen,
    "how to play": HowToPlayScreen,
    "menu": MenuScreen,
    "new game": NewGameScreen,
    "past game": PastGameScreen,
    "phones": PhonesScreen,
    "play": PlayScreen,
    "players": PlayersScreen,
    "records": RecordsScreen,
    "review": ReviewScreen,
    "sheet": SheetScreen,
    "turn": TurnScreen,
    "welcome": WelcomeScreen,
}
