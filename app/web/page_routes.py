"""The page's own files, its theme and its words."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from aiohttp import web

from app.storage import folders
from app.text.language import _
from app.web.requests import reply

FOLDER = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


@cache
def files() -> dict[str, str]:
    found = {path.name: path.read_text("utf-8") for path in FOLDER.iterdir() if path.suffix in _TYPES}
    return found | {"theme.css": _theme()}


def texts() -> list[str]:
    """What the scripts pass to their own `_`. The translations are in `page.po`."""
    return sorted({text for source in files().values() for text in re.findall(r'\b_\(\s*"([^"]+)"', source)})


def _theme() -> str:
    theme = json.loads((folders.BUNDLED / "theme.json").read_bytes())
    values = {
        **theme["colours"],
        **{f"series-{place}": colour for place, colour in enumerate(theme["series"])},
        **{name: f"{size}px" for name, size in (theme["type"] | theme["space"]).items()},
        "font": f"{theme['font']}, system-ui, sans-serif",
    }
    return ":root{" + "".join(f"--{name}:{value};" for name, value in values.items()) + "}"


def wrong_key_page() -> web.Response:
    """It can fetch nothing, so its style is in it."""
    title = _("This code does not work any more")
    advice = _("Scan the code again. It is in Titusen's menu, in its terminal, and on the others' phones.")
    page = files()["wrong-key.html"].replace("/*theme*/", files()["theme.css"])
    page = page.replace("{title}", html.escape(title)).replace("{advice}", html.escape(advice))
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}
    return web.Response(status=403, text=page, content_type="text/html", headers=policy)


class PageRoutes:
    def __init__(self, remote: bool, language: Callable[[], str]) -> None:
        self._remote, self._language = remote, language
        self.routes = [web.get("/", self._file), web.get("/words", self._words), web.get("/page/{name}", self._file)]

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if name not in files():
            raise web.HTTPNotFound
        # Every route needs the key, and an import does not pass it on.
        text = re.sub(r'(\.js|\.css)"', rf'\1?key={request.query["key"]}"', files()[name])
        return web.Response(text=text, content_type=_TYPES[Path(name).suffix])

    async def _words(self, request: web.Request) -> web.Response:
        words = {text: _(text, **{name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", text)}) for text in texts()}
        return reply({"language": self._language(), "words": words, "remote": self._remote})
