"""Every phone as a scoreboard and a remote control."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from app.play import commands as do
from app.play.runtime import Runtime
from app.storage.records import careers
from app.storage.store import StoreError
from app.text.language import LANGUAGES, _, later
from app.views.view import View, as_json
from app.web.handlers.requests import Refusal, Reply, Request, Route, field, fields_of, malformed, reply
from app.web.handlers.taps import PlayedOnce, command_of, id_of
from scorer.combinations import write_combinations
from scorer.rules import PRESETS, Rules

_PRESET_NAMES = {"standard": later("Standard"), "short": later("Short game")}


class GameRoutes:
    """A phone asks for the game `after` the stamp that it has, and is answered when there is another.

    That needs no WebSocket, which iOS may refuse under a self-signed certificate.
    """

    def __init__(self, runtime: Runtime, once: PlayedOnce, camera_holder: Callable[[], str]) -> None:
        self._runtime, self._once, self._camera_holder = runtime, once, camera_holder
        self._run = secrets.token_hex(4)
        self._last: tuple[str, bytes] = ("", b"")  # written once for all the phones
        self.routes = [
            Route("GET", "/game", self._game, waits=self._has_no_news),
            Route("POST", "/move", self._move),
            Route("POST", "/command", self._command),
            Route("POST", "/preview", self._preview),
            Route("GET", "/turn", self._turn),
            Route("GET", "/picture", self._picture),
            Route("GET", "/choices", self._choices),
            Route("GET", "/recording", self._recording),
        ]

    def _has_no_news(self, request: Request) -> bool:
        return request.query.get("after") == self._stamp(self._runtime.view())

    def _game(self, request: Request) -> Reply:
        return self._state()

    def _move(self, request: Request) -> Reply:
        fields = fields_of(request)
        return self._play(fields, lambda: do.PlayLine(field(fields, "move", str)))

    def _command(self, request: Request) -> Reply:
        fields = fields_of(request)
        return self._play(fields, lambda: command_of(fields))

    def _play(self, fields: dict[str, Any], command: Callable[[], do.Command]) -> Reply:
        self._once.play(id_of(fields), lambda: self._runtime.apply(command(), field(fields, "revision", int)))
        return self._state()

    def _preview(self, request: Request) -> Reply:
        fields = fields_of(request)
        if not isinstance(mend := command_of(fields), do.MendCommand):
            raise malformed("command")
        return reply(self._runtime.preview(mend))

    def _turn(self, request: Request) -> Reply:
        try:
            player, in_round = int(request.query["player"]), int(request.query["round"])
        except (KeyError, ValueError) as error:
            raise malformed("player, round") from error
        return reply(self._runtime.turn(player, in_round))

    def _picture(self, request: Request) -> Reply:
        if jpeg := self._runtime.picture(request.query.get("name", "")):
            return Reply(jpeg, "image/jpeg")
        raise Refusal(404, _("That picture is gone."))

    def _recording(self, request: Request) -> Reply:
        return Reply(self._runtime.recording(), "application/octet-stream", file_name="titusen-recording.jsonl")

    def _choices(self, request: Request) -> Reply:
        return reply(self._new_game_choices())

    def _new_game_choices(self) -> dict[str, Any]:
        settings, names = self._runtime.settings, []
        with suppress(StoreError):
            names = [player.name for player in careers(r for each in settings.store.listings(50) for r in each.records)]
        named = {_(_PRESET_NAMES.get(key, key.title())): rules for key, rules in PRESETS.items()}
        named |= settings.named_rules()
        usual = self._runtime.usual_rules
        if usual not in named.values():
            named[_("House rules")] = usual
        offered = [{"name": name, "usual": rules == usual, **_described(rules)} for name, rules in named.items()]
        return {"names": names[:12], "rules": offered, "languages": LANGUAGES}

    def _stamp(self, view: View) -> str:
        return f"{self._run}.{view.serial}.{self._camera_holder()}"

    def _state(self) -> Reply:
        view, last = self._runtime.view(), self._last
        if last[0] != (stamp := self._stamp(view)):
            state = {**_sheet(view), "stamp": stamp, "run": self._run, "camera_phone": self._camera_holder()}
            self._last = last = stamp, as_json({**state, "revision": view.revision, "view": view}).encode()
        return Reply(last[1])


def _described(rules: Rules) -> dict[str, Any]:
    own = {"piggyback": rules.piggyback, "combinations": write_combinations(rules.combinations)}
    return {"target": rules.target, "opening": rules.opening, "settings": rules.settings() | own}


def _sheet(view: View) -> dict[str, Any]:
    """The keys of `replay --json`."""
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
