"""What the worker calls: it starts the game, and answers the page with the server's own handlers."""

from __future__ import annotations

import gc
import json
import traceback
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from app.play.launch import DEMO_GAME, Launch, start
from app.storage import folders
from app.storage.store import Store
from app.text.language import explain
from app.web.handlers.requests import Reply, Request, Route, image_of, reply
from app.web.handlers.table import TableRoutes, answer, refused
from app.web.page_routes import PageRoutes
from app.web.standalone import rescue
from app.web.standalone.one_thread import OneThread, OrderedTables
from scorer.errors import ScorerError
from scorer.notation.games import read_game
from scorer.notation.lines import read_players

if TYPE_CHECKING:
    from vision.sources.frames import Source

PICTURED_GAMES = 3  # the browser's store is held in memory, and read whole at each start


class Backend:
    def __init__(self, wishes: str, order_table: Callable[[str], None]) -> None:
        """`wishes` is JSON: the browser's `language`, the address's `players`, `demo`, and the `rescued` games."""
        asked = json.loads(wishes)
        self._jobs = OneThread(OrderedTables(order_table))
        self._demo, self._taken = bool(asked.get("demo")), 0.0
        if asked.get("rescued"):
            rescue.restore(Store(folders.data()), asked["rescued"])
        # A backup from a laptop may name its webcam, a turn of its picture and a reader in one of its folders.
        launch, mistake = Launch(camera="", rotate=0, model=""), None
        try:
            if asked.get("players"):
                launch = replace(launch, players=read_players(asked["players"]))
        except ScorerError as error:
            mistake = error
        self.runtime = start(launch, self._open_camera, lambda: asked["language"], self._jobs)
        self.runtime.settings.store.pictures.most_games = PICTURED_GAMES
        if mistake:
            self.runtime.notify(explain(mistake))
        if self._demo:
            self.runtime.open_game(read_game(DEMO_GAME.read_text("utf-8")).before(0))
        routes = [
            *TableRoutes(self.runtime, True, lambda: None).routes,
            *PageRoutes(True).routes,
            Route("POST", "/prepare", self._prepare),
            Route("POST", "/film/end", self._end_film),
            Route("GET", "/in-progress", self._in_progress),
        ]
        self._routes = {(route.method, route.path): route for route in routes}
        gc.freeze()  # the collector need not look through the libraries between frames

    def waits(self, method: str, path: str, query: str) -> bool:
        route = self._routes.get((method, path))
        return route is not None and route.waits(Request(json.loads(query)))

    def answer(self, method: str, path: str, query: str, body: Any = None, picture: Any = None) -> list[object]:
        """`body` is the browser's bytes. A `picture` has a `width` and a `height`, and will `fill` memory as BGR."""
        fields, pixels = json.loads(query), None
        if picture:
            pixels = np.empty((picture.height, picture.width, 3), np.uint8)
            picture.fill(pixels.__array_interface__["data"][0])
            self._taken = float(fields.get("time", self._taken))
        if (route := self._routes.get((method, path))) is None:
            given = refused(path, 404, f"There is no {method} {path}.")
        else:
            try:
                given = answer(route, Request(fields, b"" if body is None else body.to_bytes(), pixels))
            except Exception as error:
                traceback.print_exc()
                given = refused(path, 500, f"{type(error).__name__}: {error}")
        return [given.status, given.content_type, given.file_name, given.body]

    def tick(self) -> None:
        self._jobs.tick()

    def has_worked(self) -> bool:
        """Whether the game has been touched since the last call. Most frames only show that the table is still."""
        worked, self._jobs.has_worked = self._jobs.has_worked, False
        return worked

    def unstored(self, since: float) -> str:
        return rescue.pack(self.runtime.settings.store, since)

    def take_table(self, name: str, packed: Any) -> None:
        self._jobs.win_tables.deliver(name, packed.to_bytes())
        self.tick()

    def _open_camera(self, name: str) -> Source:
        from app.web.standalone.own_camera import OwnCamera  # a game by hand loads none of the camera's code

        return OwnCamera(lambda: self.runtime.frame_loop, lambda: self._taken, live=not self._demo)

    def _prepare(self, request: Request) -> Reply:
        from app.web.standalone.own_camera import rehearse

        rehearse(image_of(request))
        gc.collect()
        gc.freeze()
        return reply({})

    def _end_film(self, request: Request) -> Reply:
        if loop := self.runtime.frame_loop:
            loop.end()
        return reply({})

    def _in_progress(self, request: Request) -> Reply:
        game = self.runtime.game
        return reply(game is not None and game.line_count > 0 and not game.state.over)
