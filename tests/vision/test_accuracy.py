"""The real models on other people's dice. Raise a floor when the figure in docs/figures.md rises."""

import json
import shlex
import subprocess
import sys

import pytest

from app.play.launch import DEMO_FILM
from scorer import read_game
from tests.benchmarks import altered
from tests.support import DICE, ROOT, TITUSEN, needs_real_dice, titusen


def score(*arguments, script=DICE / "score.py"):
    command = [sys.executable, script, *arguments, "--command", shlex.join(TITUSEN)]
    return json.loads(
        subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    )


@needs_real_dice
def test_real_photos():
    result = score("photos")
    assert result["exact"] >= 0.99
    assert result["oblique"] >= 0.98
    assert result["sure"] >= 0.95
    assert result["sure_but_wrong"] == 0


@needs_real_dice
def test_hard_real_photos():
    result = score("photos", "--set", DICE / "hard")
    assert (result["exact"] >= 0.9, result["sure_but_wrong"]) == (True, 0)


@needs_real_dice
def test_oblique_photos_any_way_up_and_under_shadows(reader):
    floors = {"on its left side": 0.98, "upside down": 0.98, "on its right side": 0.98, "striped shadows": 0.92}
    for (name, _), counts in altered.measure(reader, list(floors), ["oblique"]).items():
        assert (name, counts["exact"] >= floors[name] * counts["photos"], counts["sure_but_wrong"]) == (name, True, 0)


@needs_real_dice
def test_real_videos():
    result = score("videos")
    assert (result["right"], result["extra"]) == (result["throws"], 0)
    assert result["median_delay_s"] <= 0.4


@needs_real_dice
def test_hard_real_videos():
    result = score("videos", "--set", DICE / "hard")
    assert (result["right"] >= 5, result["extra"]) == (True, 0)


@needs_real_dice
def test_a_film_with_a_slammed_cup_and_raked_dice():
    simulator = DICE.parent / "table-sim"
    result = score(simulator / "films" / "13-mixed.mp4", script=simulator / "score.py")
    assert result["sheets_right"] == 1
    assert result["throws_right"] == result["throws"]
    assert result["questions"] + result["throws_invented"] <= 1


@pytest.mark.parametrize(
    "film",
    [
        DEMO_FILM,
        pytest.param(DICE / "films" / "two-players.mp4", marks=needs_real_dice),
    ],
    ids=lambda film: film.stem,
)
def test_a_filmed_game_ends_in_its_sheet(film, tmp_path):
    game = read_game(film.with_suffix(".txt").read_text("utf-8"))
    rules = tmp_path / "rules.toml"
    rules.write_text("".join(f"{key} = {value}\n" for key, value in game.rules.settings().items()))
    options, recording = ("--players", "A,B", "--rules", rules, "--json"), tmp_path / "game.jsonl"
    sheet = json.loads(titusen("follow", film, *options, "--record", recording).stdout)
    assert json.loads(titusen("follow", recording, *options).stdout) == sheet
    assert (sheet["turns"], sheet["seat"], sheet["winners"]) == (game.turns, game.seat, game.winners)
    assert sheet["questions"] == []
