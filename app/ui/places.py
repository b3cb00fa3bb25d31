"""Every screen, by the name that others go to it by."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from app.ui.play.screen import PlayScreen
from app.ui.screen import Screen
from app.ui.screens.backup import BackupScreen
from app.ui.screens.camera import CameraScreen
from app.ui.screens.history import DeletedScreen, HistoryScreen
from app.ui.screens.house_rules import HouseRulesScreen
from app.ui.screens.how_to_play import HowToPlayScreen
from app.ui.screens.menu import MenuScreen
from app.ui.screens.new_game import NewGameScreen
from app.ui.screens.past_game import PastGameScreen
from app.ui.screens.phones import PhonesScreen
from app.ui.screens.players import PlayersScreen
from app.ui.screens.records import RecordsScreen
from app.ui.screens.review import ReviewScreen
from app.ui.screens.sheet import SheetScreen
from app.ui.screens.turn import TurnScreen
from app.ui.screens.welcome import WelcomeScreen

PLACES: dict[str, Callable[..., Screen]] = {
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
