"""The Kivy screens. Importing this package sets Kivy up, so it comes before any other use of Kivy."""

import logging
import os
import tempfile

from app.storage import folders

ICON = folders.BUNDLED / "icon.png"

try:
    _home = folders.cache() / "kivy"
    _home.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=_home).close()
    os.environ.setdefault("KIVY_HOME", str(_home))
except OSError:  # a read-only or full disk must not stop a game
    os.environ.setdefault("KIVY_HOME", tempfile.mkdtemp(prefix="titusen-"))
os.environ.update(KIVY_NO_ARGS="1", KIVY_LOG_MODE="PYTHON", KIVY_NO_FILELOG="1")
logging.getLogger("kivy").addHandler(logging.NullHandler())

from kivy.config import Config

for _provider in Config.options("input"):  # the defaults treat a laptop's touchpad as a touch screen
    Config.remove_option("input", _provider)
Config.set("input", "mouse", "mouse,multitouch_on_demand")
if "ANDROID_ARGUMENT" in os.environ:
    Config.remove_option("input", "mouse")
    Config.set("input", "androidtouch", "android")
Config.set("kivy", "exit_on_escape", "0")
Config.set("kivy", "window_icon", str(ICON))
Config.set("graphics", "allow_screensaver", "0")  # a followed game needs no touch for an hour
for _key, _value in {
    "width": 1100,
    "height": 600,  # fits a laptop's 1080 pixels at 150%, for whoever restores the window from maximised
    "minimum_width": 340,
    "minimum_height": 340,
    "multisamples": 0,
}.items():
    Config.set("graphics", _key, _value)


def has_window() -> bool:
    try:
        from kivy.core.window import Window
    except SystemExit:
        return False
    return Window is not None
