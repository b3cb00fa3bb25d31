"""Small pictures of a game's throws. They are in no export and no backup."""

from __future__ import annotations

import io
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from PIL import Image

LONGEST_SIDE = 320  # pixels
LARGEST_PICTURE = 20_000  # bytes
MOST_PICTURES = 500  # of one game
MOST_GAMES = 25


class Pictures:
    """A folder for each game. A picture that cannot be kept never stops the game."""

    def __init__(self, folder: Path) -> None:
        self.most_games = MOST_GAMES
        self._folder = folder
        self._last_number = 0

    def add(self, game_id: str, jpeg: bytes) -> str | None:
        """Keep a picture, made smaller if need be, and give its name. The oldest make room for it."""
        self._last_number = max(time.time_ns() // 1000, self._last_number + 1)
        name, folder = f"{self._last_number:016}", self._folder / game_id
        try:
            small = _small(jpeg)
            if not folder.is_dir():
                games = sorted(self._folder.glob("*/"), key=lambda path: -path.stat().st_mtime)
                for old in games[self.most_games - 1 :]:
                    self.remove(old.name)
                folder.mkdir(parents=True, mode=0o700, exist_ok=True)
            for old_name in sorted((path.name for path in folder.iterdir()), reverse=True)[MOST_PICTURES - 1 :]:
                (folder / old_name).unlink()
            (folder / "part").write_bytes(small)
            (folder / "part").replace(folder / f"{name}.jpg")
        except OSError:
            return None
        return name

    def read(self, game_id: str, name: str) -> bytes | None:
        """The JPEG, or None if it is gone. The id and the name may come from a phone."""
        if re.fullmatch(r"[0-9a-f]+/[0-9]+", f"{game_id}/{name}"):
            with suppress(OSError):
                return (self._folder / game_id / f"{name}.jpg").read_bytes()
        return None

    def copy(self, game_id: str, new_id: str) -> None:
        with suppress(OSError):
            shutil.copytree(self._folder / game_id, self._folder / new_id)

    def remove(self, game_id: str) -> None:
        shutil.rmtree(self._folder / game_id, ignore_errors=True)


def _small(jpeg: bytes) -> bytes:
    picture, side = Image.open(io.BytesIO(jpeg)), LONGEST_SIDE
    while len(jpeg) > LARGEST_PICTURE or max(picture.size) > LONGEST_SIDE:
        picture.thumbnail((side, side))
        picture.convert("RGB").save(packed := io.BytesIO(), "JPEG", quality=70)
        jpeg, side = packed.getvalue(), side * 3 // 4
    return jpeg
