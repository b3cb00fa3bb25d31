"""The films that a family has asked Titusen to keep. They stay on this machine, and are in no backup."""

from __future__ import annotations

import json
import shutil
from contextlib import suppress
from pathlib import Path

from scorer.game import Game
from scorer.notation.games import write_game

MOST_GAMES = 3  # a film is large
PARTS = "*.ts"
_BEGAN = "began.txt"  # how many lines the game had when its film began


class Films:
    """A folder for each of the latest games, with a part for each time that the camera started."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def begin(self, game_id: str, game: Game) -> Path:
        """The folder to film this game into. Raises `OSError`."""
        folder = self._folder / game_id
        if not folder.is_dir():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for old in sorted(self._folder.iterdir(), key=lambda other: -other.stat().st_mtime)[MOST_GAMES - 1 :]:
                self.remove(old.name)
            folder.mkdir()
            (folder / _BEGAN).write_text(str(game.line_count))
        return folder

    def has(self, game_id: str) -> bool:
        return bool(self._parts(game_id))

    def remove(self, game_id: str) -> None:
        shutil.rmtree(self._folder / game_id, ignore_errors=True)

    def export(self, game_id: str, game: Game, path: Path) -> None:
        """Write the film, and beside it the sheet as it has been mended, as a `.json` file. Raises `OSError`."""
        with path.open("wb") as film:
            for part in self._parts(game_id):
                with part.open("rb") as source:
                    shutil.copyfileobj(source, film)
        began = 0
        with suppress(OSError, ValueError):
            began = min(int((self._folder / game_id / _BEGAN).read_text()), game.line_count)
        truth = {
            "players": game.players,
            "rules": game.first_rules.settings(),
            "turns": game.turns,
            "before": write_game(game.before_line(began)),
            "game": write_game(game),
        }
        path.with_suffix(".json").write_text(json.dumps(truth, indent=1, ensure_ascii=False) + "\n", "utf-8")

    def _parts(self, game_id: str) -> list[Path]:
        return sorted((self._folder / game_id).glob(PARTS))
