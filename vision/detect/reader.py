"""Reads the dice in one picture."""

from __future__ import annotations

import os
from pathlib import Path

import models
from vision.detect.backends import Setup, best_backend
from vision.detect.multiscale import Multiscale
from vision.reading import Box, Image, Reading

THREADS = min(os.cpu_count() or 1, 2)


class Reader:
    """Loading takes a moment, so keep one. Several threads may read with it at once."""

    def __init__(
        self, backend: str | None = None, model: str | os.PathLike[str] | None = None, threads: int = THREADS
    ) -> None:
        """`backend` is "onnxruntime" or "opencv"; by default the first that is installed.

        `model` is a folder that training wrote, to read with in place of the shipped networks. Raises `BadModel`.
        With two `threads` a picture is read sooner. With one it takes less processor time, which suits a video.
        """
        self._looks = Multiscale(Setup(backend or best_backend(), Path(model) if model else models.FOLDER, threads))

    def read(self, image: Image, closer: bool = True) -> Reading:
        """Read a BGR picture, any way up. `closer=False` saves the second look that an unsure one gets."""
        whole = [Box(0, 0, image.shape[1], image.shape[0])] if closer else []
        survey = self._looks.finder.survey(image)
        return self._looks.conclude(image, survey.with_missed_dice(), self._looks.classify, whole, survey.traces)
