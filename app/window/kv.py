"""Loading the kv file that lies beside a module."""

from __future__ import annotations

from pathlib import Path

from kivy.lang import Builder, global_idmap

from app.text.language import _, ngettext, number
from app.window import theme

global_idmap.update(_=_, ngettext=ngettext, number=number, theme=theme)  # what every kv file can use


def load_kv(module_file: str, **names: object) -> None:
    """`names` are those of the module's own that its kv file uses, which cannot import a module that is half loaded."""
    global_idmap.update(names)
    Builder.load_file(str(Path(module_file).with_suffix(".kv")), encoding="utf-8")
