"""Frames, the dice in them, and what happened to each die. Knows no rules.

The names are loaded when they are first used, so that a game by hand needs no OpenCV.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vision.detect.reader import Reader
    from vision.errors import BadModel, BadPhoto, BadSource, VisionError
    from vision.reading import Box, Die, Doubt, Reading
    from vision.sources.frames import Frame
    from vision.sources.opening import open_source
    from vision.sources.photo import open_photo

__all__ = [
    "BadModel",
    "BadPhoto",
    "BadSource",
    "Box",
    "Die",
    "Doubt",
    "Frame",
    "Reader",
    "Reading",
    "VisionError",
    "open_photo",
    "open_source",
]

_NAMES_IN = {
    "vision.detect.reader": ("Reader",),
    "vision.errors": ("BadModel", "BadPhoto", "BadSource", "VisionError"),
    "vision.reading": ("Box", "Die", "Doubt", "Reading"),
    "vision.sources.frames": ("Frame",),
    "vision.sources.opening": ("open_source",),
    "vision.sources.photo": ("open_photo",),
}

if not TYPE_CHECKING:  # which would otherwise accept any name

    def __getattr__(name: str) -> Any:
        for module, names in _NAMES_IN.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
