"""The page's own files, its theme and its words."""

from __future__ import annotations

import html
import json
import re
from functools import cache, partial
from pathlib import Path

from app.storage import folders
from app.text.language import _, in_use
from app.web.handlers.requests import Reply, Request, Route, reply

FOLDER = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


@cache
def files() -> dict[str, str]:
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in _TYPES)
    found = {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in paths}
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
        "double-tap-ms": theme["double_tap_ms"],
        "font": f"{theme['font']}, system-ui, sans-serif",
    }
    return ":root{" + "".join(f"--{name}:{value};" for name, value in values.items()) + "}"


def wrong_key_page() -> Reply:
    """It can fetch nothing, so its style is in it."""
    title = _("This code does not work any more")
    advice = _("Scan the code again. It is in Titusen's menu, in its terminal, and on the others' phones.")
    page = files()["wrong-key.html"].replace("/*theme*/", files()["theme.css"])
    page = page.replace("{title}", html.escape(title)).replace("{advice}", html.escape(advice))
    return Reply(page.encode(), "text/html", 403)


class PageRoutes:
    def __init__(self, remote: bool) -> None:
        self._remote = remote
        self.routes = [
            Route("GET", "/", partial(self._file, "index.html")),
            Route("GET", "/words", self._words),
            *(Route("GET", f"/page/{name}", partial(self._file, name)) for name in files()),
        ]

    def _file(self, name: str, request: Request) -> Reply:
        # Every route needs the key, and an import does not pass it on.
        text = re.sub(r'(\.js|\.css)"', rf'\1?key={request.query["key"]}"', files()[name])
        return Reply(text.encode(), _TYPES[Path(name).suffix])

    def _words(self, request: Request) -> Reply:
        words = {text: _(text, **{name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", text)}) for text in texts()}
        return reply({"language": in_use(), "words": words, "remote": self._remote})
