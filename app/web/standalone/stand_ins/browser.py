"""The stand-ins' way to the browser."""

from typing import Any

camera: Any = None  # what `worker/camera-parts.js` gives, once the first picture has come


def address_of(array: Any) -> int:
    """Where a numpy array begins in Python's heap, for JavaScript to read or fill."""
    return int(array.__array_interface__["data"][0])
