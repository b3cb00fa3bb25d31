"""A request, a reply, and the route from one to the other."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from app.text.language import _, best_for
from app.views.view import as_json

if TYPE_CHECKING:
    from vision.reading import Image

LARGEST_COMMAND = 16_000  # bytes
LARGEST_FRAME = 4_000_000
MOST_PIXELS = 13_000_000


@dataclass(frozen=True)
class Request:
    query: Mapping[str, str]
    body: bytes = b""
    pixels: Image | None = None  # in place of the body, where a browser has decoded the picture


@dataclass(frozen=True)
class Reply:
    body: bytes
    content_type: str = "application/json"
    status: int = 200
    file_name: str = ""  # to save it as


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[[Request], Reply]  # raises a `Refusal` or a `ScorerError` to say no
    largest: int = LARGEST_COMMAND  # bytes of the body
    waits: Callable[[Request], bool] = lambda request: False  # whether to hold the request until something changes


class Refusal(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


def malformed(field: str) -> Refusal:
    return Refusal(400, _("The request has no usable '{field}'.", field=field))


def reply(value: object, status: int = 200) -> Reply:
    return Reply(as_json(value).encode(), status=status)


def phone_of(request: Request) -> str:
    return request.query.get("phone", "")[:64]


def language_of(request: Request) -> str:
    """From the phone's list of locales. Empty, which is the table's language, if it gives none."""
    return best_for(locales) if (locales := request.query.get("language")) else ""


def check_size(size: int | None, most: int) -> None:
    if (size or 0) > most:
        raise Refusal(413, _("That is too much to send: the limit is {size} kB.", size=most // 1000))


def image_of(request: Request) -> Image:
    """Raises `BadPhoto`."""
    from vision.sources.photo import decode_photo  # a game by hand loads no OpenCV

    return decode_photo(io.BytesIO(request.body), MOST_PIXELS).image if request.pixels is None else request.pixels


def fields_of(request: Request) -> dict[str, Any]:
    try:
        fields = json.loads(request.body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(400, _("The request must be a JSON object."))
    return fields


def field(fields: dict[str, Any], name: str, kind: Any) -> Any:
    """`kind` is a plain type, or a tuple of any length such as `tuple[int, ...]`."""
    value, items = fields.get(name), getattr(kind, "__args__", None)
    if items and type(value) is list and all(type(item) is items[0] for item in value):
        return tuple(value)
    if type(value) is kind:
        return value
    raise malformed(name)
