"""What kind of source a name stands for."""

from __future__ import annotations

import os
import re

BY_NAME = "camera:"  # before a camera's name, in a source


def names_a_camera(name: str) -> bool:
    """One of this machine's own, by number or by name."""
    return bool(re.fullmatch(r"[0-9]{1,4}", name)) or (name.startswith(BY_NAME) and not os.path.isfile(name))


def names_a_stream(name: str) -> bool:
    return bool(re.fullmatch(r"(https?|rtsps?)://.*", name, re.IGNORECASE))


def names_a_file(name: str) -> bool:
    return not (names_a_camera(name) or names_a_stream(name))


def without_secrets(name: str) -> str:
    """A source as it may be shown or passed on. Cameras take their passwords before the host, or as `key=value`."""
    if not names_a_stream(name):
        return name
    scheme, _, rest = name.partition("://")
    if "@" in rest.partition("=")[2] or "@" in rest.partition("?")[2]:  # there is no telling which part is the host
        return f"{scheme}://"
    return f"{scheme}://" + re.sub(r"[?#;].*|[^/]*=.*", "", rest.rpartition("@")[2])
