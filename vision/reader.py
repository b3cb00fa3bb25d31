"""Reads a picture: find, classify, and look again more closely if anything is unsure."""

from __future__ import annotations

import numpy as np

from vision.classifier import NO_DIE, Classifier, Faces
from vision.finder import Candidate, Finder, mean_box, same_dice
from vision.judging import judge, presence_of
from vision.reading import Box, Image, Reading
from vision.runtime import best_backend

OVERHEAD = 0.87  # the sine of 60 degrees


class Reader:
    """Loading takes a moment, so keep one. Use it from one thread at a time."""

    def __init__(self, backend: str | None = None) -> None:
        """`backend` is "onnxruntime" or "opencv"; by default the first that is installed."""
        self._finder = Finder(backend or best_backend())
        self._classifier = Classifier(backend or best_backend())

    def read(self, image: Image, closer: bool = True) -> Reading:
        """Read a BGR picture. `closer=False` saves the second look that an unsure one gets."""
        candidates = self._finder.find(image)
        faces = self._classifier.read(image, [candidate.box for candidate in candidates])
        reading = judge(image, candidates, faces)
        # Where the two networks disagree, the finder may be missing dice nearby.
        disputed = (np.array([score for _, score in candidates]) > 0.4) == (faces.chances[:, NO_DIE] > 0.5)
        if not closer or (reading.sure and not disputed.any()):
            return reading
        candidates = self._find_again(image, candidates, reading)
        return judge(image, candidates, self._classify_again(image, candidates))

    def _find_again(self, image: Image, first: list[Candidate], reading: Reading) -> list[Candidate]:
        """At two more scales, which suit the size of the clearest die."""
        zooms = 1.8, 0.5
        if reading.dice:
            share = max(reading.dice, key=lambda die: die.confidence).box.size / np.sqrt(
                image.shape[0] * image.shape[1]
            )
            zooms = (1.5, 2.2) if share < 0.08 else (1.5, 0.75) if share < 0.16 else (0.7, 0.45)
        found = first + [candidate for zoom in zooms for candidate in self._finder.find(image, zoom)]
        # A die need not show at every scale, so the two best looks count.
        return [Candidate(mean_box(group), sum(score for _, score in group[:2]) / 2) for group in same_dice(found)]

    def _classify_again(self, image: Image, candidates: list[Candidate]) -> Faces:
        def view(size: float, mirrored: bool, turns: int = 0) -> Faces:
            boxes: list[Box] = [box.around(box.centre, size) for box, _ in candidates]
            return self._classifier.read(image, boxes, mirrored, turns)

        views = [view(1.0, False), view(1.0, True)]
        normals = views[0].up[presence_of(candidates, views[0]) > 0.8]
        usual = np.median(normals, axis=0) if len(normals) else np.zeros(3)
        # From overhead, a side face above the top one looks like a top face seen from low down.
        # Turning the crop takes that likeness away, and the other dice say which view to believe.
        if len(normals) > 1 and -usual[2] > OVERHEAD:
            views += [view(0.94, False, 1), view(1.0, False, 2), view(1.06, False, 3)]
        else:
            views += [view(0.92, True), view(1.08, False)]
        weights = np.exp(6 * np.array([faces.up @ usual for faces in views]))[..., None]
        weights /= weights.sum(axis=0)
        chances, up = ((weights * part).sum(axis=0) for part in zip(*views, strict=True))
        return Faces(chances, up)
