"""What the camera saw of a game and what the players tapped, as JSON lines that `follow` replays."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

LARGEST_RECORDING = 20_000_000  # bytes
MOST_GAMES = 3  # so that a rematch does not take the recording of the game that went wrong


class Recordings:
    """A file for each of the latest games. A line that cannot be kept never stops the game."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._appending_to: Path | None = None
        self._stopped: set[str] = set()

    def append(self, game_id: str, line: str) -> bool:
        """Add a line. After one is refused so are the rest, since a recording with a hole replays to another game."""
        if game_id in self._stopped:
            return False
        path, data = self._path(game_id), line.rstrip("\n").encode() + b"\n"
        with suppress(OSError):
            if path != self._appending_to:
                self._take_up(path)
            with path.open("ab") as file:
                if file.tell() + len(data) <= LARGEST_RECORDING:
                    file.write(data)
                    file.flush()
                    return True
        self._stopped.add(game_id)
        return False

    def has(self, game_id: str) -> bool:
        return self._path(game_id).is_file()

    def read(self, game_id: str) -> bytes:
        """The whole lines so far. It is empty for a game with no recording."""
        try:
            return _whole_lines(self._path(game_id).read_bytes())
        except OSError:
            return b""

    def remove(self, game_id: str) -> None:
        with suppress(OSError):
            self._path(game_id).unlink()

    def _path(self, game_id: str) -> Path:
        return self._folder / f"{game_id}.jsonl"

    def _take_up(self, path: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        others = [other for other in self._folder.glob("*.jsonl") if other != path]
        for old in sorted(others, key=lambda other: -other.stat().st_mtime)[MOST_GAMES - 1 :]:
            self.remove(old.stem)
        with path.open("a+b") as file:
            file.seek(0)
            file.truncate(len(_whole_lines(file.read())))
        self._appending_to = path


def _whole_lines(data: bytes) -> bytes:
    """A kill can leave half a line."""
    return data[: data.rfind(b"\n") + 1]
