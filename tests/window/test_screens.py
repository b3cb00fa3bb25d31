import random

import pytest

from app.storage.store import Store
from scorer import Game, Rules, Turn, read_game
from tests.support import play_casually

AWKWARD = ("=1+1", "[b]", "<i>", "A, B", "1-5", "{x}")


def test_life_at_a_table(start):
    app = start(players=("A", "B"))
    app.taps_on("Menu", "Players and game", "Add a player")
    app.write("a")
    app.tap("OK")
    assert "Two players" in app.text
    app.write("C")
    app.taps_on("OK", "Rename")
    app.write("Å")
    app.tap("OK")
    app.tap("Up", 1)
    app.tap("Give a handicap", 2)
    app.type_number(2000)
    app.tap("Leave the game", 2)
    app.tap("Leave")
    assert (app.game.players, app.game.totals) == (["Å", "C", "B"], [0, 0, 2000])
    assert app.game.state.players[2].retired
    app.taps_on("Come back", "Skip this turn", "Change the target")
    app.type_number(1000)
    assert "2000" in app.text
    app.taps_on("Cancel", "Change the target")
    app.type_number(5000)
    assert (app.game.rules.target, app.game.seat) == (5000, 2)
    app.taps_on("End the game now", "End it")
    assert ("B wins!" in app.text, "Ended early" in app.text) == (True, True)


def test_names_are_entered_and_the_game_started_from_the_keyboard(start):
    app = start()
    for name in ("Kari", "Ola"):
        app.write(name)
        app.press("\r")
    app.press("\r")
    assert (app.game.players, "Now throwing\nKari" in app.text) == (["Kari", "Ola"], True)


def test_who_starts_is_drawn(start):
    app = start(players=("A", "B"))
    for _ in range(30):
        app.tap("Draw who starts")
        if app.game.players == ["B", "A"]:
            break
    assert "B starts." in app.text


def test_house_rules_and_own_combinations_are_remembered_by_name(start):
    app = start()
    app.taps_on("Standard", "Short game", "5000", "15 000")
    app.tap("off", -1)
    app.taps_on("on", "Add a combination")
    app.write("12347")
    app.tap("OK")
    assert "the nearest is '12346'" in app.text
    app.write("12345")
    app.press("\r")
    app.type_number(750)
    app.tap("Remember these rules")
    app.write("Hytta")
    app.tap("OK")
    app = start()
    app.taps_on("Standard", "Hytta", "Done")
    app.write("A")
    app.tap("Start the game")
    assert app.game.rules == Rules(opening=500, target=15_000, piggyback=True, combinations={"12345": 750})


@pytest.mark.parametrize(("name", "warned"), [("李明", True), ("Åse ♥", False), ("Čáhppe Ŋ", False)])
def test_a_name_that_cannot_be_drawn_gets_a_warning_as_it_is_typed(start, name, warned):
    app = start()
    app.write(name)
    assert ("cannot draw two of the characters" in app.text, "cannot draw" in app.text) == (warned, warned)


def test_names_stay_text_on_screen_and_every_export_is_saved(start, home):
    app = start(players=AWKWARD)
    app.type_total(1000)
    assert all(f"\n{name}" in app.text or f"{name} " in app.text for name in AWKWARD)
    app.tap("Menu")
    for kind in ("Picture", "Spreadsheet", "Web page", "Written game"):
        app.taps_on("Export", kind, "OK")
    files = {path.suffix: path for path in (home / "exports").iterdir()}
    assert set(files) == {".png", ".csv", ".html", ".txt"}
    assert read_game(files[".txt"].read_text("utf-8")) == app.game


def test_the_language_switches_at_once_and_is_remembered(start):
    app = start(players=("A",))
    app.taps_on("Menu", "Norsk bokmål", "Slik spiller du")
    assert "Kast alle seks terningene" in app.text
    assert "Angre" in start().text


def test_looking_at_a_past_game_leaves_the_game_in_progress(start, home):
    *_, finished = play_casually(Game.start(["Red", "Blue"]), random.Random(2))
    Store(home).save(finished, None)
    app = start(players=("C",))
    app.type_total(1000)
    app.taps_on("Menu", "Family records")
    app.until(lambda: "1 of 1" in app.text)
    assert "Blue against Red" in app.text
    app.taps_on("Back", "Past games", finished.players[finished.winners[0] - 1], "Look back")
    app.until(lambda: "Chose best" in app.text)
    assert app.text.count("It was better to keep") == 3
    assert start().game.totals == [1000]


def test_an_unfinished_game_is_taken_up_only_when_asked_and_players_are_remembered(start, home):
    Store(home).save(Game.start(["Red", "Blue"]).play(Turn(1500)), None)
    app = start(players=("C",))
    assert "game of Red and Blue is set aside" in app.text
    app.taps_on("OK", "Menu", "Past games", "Red 1500", "Play on")
    assert app.game.players == ["C"]
    app.tap("Switch")
    assert "Now throwing\nBlue" in app.text
    app.taps_on("Menu", "New game", "+ Blue", "Start the game")
    assert app.game.players == ["Blue"]


def test_the_game_in_progress_is_deleted_and_brought_back(start, home):
    app = start(players=("A",))
    app.type_total(1000)
    app.taps_on("Menu", "Past games", "A 1000", "Delete", "Delete")
    assert (app.game, Store(home).listings()) == (None, [])
    app.taps_on("Deleted games", "A 1000", "Bring it back", "A 1000", "Play on")
    assert app.game.totals == [1000]


def test_a_backup_that_is_dropped_on_another_machines_window_is_restored(start, home, monkeypatch):
    from kivy.core.window import Window

    app = start(players=("A",))
    app.type_total(1000)
    app.taps_on("Menu", "Backup", "Make a backup")
    app.until(lambda: "Saved" in app.text)
    monkeypatch.setenv("TITUSEN_HOME", str(home / "another"))
    app = start(players=("B",))
    Window.dispatch("on_drop_file", bytes(next((home / "exports").iterdir())), 0, 0)
    app.settle()
    app.tap("Restore")
    app.until(lambda: "1 game was added" in app.text)
    assert (len(Store(home / "another").listings()), app.game.players) == (2, ["B"])


def test_a_damaged_store_is_announced_once(start, home):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"rubbish" * 300)
    app = start()
    app.until(lambda: "damaged-" in app.text)
    app.tap("OK")
    assert "Start the game" in app.text


def test_a_game_that_the_store_refuses_is_said_so_and_rescued_on_closing(start, home):
    from app.window.dialogs.base import open_dialogs

    (home / "games.sqlite3").mkdir(parents=True)
    app = start(players=("A",))
    while open_dialogs():
        app.tap("OK")
    app.type_total(10_000)
    assert ("A wins!" in app.text, "cannot be saved" in app.text) == (True, True)
    start()
    assert [read_game(path.read_text("utf-8")).totals for path in (home / "exports").iterdir()] == [[10_000]]


def test_full_screen_is_remembered_and_escape_leaves_it(start):
    from kivy.core.window import Window

    start(players=("A",)).hold(chr(292))
    Window.fullscreen = False
    app = start()
    assert Window.fullscreen == "auto"
    app.press("\x1b")
    assert (Window.fullscreen, app.runtime.settings.full_screen) == (False, False)
