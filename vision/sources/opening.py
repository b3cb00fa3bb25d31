"""Opens a source by its name."""

from __future__ import annotations

from pathlib import Path

from vision.sources.cameras import Camera
from vision.sources.frames import Source
from vision.sources.names import names_a_file
from vision.sources.video_file import VideoFile


def open_source(name: str, paced: bool = False, rotation: int = 0) -> Source:
    """A camera number, `camera:NAME`, a stream address or a video file, turned `rotation` degrees clockwise."""
    if names_a_file(name):
        film = VideoFile(Path(name), paced)
        film.rotation = rotation
        return film
    return Camera(int(name) if name.isdecimal() else name, rotation)
