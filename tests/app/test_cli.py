import json
import os
import re
import subprocess
import sys

import cv2
import pytest

from app import main
from app.storage import win_tables
from app.storage.files import load_rules
from scorer import PRESETS, BadRules, Rules
from tests.scorer.test_written import GAME
from tests.support import DEMO_THROW, ROOT, TITUSEN, dice_picture, film_frames, json_lines, titusen, wait_for


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


def test_advise(run):
    (keep,) = json.loads(run("advise", 1, 2, 3, 4, 6, 6, "--json")[1])["keeps"]
    assert (
        keep.items()
        >= {"dice": [1], "points": 100, "action": "throw", "expected_points": 403.16, "win_chance": None}.items()
    )
    assert run("advise", "2-3-4", "--json")[1] == '{"keeps": []}\n'
    assert "bank 1100" in run("advise", "1,2,3", "--turn", 1000)[1]


def test_advise_under_house_rules(run, tmp_path):
    def advise(rules, *arguments):
        (tmp_path / "r.toml").write_text(rules)
        return run("advise", *arguments, "--rules", tmp_path / "r.toml")

    assert re.match(r"keep 2 +200 ", advise("extend = true", "2-3-4", "--alike", "222", "--turn", 200)[1])
    assert "is a bust.\nIf three or more alike" in advise("extend = true", "2-3-4")[1]
    assert "extend = true" in advise("", "2-3-4", "--alike", "222")[2]
    assert "at most 5 dice" in advise("dice = 5", "123456")[2]
    assert advise('combinations = { aaa = "win" }', "222", "--json")[1] == '{"keeps": [], "wins": true}\n'
    assert "not exact, as only this turn's penalty" in advise("first_bust = 500", 1, 2, "--scores", "0,0")[1]
    assert "not exact, as a play-off" in advise('tie = "play_off"', 1, 2, "--scores", "10000,0", "--seat", 2)[1]
    assert json.loads(advise("first_bust = 500", 1, 2, "--scores", "0,0", "--json")[1])["exact"] is False
    overshoot = advise('finish = "exact"', 1, 1, 1, "--turn", 9900)[1]
    assert " 0.00 expected" in overshoot
    assert "-0.0" not in overshoot


def test_the_sheet_notes_new_rules(run, tmp_path):
    (game := tmp_path / "game.txt").write_text("players A, B\nbust\nnew rules opening = 0\nturn 50\ntarget 500")
    assert "From B's turn in round 1: opening = 0\nFrom A's turn in round 2: target = 500\n" in run("replay", game)[1]
    changes = json.loads(run("replay", game, "--json")[1])["rule_changes"]
    assert changes[0] == {"round": 1, "seat": 2, "rules": "opening = 0"}


def test_advise_knows_who_has_opened(run):
    def action(scores):
        return json.loads(run("advise", 1, 2, "--turn", 500, "--scores", scores, "--json")[1])["keeps"][0]["action"]

    assert [action(scores) for scores in ("0,0", "0+,0", "-500,0")] == ["throw", "bank", "bank"]


def test_a_table_for_other_rules_is_built_once_and_again_if_damaged(run, tmp_path, home):
    (tmp_path / "r.toml").write_text("target = 1000\nopening = 0")
    command = "advise", 1, 2, "--scores", "0,500", "--rules", tmp_path / "r.toml", "--json"
    _, first, note = run(*command)
    assert "working out" in note
    assert run(*command) == (0, first, "")
    (cached,) = (home / "cache").glob("wins-*")
    cached.write_bytes(cached.read_bytes()[:200])
    assert run(*command) == (0, first, note)


def test_the_app_gets_its_table_in_the_background():
    source, rules = win_tables.Tables(), Rules(target=1000, bust_penalty=500)
    assert wait_for(lambda: source.get(rules)).fits(rules)
    assert source.get(Rules(target=50_000)) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_replay(run, tmp_path, encoding):
    (tmp_path / "game.txt").write_text(GAME.replace("A, B", "Å, B"), encoding)
    sheet = json.loads(run("replay", tmp_path / "game.txt", "--json")[1])
    assert sheet.items() >= {"totals": [2400, 0], "turns": [[2050, 350], [0]], "seat": 2, "winners": []}.items()
    assert sheet["players"] == ["Å", "B"]


def test_read_goes_on_past_a_bad_file(run, tmp_path):
    cv2.imwrite(str(photo := tmp_path / "a.jpg"), dice_picture())
    before = photo.read_bytes()
    status, out, err = run("read", tmp_path / "none.jpg", photo, "--json", "--annotate", tmp_path)
    bad, good = json_lines(out)
    assert (status, bad["error"], err.count("\n")) == (2, "there is no such file", 1)
    assert (good["sure"], sorted(die["value"] for die in good["dice"])) == (True, DEMO_THROW)
    assert photo.read_bytes() == before
    assert cv2.imread(str(tmp_path / "a-2.jpg")).shape == dice_picture().shape


def test_many_photos_are_told_in_the_order_given(run, tmp_path):
    cv2.imwrite(str(tmp_path / "slow.png"), cv2.resize(dice_picture(), None, fx=2, fy=2))
    cv2.imwrite(str(tmp_path / "quick.png"), dice_picture()[:64, :64])
    names = [str(tmp_path / name) for name in ["slow.png", "quick.png", "none.png", "quick.png"] * 5]
    lines = json_lines(run("read", *names, "--json")[1])
    assert [line["file"] for line in lines] == names
    assert [line.get("error") or len(line["dice"]) for line in lines] == [6, 0, "there is no such file", 0] * 5


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("advise 1 7", "1 to 6, not 7"),
        ("advise 1 x", "1 to 6, not 'x'"),
        ("advise 1 1 1 1 1 1 1", "one to six dice"),
        ("advise 1 --turn 75", "multiples of 50"),
        ("advise 1 --turn 99999999950", "limit"),
        ("advise 1 --seat 2", "needs --scores"),
        ("advise 1 --scores 0,0 --seat 3", "seats are 1 to 2"),
        ("advise 1 --scores 0,many", "not a number"),
        ("advise 1 --rules zilsh", "nearest is 'zilch'"),
        ("advise 1 --rules none.toml", "no such file"),
        ("replay none.txt", "no such file"),
        ("replay models/finder.onnx", "limit of 1 MB"),
        ("watch none.mp4", "no such video"),
        ("watch 97", "camera 97 is missing"),
        ("watch phone --listen nowhere", "HOST:PORT"),
        ("follow none.mp4 --players A,A", "two players"),
        ("follow none.jsonl --players A", "none.jsonl: there is no such file"),
        ("follow app/data/demo.mp4 --players A --record app/data/demo.mp4", "must end in .jsonl"),
        ("follow app/data/demo.mp4 --players A --record no/such/folder.jsonl", "cannot be written"),
        ("watch evening.jsonl", "no pictures"),
        ("read a.jpg --rotate 45", "invalid choice"),
        ("serve --camera none.mp4", "no such video"),
        ("--players A,,B", "cannot be empty"),
        ("--camera none.mp4", "no such video"),
        ("dance", "invalid choice"),
    ],
)
def test_a_mistake_is_one_plain_line(arguments, words):
    done = titusen(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


def test_a_refusal_shows_a_files_escape_codes_as_text(run, tmp_path):
    (tmp_path / "game.txt").write_text("players A\n\x1b]0;title\x07\x9b2J", "utf-8")
    assert r"'\x1b]0;title\x07\x9b2J' is not a move" in run("replay", tmp_path / "game.txt")[2]


def test_a_missing_system_library_is_named(run, monkeypatch):
    def broken(name):
        raise ImportError("libGL.so.1: cannot open shared object file: No such file or directory")

    monkeypatch.setattr("app.cli.main.import_module", broken)
    assert "libGL.so.1 is missing; on Debian or Ubuntu: sudo apt install libgl1" in run("read", "a.jpg")[2]


def test_only_the_window_imports_kivy():
    code = "import sys, app.cli.reading, app.cli.following, app.cli.serve; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        "opening = 500\ntarget = 5000",
        "\ufeffOpening = 500\r\nTARGET = 5_000\r\n",
        "opening = 500,\ntarget = 5 000  # kort\nfinish = equal turns\npiggyback = False",
        "preset = short\u2028target = 5,000\u2028full house = 0",
        "[rules]\nopening = 500.0\ntarget = 5.000",
        'preset = “Short”\ntarget = "5 000"\nfull-house = "off"\nfinish = "equal turns"',
    ],
)
def test_a_rules_file(tmp_path, text):
    (tmp_path / "r.toml").write_text(text, "utf-8")
    assert load_rules(str(tmp_path / "r.toml")) == PRESETS["short"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("targt = 5000", "'targt'; the nearest is 'target'"),
        ("opening = 480", "nearest valid value is 500"),
        ("target = 0", "nearest valid value is 50"),
        ("target = 500", "opening = 1000 is above the target"),
        ("straight = true", "not a number"),
        ('finish = "exakt"', "the nearest is 'exact'"),
        ("target = 15 00", "target = '15 00' is not a number of points, such as 10000"),
        ("target: 5000", "line 1"),
    ],
)
def test_a_bad_rules_file_names_the_nearest_valid_choice(tmp_path, text, words):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(BadRules, match=re.escape(words)):
        load_rules(str(tmp_path / "r.toml"))


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """The demo's first throw, from a camera on its side."""
    path, frames = tmp_path_factory.mktemp("film") / "throw.avi", film_frames()
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 20, frames[0].shape[:2])
    for frame in frames:
        writer.write(cv2.rotate(frame, cv2.ROTATE_90_COUNTERCLOCKWISE))
    writer.release()
    return path


def test_watch_and_follow_turn_a_film_and_its_recording_gives_the_same_sheet(run, film, tmp_path, home):
    assert [throw["values"] for throw in json_lines(run("watch", film, "--rotate", 90, "--json")[1])] == [DEMO_THROW]
    players, recording = ("--players", "Åse og Bjørn", "--json"), tmp_path / "evening.jsonl"
    status, out, err = run("follow", film, *players, "--rotate", 90, "--record", recording)
    sheet = json.loads(out)
    assert (status, err, sheet["players"], sheet["throw"]) == (0, "", ["Åse", "Bjørn"], DEMO_THROW)
    assert sheet.keys() >= {"questions", "settled", "assumptions"}
    assert run("follow", recording, *players) == (0, out, "")
    recording.write_text(recording.read_text().replace("\n", "\r\n"), "utf-16")
    assert run("follow", recording, *players) == (0, out, "")
    assert not (home / "games.sqlite3").exists()


@pytest.mark.parametrize(("arguments", "status"), [("advise 1 1 5", 0), ("--help", 0), ("advise 7", 2), ("watch", 0)])
def test_a_closed_pipe_is_no_failure(arguments, status, film, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    command = [*TITUSEN, *arguments.split(), *([str(film), "--rotate", "90"] if arguments == "watch" else [])]
    done = subprocess.run(command, stdout=writing, stderr=writing, cwd=ROOT, check=False)
    os.close(writing)
    assert done.returncode == status
