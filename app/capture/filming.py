"""Writes a camera's frames to a film, for a family that has asked for one."""

from __future__ import annotations

from pathlib import Path

import cv2

from vision.reading import Image
from vision.sources.frames import Frame

RATE = 15  # frames a second; a slower camera's are repeated
LONGEST_SIDE = 960  # pixels
LONGEST_GAP_S = 2.0  # of a stop in the pictures that is kept, which is enough to be noticed
LARGEST_FILM = 2_000_000_000  # bytes, or some hours of play
SUFFIX = ".ts"  # MPEG's transport stream, whose parts can be joined end to end, and which outlasts a crash


class Filming:
    """Use it from one thread. A film that cannot be written never stops the game."""

    def __init__(self) -> None:
        self.failed: Path | None = None  # the folder that could not be filmed into, or is full
        self._folder: Path | None = None
        self._writer: cv2.VideoWriter | None = None
        self._last: Image | None = None
        self._size, self._due, self._count = (0, 0), 0.0, 0

    def take(self, frame: Frame, folder: Path | None) -> None:
        """Each folder gets a new part, and so does a new camera, after `close`."""
        if folder != self._folder:
            self.close()
        if folder is None or folder == self.failed or frame.snapshot:
            return
        try:
            self._write(frame, folder)
        except (OSError, cv2.error):
            self.close()
            self.failed = folder

    def close(self) -> None:
        if self._writer:
            self._writer.release()
        self._folder = self._writer = self._last = None

    def _write(self, frame: Frame, folder: Path) -> None:
        writer = self._writer or self._begin(frame, folder)
        self._due = max(self._due, frame.time - LONGEST_GAP_S)
        if self._due > frame.time + 0.5 / RATE:
            return
        image: Image = cv2.resize(frame.image, self._size, interpolation=cv2.INTER_AREA)  # type: ignore[assignment]
        while self._due <= frame.time + 0.5 / RATE:
            writer.write(self._last if self._last is not None and self._due < frame.time - 0.5 / RATE else image)
            self._due, self._count = self._due + 1 / RATE, self._count + 1
            if self._count % (60 * RATE) == 0 and sum(part.stat().st_size for part in folder.iterdir()) > LARGEST_FILM:
                raise OSError("the film is full")
        self._last = image

    def _begin(self, frame: Frame, folder: Path) -> cv2.VideoWriter:
        height, width = frame.image.shape[:2]
        scale = min(LONGEST_SIDE / max(width, height), 1)
        self._size = 2 * round(width * scale / 2), 2 * round(height * scale / 2)
        path = folder / f"{len(list(folder.glob(f'*{SUFFIX}'))):04}{SUFFIX}"
        writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), RATE, self._size)
        if not writer.isOpened():
            raise OSError("OpenCV cannot write a film here")
        self._folder, self._writer, self._due = folder, writer, frame.time
        return writer
