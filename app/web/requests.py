"""Reading a request, and refusing one."""

from __future__ import annotations

import json
from typing import Any

from aiohttp import web

from app.text.language import _
from app.views.view import as_json

LARGEST_COMMAND = 16_000  # bytes
LARGEST_FRAME = 4_000_000
MOST_PIXELS = 13_000_000


class Refusal(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


def malformed(field: str) -> Refusal:
    return Refusal(400, _("The request has no usable '{field}'.", field=field))


def reply(value: object, status: int = 200) -> web.Response:
    return web.json_response(value, status=status, dumps=as_json)


def phone_of(request: web.Request) -> str:
    return request.query.get("phone", "")[:64]


def check_size(size: int | None, most: int) -> None:
    if (size or 0) > most:
        raise Refusal(413, _("That is too much to send: the limit is {size} kB.", size=most // 1000))


async def body_of(request: web.Request, most: int) -> bytes:
    """One that says that it is too large is refused before it is sent."""
    check_size(request.content_length, most)
    body = bytearray()
    async for piece in request.content.iter_any():
        body += piece
        check_size(len(body), most)
    return bytes(body)


async def fields_of(request: web.Request) -> dict[str, Any]:
    try:
        fields = json.loads(await body_of(request, LARGEST_COMMAND))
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
