"""The cameras that this machine has."""

from __future__ import annotations

from app.text.language import _
from vision.sources import devices
from vision.sources.names import BY_NAME, names_a_camera


def list_cameras() -> dict[str, str]:
    """Each camera's label by the SOURCE to remember it as, found without switching any of them on."""
    found = devices.plugged_in()
    if found is None:
        return {str(number): camera_label(str(number)) for number in range(3)}
    return {BY_NAME + name: name for name in found.values()}


def by_name(source: str) -> str:
    """A camera's number as its key in `list_cameras`, since numbers change as devices come and go."""
    name = devices.name_of(int(source)) if source.isdecimal() and names_a_camera(source) else None
    return BY_NAME + name if name else source


def camera_label(source: str) -> str:
    """Also for a remembered camera that is not plugged in."""
    return _("Camera {number}", number=int(source) % 100) if source.isdecimal() else source.removeprefix(BY_NAME)
