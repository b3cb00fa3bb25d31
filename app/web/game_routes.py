"""Every phone as a scoreboard and a remote control."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import web

from app.play import commands as do
from app.play.runtime import Runtime
from app.storage.records import careers
from app.storage.store import StoreError
from app.text.language import LANGUAGES, _, later
from app.views.view import View, as_json
from app.web.requests import Refusal, field, fields_of, malformed, reply
from app.web.taps import PlayedOnce, command_of, id_of
from scorer.combinations import write_combinations
from scorer.rules import PRESETS, Rules

LONGEST_WAIT_S = 10.0  # so that a phone soon finds out that the network has gone
_PRESET_NAMES = {"standard": later("Standard"), "short": later("Short game")}


class GameRoutes:
    """A phone asks for the game `after` the stamp that it has, and is answered when there is another.

    That needs no WebSocket, which iOS may refuse under a self-signed certificate.
    """

    def __init__(self, runtime: Runtime, once: PlayedOnce, camera_holder: Callable[[], str]) -> None:
        self._runtime, self._once, self._camera_holder = runtime, once, camera_holder
        self._run = secrets.token_hex(4)
        self._change = asyncio.Event()
        self._last: tuple[str, bytes] = ("", b"")  # written once for all the phones
        self.routes = [
            web.get("/game", self._game),
            web.post("/move", self._move),
            web.post("/command", self._command),
            web.post("/preview", self._preview),
            web.get("/turn", self._turn),
            web.get("/picture", self._picture),
            web.get("/choices", self._choices),
            web.get("/recording", self._recording),
        ]

    def changed(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    async def _game(self, request: web.Request) -> web.Response:
        if request.query.get("after") == self._stamp(self._runtime.view()):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), LONGEST_WAIT_S)
        return self._state()

    async def _move(self, request: web.Request) -> web.Response:
        fields = await fields_of(request)
        return await self._play(fields, lambda: do.PlayLine(field(fields, "move", str)))

    async def _command(self, request: web.Request) -> web.Response:
        fields = await fields_of(request)
        return await self._play(fields, lambda: command_of(fields))

    async def _play(self, fields: dict[str, Any], command: Callable[[], do.Command]) -> web.Response:
        await self._once.play(
            id_of(fields), lambda: asyncio.wrap_future(self._runtime.submit(command(), field(fields, "revision", int)))
        )
        return self._state()

    async def _preview(self, request: web.Request) -> web.Response:
        fields = await fields_of(request)
        if not isinstance(mend := command_of(fields), do.MendCommand):
            raise malformed("command")
        return reply(await asyncio.to_thread(self._runtime.preview, mend))

    async def _turn(self, request: web.Request) -> web.Response:
        try:
            player, in_round = int(request.query["player"]), int(request.query["round"])
        except (KeyError, ValueError) as error:
            raise malformed("player, round") from error
        return reply(await asyncio.to_thread(self._runtime.turn, player, in_round))

    async def _picture(self, request: web.Request) -> web.Response:
        if jpeg := await asyncio.to_thread(self._runtime.picture, request.query.get("name", "")):
            return web.Response(body=jpeg, content_type="image/jpeg")
        raise Refusal(404, _("That picture is gone."))

    async def _recording(self, request: web.Request) -> web.Response:
        saved_as = {"Content-Disposition": 'attachment; filename="titusen-recording.jsonl"'}
        return web.Response(body=await asyncio.to_thread(self._runtime.recording), headers=saved_as)

    async def _choices(self, request: web.Request) -> web.Response:
        return reply(await asyncio.to_thread(self._new_game_choices))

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

    def _state(self) -> web.Response:
        view = self._runtime.view()
        if self._last[0] != (stamp := self._stamp(view)):
            state = {**_sheet(view), "stamp": stamp, "run": self._run, "camera_phone": self._camera_holder()}
            self._last = stamp, as_json({**state, "revision": view.revision, "view": view}).encode()
        return web.Response(body=self._last[1], content_type="application/json")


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
