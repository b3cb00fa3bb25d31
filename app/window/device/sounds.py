"""Short tunes, made on first use, that tell from across the table what happened."""

from __future__ import annotations

import io
import wave
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from app.storage import folders
from app.storage.files import write_whole
from app.views import events

RATE = 22_050
_TUNES = {  # semitones above A, and seconds a note
    "read": ((7,), 0.09),
    "bust": ((-2, -6, -11), 0.17),
    "hot": ((3, 7, 10, 15, 19), 0.08),
    "bank": ((10, 15), 0.13),
    "ask": ((5, 5, 12), 0.12),
    "won": ((3, 7, 10, 15, 10, 15, 19), 0.16),
}
_WEIGHTIEST_FIRST = (
    (events.Won, "won"),
    (events.Asked, "ask"),
    (events.Busted, "bust"),
    (events.HotDice, "hot"),
    (events.Banked, "bank"),
    (events.Thrown, "read"),
)


def tune(event: str) -> bytes:
    notes, seconds = _TUNES[event]
    time = np.arange(int(RATE * seconds)) / RATE
    envelope = np.minimum(time / 0.005, 1) * (1 - time / seconds)
    samples = np.concatenate([np.sin(2 * np.pi * 440 * 2 ** (note / 12) * time) * envelope for note in notes])
    packed = io.BytesIO()
    with wave.open(packed, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 14_000).astype("<i2").tobytes())
    return packed.getvalue()


@cache
def _sound(event: str) -> Any:
    from kivy.core.audio import SoundLoader

    path = folders.cache() / f"{event}.wav"
    with suppress(OSError):
        write_whole(path, tune(event))
        return SoundLoader.load(str(path))
    return None


def play(happened: Sequence[events.Event]) -> None:
    """The tune of the weightiest event. Silent where there is no loudspeaker."""
    kinds = {type(event) for event in happened}
    name = next((name for kind, name in _WEIGHTIEST_FIRST if kind in kinds), None)
    if name and (sound := _sound(name)):
        sound.play()
