"""The forms, as a phone asks for them: over the routes, with the trail as JSON."""

import copy
import json
import re

import pytest

from app.forms.context import KINDS
from app.play import commands as do
from app.storage.store import Store
from app.storage.transfer import backups
from app.web.handlers.requests import Request
from app.web.handlers.table import TableRoutes, answer
from scorer import Game, Turn
from tests.following.table import die
from tests.play.conftest import no_win_table_is_built, table  # noqa: F401

GAME = "players A, B / throw 1 1 1 2 3 4 / keep 1 1 1 / throw 5 2 3 / keep 5 / bank / turn 1000"
TYPED = ["", "1", "15000", "12345", "-Ø<b>"]


class Tapper:
    def __init__(self, table):  # noqa: F811
        self.table, self.taps, self.shown = table, 0, {"trail": {"forms": [], "game": ""}, "form": None}
        self.connect()

    def connect(self):
        self.routes = {route.path: route for route in TableRoutes(self.table.runtime, True, lambda: None).routes}

    def post(self, path, body, **query):
        reply = answer(
            self.routes[path], Request(query, body if isinstance(body, bytes) else json.dumps(body).encode())
        )
        return reply.status, json.loads(reply.body)

    def fields(self, **fields):
        self.taps += 1
        usual = {"id": self.taps, "revision": self.table.runtime.view().revision, "abilities": {}, "typed": ""}
        return usual | {"trail": self.shown["trail"]} | fields

    def send(self, **fields):
        status, answered = self.post("/form/tap", self.fields(**fields))
        assert status == 200, answered
        self.shown = answered["shown"]
        if self.shown["pending"]:
            self.shown = self.post("/form", self.fields(wait=True))[1]

    def open(self, name, /, **args):
        self.send(open={"name": name, "args": args})

    def tap(self, label, typed=""):
        [number] = [part["tap"] for part in parts_of(self.shown["form"]) if part.get("label") == label]
        self.send(stamp=self.shown["stamp"], tap=number, typed=typed)


def parts_of(holder):
    for part in (*holder.get("parts", ()), *holder.get("foot", ())):
        yield part
        yield from parts_of(part)


@pytest.fixture
def tapper(table):  # noqa: F811
    table.open(GAME)
    return Tapper(table)


def test_every_form_can_be_reached_and_every_kind_of_tap_on_it_is_answered(tapper, monkeypatch):
    monkeypatch.setattr("app.views.rules.score_table.average_turn", lambda rules: 0)
    table, store = tapper.table, tapper.table.runtime.settings.store  # noqa: F811

    def set_up(written):
        table.runtime.settings.change("house_rules", {"Hytta": {"opening": 50}})
        table.tap(do.SetAdvising(True))
        for listing in (*store.listings(), *store.deleted()):
            store.erase(listing.id)
        store.delete(table.open(GAME).id)
        table.open(f"{GAME} / turn 50")
        table.open(written)
        if not table.game.moves:
            dice = table.camera()
            dice.throw(1, 1, 1, 3, 4, die(5, 6))
            dice.wait(13)
            dice.throw(2, 3, 4, 5, 6, 6)

    def follow(written, name, args, *taps):
        set_up(written)
        tapper.shown["trail"]["forms"] = []
        tapper.open(name, **({"id": table.view.questions[0].id} if name == "question" else args))
        for tap, typed in taps:
            tapper.send(stamp=tapper.shown["stamp"], tap=tap, typed=typed)
        return tapper.shown

    def world():
        return table.runtime.view().serial, store.listings(), store.deleted(), store.settings()

    playing, unsure = f"{GAME} / join C / throw 1 2 3 3 4 6", "players A, B / rules opening = 0"
    ways = [(playing, name, {}) for name in ("menu", "total", "throw", "advice")]
    ways += [(playing, "turn", {"player": 0, "round": 1}), (playing, "fix_die", {"place": 0})]
    ways += [(playing, "player", {"who": 2}), (playing, "forget", {"name": "Hytta"})]
    ways += [(f"{GAME} / turn 9000 / bust", "rematch", {}), (unsure, "question", {})]
    ways += [(unsure, "turn", {"player": 0, "round": 1})]
    ways += [(playing, "house_rules", {"rules": {"opening": 0}, "base": {}})]
    reached = {name for _written, name, _args in ways}
    for way in ways:
        shown, as_it_was = follow(*way), world()
        asks = shown["form"]["enter"] is not None
        kinds = {kind_of(part): (tap, "") for part in parts_of(shown["form"]) for tap in taps_of(part)}
        for tap, typed in [*kinds.values(), *((shown["form"]["enter"], typed) for typed in TYPED if asks)]:
            if world() != as_it_was:
                shown, as_it_was = follow(*way), world()
            tapper.shown = shown
            tapper.send(stamp=shown["stamp"], tap=tap, typed=typed)
            assert "changed meanwhile" not in tapper.shown["problem"], way
            if (forms := tapper.shown["trail"]["forms"]) and forms[-1]["name"] not in reached:
                reached.add(forms[-1]["name"])
                ways.append((*way, (tap, typed)))
            tapper.shown = copy.deepcopy(shown)
    for_phones = {name for name, kind in KINDS.items() if kind.build.__module__.startswith("app.forms.")}
    assert for_phones - reached == {"message"}


def taps_of(part):
    return [tap for tap in part.get("taps", [part.get("tap")]) if tap is not None]


def kind_of(part):
    """Buttons that differ only in a figure or a value do the same."""
    return part["kind"], re.sub(r"[\d\s]+|: .*", "", part.get("label", ""))


def test_a_new_game_form_that_was_open_over_a_restart_still_starts_its_game(tapper):
    tapper.open("new_game")
    tapper.tap("Add", "C")
    tapper.table.restart()
    tapper.connect()
    tapper.tap("Start the game", "D")
    tapper.tap("Start the new game")
    assert tapper.table.game.players == list("ABCD")


def test_a_tap_on_a_form_that_has_changed_does_nothing(tapper):
    tapper.open("player", who=1)
    tapper.table.tap(do.TakeSeat(1, 1), do.JoinGame("C", 1))
    before = tapper.table.game
    tapper.tap("Before A")
    assert (tapper.table.game, tapper.shown["problem"]) == (before, "That has changed meanwhile. Look again.")


def test_a_tap_that_is_sent_again_is_done_once_and_answered_the_same(tapper):
    fields = tapper.fields(typed="350")
    first, second = (tapper.post("/form/tap", fields) for _ in range(2))
    assert (first, tapper.table.game.turns) == (second, [[1050, 350], [1000]])


@pytest.mark.parametrize(
    "address",
    [
        {"name": "restoring", "args": {"path": "games.zip"}},
        {"name": "stream", "args": {}},
        {"name": "no such form", "args": {}},
        {"name": "turn", "args": {"player": "0", "round": 1}},
        {"name": "effect", "args": {"mend": {"command": "BustTurn"}}},
    ],
)
def test_a_phone_cannot_open_the_windows_own_forms_or_one_that_is_malformed(tapper, address):
    import tests.window.driver  # noqa: F401, which registers the window's

    status, answered = tapper.post("/form/tap", tapper.fields(open=address))
    assert (status, "no usable" in answered["error"]) == (400, True)


def test_a_backup_from_a_phone_brings_games_and_rules_but_no_camera(tapper, tmp_path):
    other = Store(tmp_path / "other")
    other.save(Game.start(["Far"]).play(Turn(1500)), None)
    for key, value in {"camera": "film.mp4", "house_rules": {"Hytta": {"opening": 0}}}.items():
        other.set(key, value)
    assert "1 game was added" in tapper.post("/restore", backups.as_zip(other), name="../a.zip")[1]["args"]["text"]
    settings = tapper.table.runtime.settings
    assert (list(settings.named_rules()), settings.camera) == (["Hytta"], "0")
    told = tapper.post("/restore", b"players A\nmilk", name="notes.txt", language="nb")[1]["args"]["text"]
    assert "notes.txt: Linje 2" in told
