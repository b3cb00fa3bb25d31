import pytest

from app.storage.store import Store
from scorer import Game, Turn, read_game

AWKWARD = ("=1+1", "[b]", "<i>", "A, B", "1-5", "{x}")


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
        if app.game.seat == 2:
            break
    assert "B starts." in app.text


@pytest.mark.parametrize(("name", "warned"), [("李明", True), ("Åse ♥", False), ("Čáhppe Ŋ", False)])
def test_a_name_that_cannot_be_drawn_gets_a_warning_as_it_is_typed(start, name, warned):
    app = start()
    app.write(name)
    assert ("cannot draw two of the characters" in app.text, "cannot draw" in app.text) == (warned, warned)


def test_names_stay_text_on_screen_and_every_export_is_saved(start, home):
    app = start(players=AWKWARD)
    app.type_total(1000)
    assert all(f"\n{name}" in app.text or f"{name} " in app.text for name in AWKWARD)
    app.taps_on("Menu", "Print or share")
    for kind in ("Picture", "Spreadsheet", "Web page", "Written game"):
        app.taps_on(kind, "OK")
    files = {path.suffix: path for path in (home / "exports").iterdir()}
    assert set(files) == {".png", ".csv", ".html", ".txt"}
    assert read_game(files[".txt"].read_text("utf-8")) == app.game


@pytest.mark.parametrize(("label", "prints"), [("Open", False), ("Print", True)])
def test_the_sheet_is_opened_and_printed_in_the_browser(start, home, monkeypatch, label, prints):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    app = start(players=("A",))
    app.taps_on("Menu", "Print or share", label)
    [path] = (home / "exports").iterdir()
    assert (opened, "print()" in path.read_text("utf-8")) == ([path.as_uri()], prints)


def test_the_language_is_remembered(start):
    start(players=("A",)).taps_on("Menu", "Norsk bokmål")
    assert "Angre" in start().text


def test_a_start_that_sets_a_game_aside_says_so_and_its_players_are_offered(start, home):
    Store(home).save(Game.start(["Red", "Blue"]).play(Turn(1500)), None)
    app = start(players=("C",))
    assert "game of Red and Blue is set aside" in app.text
    app.taps_on("OK", "Menu", "New game", "+ Blue", "Start the game")
    assert (app.game.players, app.runtime.view().notices) == (["C", "Blue"], ())


def test_the_game_in_progress_is_deleted_and_brought_back(start, home):
    app = start(players=("A",))
    app.type_total(1000)
    app.taps_on("Menu", "Past games", "A 1000", "Delete", "Delete it")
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
    from app.window.forms.frames import open_dialogs

    (home / "games.sqlite3").mkdir(parents=True)
    app = start(players=("A",))
    while open_dialogs():
        app.tap("OK")
    app.type_total(10_000)
    app.tap("Yes, 10 000")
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
