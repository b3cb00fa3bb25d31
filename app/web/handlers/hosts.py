"""What the camera's routes serve: a game, or under `watch` a bare frame loop."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from app.play.commands import UsePhoneCamera, UsePhoto
from app.play.runtime import Runtime
from app.text.language import _, in_use
from app.views.picks import scoring_faces
from scorer.keeps import Dice, spell
from vision.reading import Image, Reading

if TYPE_CHECKING:  # a game by hand loads no OpenCV
    from app.capture.frame_loop import FrameLoop
    from app.capture.phone import PhoneCamera


class Host(Protocol):
    dice_can_be_fixed: bool

    @property
    def loop(self) -> FrameLoop | None: ...

    @property
    def model(self) -> str:
        """The folder of the reader in use, or empty for the shipped one."""

    def words(self) -> tuple[str, str]:
        """Whose turn it is, and a question if one is open."""

    def scoring(self, dice: Dice) -> set[int]:
        """The faces among these dice that can be kept."""

    def notify(self, text: str) -> None: ...

    def use_phone(self, used: bool) -> None: ...

    def photo_uses(self, dice: Dice) -> tuple[int, list[str]]: ...

    def use_photo(self, image: Image, reading: Reading, dice: Dice, use: int, revision: int) -> None: ...


def phone_camera(host: Host) -> PhoneCamera | None:
    from app.capture.phone import PhoneCamera

    loop = host.loop
    return loop.source if loop and isinstance(loop.source, PhoneCamera) else None


class GameHost:
    dice_can_be_fixed = True

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    @property
    def loop(self) -> FrameLoop | None:
        return self._runtime.frame_loop

    @property
    def model(self) -> str:
        return self._runtime.view().camera.model

    def words(self) -> tuple[str, str]:
        game = self._runtime.view(in_use()).game
        if game is None:
            return "", ""
        return game.players[game.seat - 1].name if game.seat else "", game.questions[0].text if game.questions else ""

    def scoring(self, dice: Dice) -> set[int]:
        game = self._runtime.game
        return scoring_faces(game, dice) if game else set()

    def notify(self, text: str) -> None:
        self._runtime.notify(text)

    def use_phone(self, used: bool) -> None:
        self._runtime.apply(UsePhoneCamera(used))

    def photo_uses(self, dice: Dice) -> tuple[int, list[str]]:
        return self._runtime.photo_uses(dice)

    def use_photo(self, image: Image, reading: Reading, dice: Dice, use: int, revision: int) -> None:
        from app.capture.pictures import picture_of

        self._runtime.apply(UsePhoto(dice, use, picture_of(image, [die.box for die in reading.dice])), revision)


class WatchHost:
    dice_can_be_fixed = False

    def __init__(self, loop: FrameLoop, notify: Callable[[str], None]) -> None:
        self.loop, self.model, self._notify = loop, loop.model, notify

    def words(self) -> tuple[str, str]:
        return "", ""

    def scoring(self, dice: Dice) -> set[int]:
        return set()

    def notify(self, text: str) -> None:
        self._notify(text)

    def use_phone(self, used: bool) -> None:
        """There is no other camera."""

    def photo_uses(self, dice: Dice) -> tuple[int, list[str]]:
        return 0, [_("Use {dice}", dice=spell(dice))]

    def use_photo(self, image: Image, reading: Reading, dice: Dice, use: int, revision: int) -> None:
        if camera := phone_camera(self):
            camera.publish(image, snapshot=True)
