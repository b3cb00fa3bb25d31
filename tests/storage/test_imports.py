import json
import shutil
import zipfile

import pytest

from app.storage.settings import Settings
from app.storage.store import Store, StoreError
from app.storage.transfer import backups, exports, spreadsheet
from app.text import language
from scorer import Game, Rules, Turn, read_game
from tests.storage.support import EVENTFUL, GAME, saved_games, sql, take, texts

FURTHER, ASTRAY = GAME.play(Turn(300)), GAME.play(Turn(400))


@pytest.fixture
def there(tmp_path):
    """The store on another laptop."""
    return Store(tmp_path / "there")


def exported(store, slot):
    return exports.save(exports.as_saved_text(store, slot.id), ".txt", store.path.parent)


def typed(folder, text):
    return exports.save(text.encode(), ".txt", folder)


def test_a_game_played_further_replaces_the_one_here(home, there):
    slot = there.save(GAME, None)
    early, late = exported(there, slot), exported(there, there.save(FURTHER, slot))
    assert take(home, early).added == take(home, late).updated == [slot.id]
    assert take(home, early, late).known == [slot.id] * 2
    assert saved_games(home) == [FURTHER]
    assert Store(home).listings()[0].changed == pytest.approx(there.listings()[0].changed, abs=1e-6)


def test_games_that_went_different_ways_are_both_kept_once(home, there):
    here, slot = Store(home), there.save(GAME, None)
    take(home, exported(there, slot))
    here.save(FURTHER, here.load(slot.id)[1])
    slot = there.save(ASTRAY, slot)
    (version,) = take(home, exported(there, slot)).both_kept
    assert take(home, exported(there, slot)).known == [version]
    assert take(home, exported(there, there.save(ASTRAY.play(Turn(0)), slot))).updated == [version]
    take(there.path.parent, backups.back_up(here))
    take(home, backups.back_up(there))
    for folder in (home, there.path.parent):
        assert sorted(saved_games(folder), key=lambda game: len(game.moves)) == [FURTHER, ASTRAY.play(Turn(0))]


def test_two_games_that_went_alike_stay_two(home, there):
    assert len(take(home, *(exported(there, there.save(GAME, None)) for _ in range(2))).added) == 2


def test_a_file_with_no_id_is_matched_by_its_content(home, tmp_path):
    (game_id,) = take(home, short := typed(tmp_path, "players A, B\nturn 1000")).added
    assert take(home, typed(tmp_path, "# again\r\nPLAYERS A,B\r\nTurn 1 000\r\n")).known == [game_id]
    assert take(home, typed(tmp_path, "players A, B\nturn 1000\nbust")).updated == [game_id]
    assert take(home, short).known == [game_id]
    for other in ("players A, B\nturn 10000", "players A, B\nrules short\nturn 1000", "players A, B"):
        assert take(home, typed(tmp_path, other)).added


def test_an_export_of_the_first_release_is_the_game_that_it_came_from(home):
    slot = Store(home).save(GAME, None)
    assert take(home, exports.save(exports.as_text(GAME), ".txt")).known == [slot.id]


def test_no_import_displaces_the_game_in_progress(home, there, tmp_path):
    here, playing = Store(home), read_game("players A, B\nbust")
    slot = here.save(playing, None)
    later = there.save(GAME, None)
    sql(there.path.parent, "UPDATE games SET changed = changed + 3600")
    assert len(take(home, exported(there, later), typed(tmp_path, "players A, B\nbust\nturn 1000")).added) == 2
    assert here.last_played() == (playing, slot)
    assert (here.save(playing.play(Turn(0)), slot).id, here.notices) == (slot.id, [])
    assert (here.last_played()[1].id, here.listings()[0].id) == (slot.id, later.id)


def test_an_unfinished_game_is_resumed_where_none_was_in_progress(home, there):
    Store(home).save(Game.start("A").play(Turn(10_000)), None)
    take(home, exported(there, there.save(GAME, None)))
    assert Store(home).last_played()[0] == GAME


def test_importing_a_deleted_game_brings_it_back(home):
    store = Store(home)
    file = exported(store, slot := store.save(GAME, None))
    store.delete(slot.id)
    assert (take(home, file).added, saved_games(home), store.deleted()) == ([slot.id], [GAME], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_export_is_known_after_an_editor_has_saved_it(home, there, encoding):
    file = exported(there, slot := there.save(GAME, None))
    file.write_text(file.read_text("utf-8") + "turn 300", encoding, newline="\r\n")
    assert (take(home, file).added, saved_games(home)) == ([slot.id], [FURTHER])


@pytest.fixture
def backup(there, tmp_path):
    there.save(GAME, None)
    there.save(ASTRAY, None)
    there.delete(there.save(FURTHER, None).id)
    there.set("house_rules", {"Hytta": {"opening": 350}, "Jul": {"target": 5000}})
    there.set("advice", {"kari": "off", "ola": "off"})
    there.set("language", "nb")
    there.set("sound", False)
    return backups.back_up(there, tmp_path)


def test_a_backup_is_merged_with_what_is_there(home, there, backup):
    here = Store(home)
    own = here.save(Game.start("AB"), None)
    here.set("house_rules", {"Hytta": {"opening": 500}})
    here.set("advice", {"kari": "on_request"})
    here.set("language", "en")
    assert take(home, backup).text == "2 games were added."
    assert take(home, backup).text == "0 games were added. 2 were already here."
    assert texts(home).keys() == {own.id, *texts(there.path.parent)}
    settings = Settings.load(here)
    assert settings.named_rules() == {
        "Hytta": Rules(opening=500),
        "Hytta (2)": Rules(opening=350),
        "Jul": Rules(target=5000),
    }
    assert (settings.advice, settings.language, settings.sound) == ({"kari": "on_request", "ola": "off"}, "en", False)


@pytest.mark.parametrize("zipped_again", [False, True])
def test_a_backup_that_a_mac_has_unpacked_is_restored(home, there, backup, tmp_path, zipped_again):
    shutil.unpack_archive(backup, path := tmp_path / "unpacked")
    (path / "games" / "._a.txt").write_bytes(b"\0\5\x16\7")
    if zipped_again:
        path = tmp_path / shutil.make_archive(str(tmp_path / "again"), "zip", tmp_path, "unpacked")
    assert take(home, path).problems == []
    assert (texts(home), Store(home).settings()) == (texts(there.path.parent), there.settings())


def test_a_folder_is_searched_to_the_bottom_for_games_and_backups(home, backup, tmp_path):
    (inner := tmp_path / "stick" / "2024" / "hytta").mkdir(parents=True)
    typed(inner, "players A\nturn 1000")
    typed(inner / ".Trash", "players B\nturn 1000")
    shutil.copy(backup, tmp_path / "stick")
    result = take(home, tmp_path / "stick")
    assert (len(result.added), result.problems) == (3, [])


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_a_spreadsheet_in_a_folder_that_cannot_be_imported_is_named_with_the_cause(home, backup, tmp_path, code):
    (folder := tmp_path / "stick").mkdir()
    shutil.copy(backup, folder / "a.XLSX")
    with language.speaking(code):
        (folder / "b.csv").write_bytes(spreadsheet.all_games([]).replace(b";", b","))
    assert [problem.removeprefix(str(folder))[1:] for problem in take(home, folder).problems] == [
        "a.XLSX: Save the spreadsheet as CSV, and import that.",
        "b.csv: The table of all games has totals, but no turns. Import a backup instead.",
    ]


def test_what_must_be_unpacked_or_saved_anew_is_named(home, backup, tmp_path):
    with zipfile.ZipFile(outer := tmp_path / "outer.zip", "w") as archive:
        archive.write(backup, "inner.zip")
        archive.writestr("game.txt", "players A")
    with zipfile.ZipFile(rare := tmp_path / "rare.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("game.txt", "players B")
    result = take(home, outer, rare, shutil.copy(backup, tmp_path / "sheet.xlsx"))
    causes = ["inner.zip: A zip file inside another", "packed in a rare way", "as CSV"]
    assert (len(result.added), [cause in text for cause, text in zip(causes, result.problems, strict=True)]) == (
        1,
        [True] * 3,
    )


@pytest.mark.parametrize("code", language.LANGUAGES)
@pytest.mark.parametrize(
    "game",
    [
        EVENTFUL,
        GAME,
        read_game("players A, 007, C\nrules finish = first\nstart 007\nskip\nturn -500\nturn 10000"),
        read_game("players Dato, Ka Sum, Total, '1, 'Note\nstart Total\nturn 1000\nturn 1100\nbust\nturn 1300"),
        read_game("players A, B\nskip\nskip\nbust\nskip\nskip\nturn 1000"),
        read_game("players A, 2\nturn 1000\nnew rules opening = 0\nturn 50\nturn 50\nturn 50\nnew rules zilch"),
        read_game("players A, B, C\nretire C\nturn 9000\nturn 1000\nretire A\nend"),
        read_game("players A, B\nrules combinations = 66666:win\nturn 1000\nthrow 122346\nkeep 1\nthrow 66666"),
    ],
)
def test_an_exported_sheet_imports_as_typed_turns_unless_its_game_is_here(home, there, game, code):
    language.use(code)
    sheet = exports.save(exports.as_csv(game), ".csv")
    assert take(home, sheet).problems == []
    (imported,) = saved_games(home)
    assert (imported.players, imported.totals, imported.winners) == (game.players, game.totals, game.winners)
    assert exports.as_csv(imported) == exports.as_csv(game)
    slot = there.save(game, None)
    assert take(there.path.parent, sheet).known == [slot.id]


def test_a_damaged_game_in_a_backup_is_named_and_the_rest_taken(home, backup):
    with zipfile.ZipFile(backup) as archive:
        last = archive.infolist()[-1]
    data, at = backup.read_bytes(), last.header_offset + 100
    backup.write_bytes(data[:at] + bytes(8) + data[at + 8 :])
    result = take(home, backup)
    assert (len(result.added), result.problems) == (1, [f"{backup}, {last.filename}: This part is damaged."])


def test_a_backup_that_cannot_be_used_says_why_and_changes_nothing(home, backup, tmp_path, monkeypatch):
    (cut := tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:300])
    with zipfile.ZipFile(newer := tmp_path / "newer.zip", "w") as archive:
        archive.writestr("games/a.txt", "players A")
        archive.writestr(backups.MANIFEST, json.dumps({"format": backups.FORMAT + 1}))
    with zipfile.ZipFile(other := tmp_path / "letter.docx", "w") as archive:
        archive.writestr("document.xml", "")
    monkeypatch.setattr(backups, "LARGEST_BACKUP", 200)
    causes = {cut: "not copied to its end", newer: "newer Titusen", other: "no backup", backup: "past the limit"}
    for problem, (path, cause) in zip(take(home, *causes).problems, causes.items(), strict=True):
        assert problem.startswith(f"{path}: ")
        assert cause in problem
    assert (texts(home), Store(home).settings()) == ({}, {})


def test_a_backup_is_found_again_or_says_why_it_was_not_written(home, there):
    assert backups.back_up(there) in backups.found()
    with pytest.raises(StoreError, match="cannot be written"):
        backups.back_up(there, there.path / "inside-a-file")
