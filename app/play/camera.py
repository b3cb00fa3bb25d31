"""The camera in use, and how it is doing. OpenCV is not loaded until there is one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import vision
from app.capture.names import PHONE
from app.text.language import _, explain
from app.views.camera import missing
from app.views.view import CameraView
from scorer.errors import ScorerError
from vision.errors import BadModel
from vision.evidence import Evidence, Misread
from vision.sources.names import without_secrets

if TYPE_CHECKING:
    from app.capture.frame_loop import FrameLoop, Listener
    from vision.sources.frames import Source

Post = Callable[[Callable[[], object]], None]


class _Relay:
    """Takes what a frame loop finds over to the game's thread, unless another camera has replaced it meanwhile."""

    def __init__(self, listener: Listener, post: Post) -> None:
        self.replaced = False
        self._listener, self._post = listener, post

    def began(self) -> None:
        self._pass_on(self._listener.began)

    def saw(self, evidence: Evidence, picture: bytes | None) -> None:
        self._pass_on(partial(self._listener.saw, evidence, picture))

    def ended(self, whole: bool) -> None:
        self._pass_on(partial(self._listener.ended, whole))

    def _pass_on(self, job: Callable[[], None]) -> None:
        self._post(lambda: None if self.replaced else job())


class CameraInUse:
    def __init__(
        self,
        open_source: Callable[[str], Source] | None,
        listener: Listener,
        post: Post,
        read_frames: Callable[[FrameLoop], None],
        rotation: int,
    ) -> None:
        self.name, self.rotation, self.model = "", rotation, ""
        self.loop: FrameLoop | None = None
        self._open_source, self._listener, self._post = open_source, listener, post
        self._read_frames, self._relay = read_frames, _Relay(listener, post)

    def use(self, name: str, opened: Source | None = None) -> None:
        if self.loop:
            self.loop.close()
            self._listener.began()
        self._relay.replaced = True
        self.name, self.loop, self._relay = name, None, _Relay(self._listener, self._post)
        if name:
            from app.capture.frame_loop import FrameLoop, open_named
            from vision.detect.backends import spare_opencv_threads

            spare_opencv_threads()
            open_source = self._open_source or open_named
            # The phone's is there at once, since the frame that follows a take-over is on its way.
            source = opened or (open_source(name) if name == PHONE else partial(open_source, name))
            self.loop = FrameLoop(source, self._relay, self.rotation, self.model)
            self._read_frames(self.loop)

    def read_with(self, model: str) -> None:
        """The folder of a reader that the user trained, or none for the shipped one."""
        try:
            if model:
                vision.Reader(model=model)
        except BadModel as error:
            raise ScorerError(error.template, **error.details) from error
        self.model = model
        if self.loop:
            self.use(self.name)

    def rotate(self, degrees: int) -> None:
        if degrees not in (0, 90, 180, 270):
            raise ScorerError("the picture turns by 0, 90, 180 or 270 degrees")
        self.rotation = degrees
        if self.loop:
            self.loop.rotate(degrees)

    def film_into(self, folder: Path | None) -> None:
        if self.loop:
            self.loop.film_into = folder

    def learn(self, misreads: list[Misread]) -> None:
        if self.loop:
            self.loop.misreads.extend(misreads)

    def view(self, following: bool, scoring: bool, playing: bool) -> CameraView:
        loop, trouble = self.loop, ""
        if loop is None:
            state = "off"
        elif error := loop.trouble:
            state, trouble = "trouble", explain(error)
        else:
            state = "ended" if loop.ended else "working" if loop.frame else "opening"
        if loop and state == "working" and loop.too_slow and not (scoring and playing):  # or the follower says so
            trouble = _("The camera is too slow to follow the game. More light often helps.")
        if loop and loop.film_into and loop.filming.failed == loop.film_into:
            trouble = trouble or _("The film cannot be saved. The game goes on without it.")
        source, lacking = without_secrets(self.name), missing(self.name, state)
        return CameraView(source, state, trouble, self.rotation, following, scoring, self.model, lacking)
