import csv
import time

import pytest

from app import main
from app.storage.store import Store
from scorer import Game, Rename, Turn
from tests.storage.support import EVENTFUL, GAME, raw_sql, saved_games, sql, take, write_format_1
from tests.support import json_lines


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.fixture
def store(home):
    store = Store(home)
    for game in (Game.start(["../Kari", "Ola"]).play(Turn(1000), Turn(10_000)), GAME, GAME, EVENTFUL):
        store.save(game, None)
    return store


def test_an_empty_home(run):
    assert (run("games"), run("games", "--json")) == ((0, "No games are saved.\n", ""), (0, "", ""))


def test_the_list_for_people(run, store):
    lines = run("games")[1].splitlines()
    assert lines[0].endswith("<b>Åse</b> 1500, =Ola 3650 (won), Per 100; ended early")
    assert lines[1].endswith("Å, B 500, =1+1 0; unfinished")
    assert "../Kari 0 - 1 Ola, of 1" in lines


def test_export_then_import_twice_gives_the_same_games_once(run, store, tmp_path, monkeypatch):
    before = json_lines(run("games", "--json")[1])
    assert [game["finished"] for game in before] == [True, False, False, True]
    for _ in range(2):
        assert run("games", "--export", tmp_path / "out")[0] == 0
    files = sorted((tmp_path / "out").iterdir())
    assert len(files) == 4
    for file in files:
        (game,) = (game for game in before if game["id"] in file.read_text("utf-8"))
        assert json_lines(run("replay", file, "--json")[1])[0].items() <= game.items()
    monkeypatch.setenv("TITUSEN_HOME", str(tmp_path / "empty"))
    assert run("games", "--import", *files) == (0, "4 games were added.\n", "")
    assert json_lines(run("games", "--import", *files, "--json")[1]) == before


def test_a_new_export_replaces_an_earlier_one_unless_it_was_edited(run, home, tmp_path):
    store, out = Store(home), tmp_path / "out"
    slot = store.save(GAME, None)
    run("games", "--export", out)
    store.save(GAME.play(Turn(300)), slot)
    run("games", "--export", out)
    (file,) = out.iterdir()
    assert file.read_bytes().endswith(b"turn 300\n")
    file.write_bytes(edited := file.read_bytes() + b"# at the cabin\n")
    run("games", "--export", out)
    assert (file.read_bytes(), len(list(out.iterdir()))) == (edited, 2)


def test_a_bad_file_is_named_and_the_others_are_taken(run, home, tmp_path):
    (bad := tmp_path / "bad.txt").write_text("players A\nturn 75")
    (good := tmp_path / "good.txt").write_text("players A\nturn 1000")
    status, out, err = run("games", "--import", bad, tmp_path / "none.txt", good, "--json")
    assert (status, [game["totals"] for game in json_lines(out)]) == (2, [[1000]])
    assert f"{bad}: Line 2" in err
    assert "none.txt: There is no such file" in err


def test_a_backup_restores_into_an_empty_home(run, store, home, tmp_path, monkeypatch):
    assert run("games", "--backup", backup := tmp_path / "all.zip")[0] == 0
    assert "already there" in run("games", "--backup", backup)[2]
    monkeypatch.setenv("TITUSEN_HOME", str(tmp_path / "empty"))
    assert run("games", "--import", backup)[0] == 0
    assert saved_games(tmp_path / "empty") == saved_games(home)


def test_a_name_that_the_first_release_stored_with_a_line_break_travels(run, home, tmp_path, monkeypatch):
    write_format_1(home, [GAME])
    written = 'format 1\nplayers A\njoin "Kari\r\n"\nturn 1000\n'
    raw_sql(Store(home).path, "UPDATE games SET written = ?, records = ''", written)
    before = run("games", "--json", "--export", tmp_path / "out", "--backup", tmp_path / "all.zip")
    assert json_lines(before[1])[0]["players"] == ["A", "Kari"]
    for folder in (home, tmp_path / "empty"):
        monkeypatch.setenv("TITUSEN_HOME", str(folder))
        assert run("games", "--json", "--import", tmp_path / "all.zip", tmp_path / "out") == before


def test_a_game_keeps_the_date_of_its_first_turn(run, home, tmp_path, monkeypatch):
    store, game, slot = Store(home), Game.start("AB"), None
    for day, moves in enumerate([[], [Turn(1000)], [Turn(10_000)], [Rename("A", "Åse")]]):
        monkeypatch.setattr(time, "time", lambda day=day: 1_700_049_600 + day * 86_400)
        slot = store.save(game := game.play(*moves), slot)
    run("games", "--backup", tmp_path / "all.zip", "--export", tmp_path / "out")
    for source in ("all.zip", "out"):
        monkeypatch.setenv("TITUSEN_HOME", str(tmp_path / f"from-{source}"))
        (listed,) = json_lines(run("games", "--import", tmp_path / source, "--json")[1])
        assert (listed["played"][:10], listed["changed"][:10]) == ("2023-11-16", "2023-11-18")


def test_all_games_as_one_spreadsheet(run, store, tmp_path):
    file = tmp_path / "all.csv"
    assert run("games", "--spreadsheet", file)[0] == 0
    heading, *rows = csv.reader(file.read_text("utf-8-sig").splitlines(), delimiter=";")
    assert [row[0] for row in rows] == list("112233444")
    assert ";".join(heading[2:]) == "Status;Seat;Player;Total;Won;Turns;Average turn;Best turn;Busts;Handicap"
    assert ";".join(rows[7][2:]) == "Ended early;2;'=Ola;3650;1;2;825;1600;0;2000"
    assert "already there" in run("games", "--spreadsheet", file)[2]
    assert "name it" in run("games", "--spreadsheet", tmp_path / "all.xlsx")[2]


@pytest.mark.parametrize("seconds", [86_400, 5e9])
def test_a_backup_is_made_whatever_the_clock_says(run, store, home, tmp_path, monkeypatch, seconds):
    monkeypatch.setattr(time, "localtime", lambda at=None: time.gmtime(seconds))
    assert run("games", "--backup", tmp_path / "all.zip")[0] == 0
    assert len(take(tmp_path / "empty", tmp_path / "all.zip").added) == 4


def test_an_export_into_a_file_is_refused(run, store):
    status, _, err = run("games", "--export", store.path)
    assert (status, "not a folder" in err) == (2, True)


def test_damage_is_reported_beside_the_list(run, store):
    store.path.write_bytes(bytes(4096) + store.path.read_bytes()[4096:])
    status, out, err = run("games", "--json")
    assert (status, len(json_lines(out)), "Nothing was lost" in err) == (0, 4, True)


def test_an_unreadable_game_is_named_and_the_rest_exported(run, store, home, tmp_path):
    sql(home, "UPDATE games SET written = 'fly' WHERE id = ?", game_id := store.listings()[0].id)
    status, out, err = run("games", "--export", tmp_path / "out")
    assert (status, out.startswith("Wrote 3 games"), game_id in err) == (2, True, True)
