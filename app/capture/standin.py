"""Reads dice for the preview, and gives no evidence. It goes when `vision.observer` comes."""

from __future__ import annotations

from dataclasses import dataclass

from vision.reading import Box, Reading
from vision.sources import Frame
from vision.watcher import Watcher


@dataclass(frozen=True)
class Evidence:
    time: float
    boxes: tuple[Box, ...]


class Observer:
    def __init__(self) -> None:
        self._watcher, self.too_slow = Watcher(), False

    @property
    def reading(self) -> Reading:
        return self._watcher.reading

    def see(self, frame: Frame) -> list[Evidence]:
        self._watcher.see(frame)
        return []

    def end(self) -> list[Evidence]:
        return []
