"""Every phone as a scoreboard and a remote control."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import Any

from app.play import commands as do
from app.play.runtime import Runtime
from app.text.language import _, in_use
from app.views.sheet_notes import sheet_notes
from app.views.view import View, as_json
from app.web.handlers.requests import Refusal, Reply, Request, Route, field, fields_of
from app.web.handlers.taps import PlayedOnce, command_of, id_of


class GameRoutes:
    """A phone asks for the game `after` the stamp that it has, and is answered when there is another.

    That needs no WebSocket, which iOS may refuse under a self-signed certificate.
    """

    def __init__(self, runtime: Runtime, once: PlayedOnce, camera_holder: Callable[[], str]) -> None:
        self._runtime, self._once, self._camera_holder = runtime, once, camera_holder
        self._run = secrets.token_hex(4)
        self._last: dict[str, tuple[str, bytes]] = {}  # written once for all the phones of each language
        self.routes = [
            Route("GET", "/game", self._game, waits=self._has_no_news),
            Route("POST", "/move", self._move),
            Route("POST", "/command", self._command),
            Route("GET", "/picture", self._picture),
        ]

    def _has_no_news(self, request: Request) -> bool:
        return request.query.get("after") == self._stamp(self._runtime.view())

    def _game(self, request: Request) -> Reply:
        return self.state()

    def _move(self, request: Request) -> Reply:
        fields = fields_of(request)
        return self._play(fields, lambda: do.PlayLine(field(fields, "move", str)))

    def _command(self, request: Request) -> Reply:
        fields = fields_of(request)
        return self._play(fields, lambda: command_of(fields))

    def _play(self, fields: dict[str, Any], command: Callable[[], do.Command]) -> Reply:
        self._once.play(id_of(fields), lambda: self._runtime.apply(command(), field(fields, "revision", int)))
        return self.state()

    def _picture(self, request: Request) -> Reply:
        if jpeg := self._runtime.picture(request.query.get("name", "")):
            return Reply(jpeg, "image/jpeg")
        raise Refusal(404, _("That picture is gone."))

    def _stamp(self, view: View) -> str:
        return f"{self._run}.{view.serial}.{self._camera_holder()}"

    def state(self) -> Reply:
        view = self._runtime.view(in_use())
        last = self._last.get(view.language, ("", b""))
        if last[0] != (stamp := self._stamp(view)):
            sheet = _sheet(view) | sheet_notes(self._runtime.game)
            state = {**sheet, "stamp": stamp, "run": self._run, "camera_phone": self._camera_holder()}
            last = self._last[view.language] = (
                stamp,
                as_json({**state, "revision": view.revision, "view": view}).encode(),
            )
        return Reply(last[1])


def _sheet(view: View) -> dict[str, Any]:
    """The keys of `replay --json`, but for the notes."""
    game = view.game
    players = game.players if game else ()
    return {
        "totals": [player.total for player in players],
        "turns": [[turn.points for turn in player.turns if not turn.after_the_end] for player in players],
        "seat": game.seat if game else None,
        "winners": [seat for seat, player in enumerate(players, start=1) if player.winner],
        "players": [player.name for player in players],
        "turn_points": game.hand.taken_over + sum(keep.points for keep in game.hand.kept) if game else 0,
        "throw": game.hand.dice if game and game.hand.waits else (),
    }
