"""The server, on loopback."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import cv2
import numpy as np
import polib
import pytest

from app.play import commands as do
from app.text import language
from app.text.language import _, joined
from app.web import page_routes
from app.web.handlers import camera_routes, requests
from app.web.joining import likeliest_first
from app.web.server import MOST_PHONES, PhoneServer
from tests.support import DEMO_THROW, dice_picture, titusen, wait_for
from tests.vision.test_photo import png_header
from tests.web.client import Client, running
from vision import BadSource

JPEG = cv2.imencode(".jpg", dice_picture())[1].tobytes()
NO_PHONE = "No phone is filming, so throws are not read."
OPEN = "players A, B / rules opening = 0"


@pytest.fixture
def camera(table, phone):
    table.tap(do.UseCamera("phone"))
    return table.runtime.frame_loop.source


@pytest.mark.parametrize("key", ["", "key=", "key=wrong", "key=%C3%A5"])
def test_no_route_answers_without_the_key(table, server, camera, key):
    table.open("players Secret")
    stranger, routes = Client(server.addresses[0], key=key), list(server._runner.app.router.routes())
    assert len(routes) > 15
    for route in routes:
        if route.method != "HEAD":
            status, answer = stranger.ask(route.method, route.resource.canonical)
            assert (status, "Secret" in str(answer)) == (403, False)
    assert b"Scan the code again" in stranger.get("/")[1]
    assert camera.latest is None


def test_the_game_has_the_keys_of_replay_and_takes_written_moves(table, phone):
    assert (phone.game["totals"], phone.move("bust")[0]) == ([], 400)
    table.open("players A, B")
    for move in ("throw 1 1 1 2 3 4", "KEEP 1-1-1", "bank", "bust", "bust", "undo", 'join "C, D"', "kast 123446"):
        status, game = phone.move(move)
        assert status == 200
    sheet = {"totals": [1000, 0, 0], "turns": [[1000], [0], []], "seat": 1, "winners": [], "throw": [1, 2, 3, 4, 4, 6]}
    assert game.items() >= sheet.items()
    assert game == phone.game


def test_the_game_says_all_that_replay_says(table, phone, tmp_path):
    written = "players A, B / turn 1000 / bust / turn 300 / new rules dice = 5 / mend A, 1, 0 / throw 1 2 3 4 6"
    table.open(written)
    (tmp_path / "game.txt").write_text(written.replace("/", "\n"))
    replayed = json.loads(titusen("replay", tmp_path / "game.txt", "--json").stdout)
    assert (len(replayed["struck_out"]), len(replayed["rule_changes"])) == (1, 1)
    assert phone.game.items() >= replayed.items()


def test_an_id_is_played_once_also_after_a_restart_and_an_old_revision_never(table, server, phone):
    table.open(OPEN)
    tap = {"id": "first", "revision": phone.game["revision"], "move": "turn 500"}
    assert [phone.post("/move", tap)[0] for _time in range(2)] == [200, 200]
    assert phone.post("/move", tap | {"id": "second"}) == (
        409,
        {"error": "The game has moved on meanwhile; look again."},
    )
    last_revision = phone.game["revision"]
    table.restart()
    again = Client(PhoneServer(table.runtime, ("127.0.0.1", 0)).addresses[0], key=urlsplit(server.addresses[0]).query)
    assert again.post("/move", tap)[0] == 200
    assert again.move("turn 100", revision=last_revision)[0] == 409
    assert again.game["turns"] == [[500], []]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"move": "bank"}, "nothing to bank"),
        ({"move": "dance"}, "not a move"),
        ({"move": "bust\nbust"}, "one move"),
        ({"move": "join \ud800"}, "cannot be shown"),
        ({"move": 7}, "'move'"),
        ({"revision": "7"}, "'revision'"),
        ({"revision": None}, "'revision'"),
        ({"id": ""}, "'id'"),
        ({"id": ["a"]}, "'id'"),
    ],
)
def test_a_bad_move_gets_a_plain_error(table, phone, fields, words):
    table.open(OPEN)
    status, answer = phone.move(**{"move": "bust"} | fields)
    assert (status, words in answer["error"], table.game.moves) == (400, True, ())


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("UseCamera", {"source": "film.mp4"}),
        ("PickDie", {"place": "0"}),
        ("PickDie", {}),
        ("TypeThrow", {"dice": [1, 2, 3, 4, 5, True]}),
        ("NewGame", {"players": ["A", "a"]}),
        ("NewGame", {"players": ["A"], "rules": {"combinations": "11x:100"}}),
        ("ChangeThrow", {"move": 99, "dice": [1]}),
        ("ChangeTotal", {"player": 9, "round": 1, "points": 50}),
        ("Answer", {"question": "1", "choice": 1}),
        ("NewGame", {"players": ["A"], "rules": {"combinations": [5], "tie": []}}),
        ("NewGame", {"players": ["A"], "rules": {"preset": {}}}),
        ("StrikeThrow", {"move": -1}),
        ("AddTurn", {"player": 0, "round": 1, "points": 10**30}),
        ("SetLanguage", {"code": "../x"}),
    ],
)
def test_a_bad_command_gets_a_plain_error(table, phone, command, fields):
    before = table.open(OPEN)
    status, answer = phone.command(command, **fields)
    assert (status, list(answer), table.view) == (400, ["error"], before)


def test_a_body_that_is_too_large_or_no_object_is_refused(table, phone):
    table.open(OPEN)
    assert [phone.post("/move", body)[0] for body in (b"", b"[]", b"{", b"\xff", b"[" * 15_000)] == [400] * 5
    assert "16 kB" in phone.post("/move", headers={"Content-Length": "900000000"})[1]["error"]  # before any is sent
    assert phone.post("/move", iter([b" " * (requests.LARGEST_COMMAND + 1)]))[0] == 413


def test_eight_phones_hear_of_a_change_and_their_racing_taps_play_once(table, server):
    table.open(OPEN)
    phones = [Client(server.addresses[0], name) for name in range(8)]
    known = phones[0].game
    with ThreadPoolExecutor(16) as pool:
        news = [pool.submit(Client(server.addresses[0], n).get, "/game", f"&after={known['stamp']}") for n in range(8)]
        wait_for(lambda: server.phones == 8)
        assert not any(waiting.done() for waiting in news)
        taps = pool.map(lambda each: each.move("turn 500", revision=known["revision"])[0], phones)
        assert sorted(taps) == [200] + [409] * 7
    assert [waiting.result()[1]["turns"] for waiting in news] == [[[500], []]] * 8


def test_a_seventeenth_phone_is_told_why_it_is_refused(server, monkeypatch):
    statuses = [Client(server.addresses[0], name).get("/game")[0] for name in [*range(MOST_PHONES), 0]]
    late = Client(server.addresses[0], "late")
    status, answer = late.get("/game")
    assert (set(statuses), status, "16 phones" in answer["error"], late.get("/")[0]) == ({200}, 503, True, 200)
    monkeypatch.setattr("app.web.server.GONE_AFTER_S", 0)
    assert late.get("/game")[0] == 200


def test_the_key_and_certificate_are_kept_until_a_new_code_is_made(table, server, phone, home):
    port, certificate, addresses = (
        urlsplit(server.addresses[0]).port,
        (home / "phone.pem").read_bytes(),
        server.addresses,
    )
    assert os.name == "nt" or (home / "phone-key.json").stat().st_mode & 0o077 == 0
    with pytest.raises(BadSource, match="cannot be served"):
        PhoneServer(table.runtime, ("127.0.0.1", port))
    table.restart()
    with pytest.raises(ConnectionError):
        phone.get("/game")
    again, old = PhoneServer(table.runtime, ("127.0.0.1", port)), Client(addresses[0], "old")
    assert (again.addresses, (home / "phone.pem").read_bytes()) == (addresses, certificate)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(Client(addresses[0], "waits").get, "/game", f"&after={old.game['stamp']}")
        wait_for(lambda: again.phones == 2)
        code = Client(addresses[0]).post("/code")[1]
        assert waiting.result()[0] == old.get("/game")[0] == 403
    assert [code["codes"][0]["address"]] == again.addresses != addresses
    assert json.loads((home / "phone-key.json").read_text()) == {"format": 1, "key": code["key"]}


@pytest.mark.parametrize("text", ["", "[]", '{"key": ""}', '{"key": 7}', '{"key": "a&b"}'])
def test_a_damaged_key_is_replaced_and_opens_nothing(table, home, text):
    home.mkdir(exist_ok=True)
    (home / "phone-key.json").write_text(text)
    address = PhoneServer(table.runtime, ("127.0.0.1", 0)).addresses[0]
    assert (Client(address).get("/game")[0], Client(address, key="key=").get("/game")[0]) == (200, 403)


def test_a_real_network_comes_before_a_virtual_one():
    adapters = [
        ("lo", "127.0.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "172.16.4.9"),
    ]
    assert likeliest_first(adapters) == ["172.16.4.9", "192.168.56.1", "172.17.0.1"]


def test_bad_frames_are_refused_and_a_good_one_still_arrives(phone, camera):
    assert phone.post("/frame", headers={"Content-Length": "900000000"})[0] == 413
    assert phone.post("/frame", iter([b"x" * (requests.LARGEST_FRAME + 1)]))[0] == 413
    assert [phone.post("/frame", body)[0] for body in (b"", b"text", JPEG[:2000], png_header(9000, 9000))] == [400] * 4
    phone.connection.request("POST", f"/frame?{phone.query}", JPEG[:500], {"Content-Length": len(JPEG)})
    phone.connection.close()
    assert camera.latest is None
    status, answer = phone.post("/frame", JPEG)
    assert (status, answer.keys() >= {"title", "line", "dice", "frozen"}) == (200, True)
    assert camera.latest.image.shape == dice_picture().shape


def test_too_many_frames_are_refused(phone, camera, monkeypatch):
    monkeypatch.setattr(camera_routes, "RATE_WINDOW_S", 600)
    assert [phone.post("/frame", b"")[0] for _time in range(camera_routes.MOST_FRAMES + 1)][-2:] == [400, 429]


def test_a_second_phone_takes_the_camera_with_a_tap_or_after_a_silence(table, server, phone, camera, monkeypatch):
    second = Client(server.addresses[0], "two")
    assert [each.post("/status")[0] for each in (phone, second)] == [200, 409]
    second.post("/camera")
    assert [each.post("/frame", JPEG)[0] for each in (second, phone)] == [200, 409]
    monkeypatch.setattr(camera_routes, "SILENCE_S", 0)
    assert (phone.post("/status")[0], second.game["camera_phone"]) == (200, "one")
    assert "taken over" in wait_for(lambda: table.runtime.view().notices)[0]


def test_a_phone_can_film_a_game_by_hand_and_hand_it_back(table, phone):
    assert phone.post("/frame", JPEG)[0] == 409
    assert (phone.post("/camera")[0], phone.post("/frame", JPEG)[0]) == (200, 200)
    phone.ask("DELETE", "/camera")
    assert table.runtime.view().camera.state == "off"


def test_a_photo_counts_once_and_only_when_it_is_used(table, phone):
    table.open(OPEN)
    seen = [phone.post("/photo", JPEG)[1] for _time in range(2)][-1]
    assert (seen["dice"], seen["uses"], table.game.moves) == (DEMO_THROW, ["A threw 1-2-4-4-4-6"], ())
    use = {"photo": seen["photo"], "dice": seen["dice"], "use": 0, "revision": seen["revision"]}
    assert [phone.post("/photo/use", use)[0] for _time in range(2)] == [200, 200]
    [throw] = table.runtime.turn(0, 1).throws
    assert (len(table.game.moves), phone.get("/picture", f"&name={throw.picture}")[1][:2]) == (1, b"\xff\xd8")
    assert phone.post("/photo", JPEG)[1]["warning"] == "This photo has been used already."


def test_a_photo_may_show_the_kept_dice_too(table, phone):
    table.open(f"{OPEN} / throw 1 2 3 3 4 6 / keep 1")
    seen = phone.post("/photo", JPEG)[1]
    assert seen["uses"] == ["A threw 2-4-4-4-6", "A stopped with 100, and B threw 1-2-4-4-4-6"]
    phone.post("/photo/use", {"photo": seen["photo"], "dice": seen["dice"], "use": 0, "revision": seen["revision"]})
    assert phone.game["throw"] == [2, 4, 4, 4, 6]
    assert phone.post("/photo/uses", {"dice": [1, 4, 4, 4, 5, 5]})[1]["uses"][0] == "A kept 4-4-4 and threw 5-5"
    assert "do not fit" in phone.post("/photo/uses", {"dice": [3]})[1]["problem"]


def test_a_second_photo_of_a_throw_can_replace_its_reading(table, phone):
    table.open(f"{OPEN} / throw 1 2 3 4 4 6")
    seen = phone.post("/photo", JPEG)[1]
    assert (seen["uses"][-1], seen["scoring"]) == ("The last throw was 1-2-4-4-4-6, not 1-2-3-4-4-6", [1, 4])
    use = {"photo": seen["photo"], "dice": seen["dice"], "use": len(seen["uses"]) - 1, "revision": seen["revision"]}
    phone.post("/photo/use", use)
    assert [move.dice for move in table.game.moves] == [tuple(DEMO_THROW)]
    assert phone.post("/photo", JPEG)[1]["uses"][0] == "It is the throw that is already written"


def test_each_phone_has_its_own_language_for_all_that_it_is_told(table, phone):
    table.open("players A, B / throw 1 2 3 3 4 6")
    table.runtime.notify(joined([_("That game is no longer there."), _("Hot dice!")]))
    table.tap(do.PickKeep((1,)), do.TypeThrow((5, 2, 3, 4, 4)), do.KeepDice(), do.Undo())
    view = phone.get("/game", "&language=da,nn-NO,en")[1]["view"]
    assert (view["language"], view["game"]["headline"], phone.game["view"]["language"]) == ("nb", "A sin tur", "en")
    assert view["events"][-1]["banner"] == "Angret: at A beholdt en femmer."
    assert view["notices"][0].endswith(". Kastet seg gjennom!")
    refused = {"id": 1, "revision": view["revision"], "move": "keep 2"}
    assert "må gi poeng" in phone.post("/move", refused, more="&language=nb")[1]["error"]
    assert "bilde" in phone.post("/photo", b"%PDF-1.4", more="&language=nb")[1]["error"].partition(". ")[2]
    assert phone.command("DismissNotice", text=view["notices"][0])[1]["view"]["notices"] == []


def test_every_screen_is_told_at_once_when_the_phone_stops_filming(table, phone, camera):
    phone.post("/frame", JPEG)
    wait_for(lambda: table.runtime.view().camera.state == "working")
    phone.ask("DELETE", "/camera")
    assert (phone.game["view"]["camera"]["missing"], phone.get("/aim")[1]["text"]) == (NO_PHONE, NO_PHONE)


def test_an_upload_that_stalls_is_given_up(phone, monkeypatch):
    monkeypatch.setattr("app.web.server.LONGEST_STALL_S", 0.05)
    status, answer = phone.post("/photo", JPEG[:100], headers={"Content-Length": str(len(JPEG))})
    assert (status, answer) == (408, {"error": "The sending stopped halfway. Try again."})


def test_a_photo_of_nothing_and_a_file_that_is_no_photo_say_so(table, phone):
    table.open(OPEN)
    empty = cv2.imencode(".jpg", np.full((480, 640, 3), 120, np.uint8))[1].tobytes()
    assert "I see no dice" in phone.post("/photo", empty)[1]["error"]
    assert "This is not a picture" in phone.post("/photo", b"%PDF-1.4")[1]["error"]


def test_the_pages_catalogue_has_every_text_and_no_others():
    entries = polib.pofile(str(language.CATALOGUES / "nb" / "page.po"))
    assert sorted(entry.msgid for entry in entries) == page_routes.texts()
    for entry in entries:
        assert entry.msgstr
        assert set(re.findall(r"{\w+}", entry.msgid)) == set(re.findall(r"{\w+}", entry.msgstr))


def test_under_watch_a_photo_is_a_throw_at_once_in_the_released_form_and_otherwise_when_used():
    with running("watch", "phone", "--json") as process:
        phone = Client(process.address)
        assert phone.post("/frame", JPEG, more="&photo=1")[0] == 200
        assert json.loads(process.stdout.readline())["values"] == DEMO_THROW
        seen = phone.post("/photo", JPEG)[1]
        for _time in range(2):
            phone.post("/photo/use", {"photo": seen["photo"], "dice": seen["dice"], "use": 0, "revision": 0})
            wait_for(lambda: phone.post("/status")[1]["line"])
        assert json.loads(process.stdout.readline())["values"] == DEMO_THROW
        process.terminate()
        assert process.stdout.read() == ""
