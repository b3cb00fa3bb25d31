"""All the routes of one table, and what a refusal looks like."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from app.play.commands import Stale
from app.play.runtime import Runtime
from app.text.language import explain, speaking
from app.web.handlers.camera_routes import PLAIN_TEXT, CameraRoutes
from app.web.handlers.form_routes import FormRoutes
from app.web.handlers.game_routes import GameRoutes
from app.web.handlers.hosts import GameHost, Host, WatchHost
from app.web.handlers.photo_routes import PhotoRoutes
from app.web.handlers.requests import Refusal, Reply, Request, Route, check_size, language_of, reply
from app.web.handlers.taps import PlayedOnce
from scorer.errors import ScorerError


class TableRoutes:
    def __init__(
        self, table: Runtime | WatchHost, remote: bool, changed: Callable[[], None], taps: Path | None = None
    ) -> None:
        """Without `remote`, or with no runtime, the page is only a camera.

        `changed` is called, from any thread, when a request that waits may have its news. `taps` is the file in which
        the latest taps outlast a restart.
        """
        self.host: Host = GameHost(table) if isinstance(table, Runtime) else table
        self.remote = remote and isinstance(table, Runtime)
        self.camera, once = CameraRoutes(self.host, changed), PlayedOnce(taps)
        self.routes = [*self.camera.routes, *PhotoRoutes(self.host, once).routes]
        if isinstance(table, Runtime) and remote:
            game = GameRoutes(table, once, lambda: self.camera.holder)
            self.routes += [*game.routes, *FormRoutes(table, once, game.state).routes]
            table.listen(lambda view: changed())


def answer(route: Route, request: Request) -> Reply:
    with speaking(language_of(request)):
        return _answer(route, request)


def _answer(route: Route, request: Request) -> Reply:
    try:
        check_size(len(request.body), route.largest)
        return route.handler(request)
    except Refusal as refusal:
        return refused(route.path, refusal.status, str(refusal))
    except ScorerError as error:
        return refused(route.path, 409 if isinstance(error, Stale) else 400, explain(error))


def refused(path: str, status: int, text: str) -> Reply:
    return Reply(text.encode(), "text/plain", status) if path in PLAIN_TEXT else reply({"error": text}, status)
