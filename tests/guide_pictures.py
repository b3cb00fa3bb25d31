"""Takes the screenshots in docs/pictures, by playing as the guide says: python -m tests.guide_pictures [FOLDER]"""

import io
import os
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from PIL import Image

from app.capture.phone import PhoneCamera
from app.play.launch import Launch, start
from app.text import language
from app.text.language import _
from app.web.server import PhoneServer
from tests.support import DEMO_THROW, ROOT, dice_picture
from tests.web.browser import Phone, chromium
from tests.web.client import Client
from tests.web.fake_camera import at_rest, fake_camera

NAMES = "Kari", "Ola", "Åse"
FIRST_TURNS = 1200, 0, 1050, 350, 1500, 0, 600, 2050, 450
LATER_TURNS = 1300, 0, 450, 2000, 2400, 0, 650, 500, 1150, 0, 1750, 300, 2600, 0, 2250, 800, 1100, 0, 1350
LOCALES = {"en": "en-GB", "nb": "nb-NO"}


def save(picture, path):
    """With a palette, it takes a third of the room."""
    picture.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


class SteadyPhone(PhoneCamera):
    """Its frames are a thirtieth of a second apart however busy the machine is, so no picture shows a slow camera."""

    now = 0.0

    def publish(self, image, snapshot=False):
        SteadyPhone.now += 1 / 30
        return super().publish(image, snapshot)


def play(phone, table):
    """Yields the name of each picture, with the phone showing it."""

    def shown(name):
        phone.rest()
        phone("#moment").to_be_hidden()
        return name

    phone.press(_("New game"))
    for name in NAMES:
        phone.dialog.locator("input").fill(name)
        phone.press(_("Add"))
    yield shown("new-game")
    phone.press(_("Start the game"))
    for points in FIRST_TURNS:
        table.move(f"turn {points}")
    phone("[data-turn='2-3']").to_be_visible()
    phone.press("3", "5", "0")
    yield shown("by-hand")
    phone.press(_("Write {points}", points=350))
    for move in ("throw 1 2 2 2 4 6", "keep 1 2 2 2", "throw 5 3", "keep 5", "bank"):
        table.move(move)
    phone.tap("[data-turn='1-4']")
    yield shown("turn")
    phone.press(_("Change the total"), "400")
    yield shown("change")
    phone.press(_("Change it"))
    phone.press(_("Menu"), _("Camera"), _("Use this phone as the camera"), _("Done"))
    phone("#line").to_contain_text("-".join(map(str, DEMO_THROW)), timeout=120_000)
    phone.press(_("Menu"), _("Camera"), _("Read these dice"))
    phone("#dice button.fix").to_have_count(len(DEMO_THROW))
    yield shown("filming")
    phone.press(_("Stop being the camera"))
    for points in LATER_TURNS:
        table.move(f"turn {points}")
    phone("#podium").to_be_visible()
    yield shown("winner")


def take_the_phone(folder, scratch):
    (film := scratch / "dice.mjpeg").write_bytes(at_rest(dice_picture(), 1))
    clock = patch("vision.sources.frames.time", SimpleNamespace(monotonic=lambda: SteadyPhone.now))
    with clock, chromium(*fake_camera(film)) as browser:
        for code, locale in LOCALES.items():
            os.environ["TITUSEN_HOME"] = str(scratch / code)
            with start(Launch(camera=""), lambda name: SteadyPhone()) as runtime, language.speaking(code):
                address = PhoneServer(runtime, ("127.0.0.1", 0)).addresses[0]
                phone = Phone(browser, address, locale=locale)
                for name in play(phone, Client(address)):
                    save(Image.open(io.BytesIO(phone.page.screenshot())), folder / f"{name}-{code}.png")
                phone.page.context.close()


def take_the_window(folder, scratch):
    os.environ["TITUSEN_HOME"] = str(scratch / "window")
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy", LANGUAGE="en")
    from tests.window.driver import Driver

    app = Driver(camera=None, demo=True)
    app.until(lambda: app.game.turns[0] and app.game.turns[1] and len(app.game.state.hand.throw) == 6, seconds=300)
    save(app.screenshot(), folder / "window.png")
    app.close()


def main(folder=ROOT / "docs" / "pictures"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        take_the_phone(Path(folder), Path(scratch))
        take_the_window(Path(folder), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
