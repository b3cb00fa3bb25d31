"""The cameras that this machine has, and opening any SOURCE."""

from __future__ import annotations

import sys
from pathlib import Path

from app.text.language import _
from vision.sources import Source, open_source

PHONE = "phone"


def open_any(name: str, listen: tuple[str, int] | None = None, paced: bool = False) -> Source:
    if name == PHONE:
        from app.web.server import PhoneCamera  # only this source needs the server's libraries

        return PhoneCamera(listen)
    return open_source(name, paced)


def list_cameras() -> dict[str, str]:
    """Each camera's name by its number, found without switching any of them on."""
    if sys.platform == "linux":
        return linux_cameras(Path("/sys/class/video4linux"))
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = [(camera.index, camera.name) for camera in enumerate_cameras()]
    except (ImportError, OSError, NotImplementedError):
        return {str(index): _("Camera {number}", number=index) for index in range(3)}
    first = {name: index for index, name in reversed(found)}  # each is listed once for every backend
    return {str(index): name for name, index in first.items()}


def linux_cameras(devices: Path) -> dict[str, str]:
    found = {}
    for device in sorted(devices.glob("video*")):
        try:
            if (device / "index").read_text().strip() == "0":  # the others carry a camera's metadata
                found[device.name.removeprefix("video")] = (device / "name").read_text(errors="replace").strip()
        except OSError:
            continue
    return found
