"""Frames, the dice in them, and throws as they come to rest. Knows no rules."""

from vision.detect.reader import Reader
from vision.errors import BadModel, BadPhoto, BadSource, VisionError
from vision.evidence import TableDie
from vision.reading import Box, Die, Doubt, Reading
from vision.sources.frames import Frame, Source
from vision.sources.opening import open_source
from vision.sources.photo import Photo, open_photo
from vision.watcher import Rest, Watcher

__all__ = [
    "BadModel",
    "BadPhoto",
    "BadSource",
    "Box",
    "Die",
    "Doubt",
    "Frame",
    "Photo",
    "Reader",
    "Reading",
    "Rest",
    "Source",
    "TableDie",
    "VisionError",
    "Watcher",
    "open_photo",
    "open_source",
]
