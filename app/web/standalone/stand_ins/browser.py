"""The stand-ins' way to the browser."""

from typing import Any

camera: Any = None  # what `worker/camera-parts.js` gives, once the first picture has come
