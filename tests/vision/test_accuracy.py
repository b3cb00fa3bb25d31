"""The real models on other people's dice. Raise a floor when the figure in docs/accuracy.md rises."""

import json
import shlex
import subprocess
import sys

import pytest

from app.play.launch import DEMO_FILM
from scorer import read_game
from tests.support import DICE, ROOT, TITUSEN, needs_real_dice, titusen


def score(kind):
    command = [sys.executable, DICE / "score.py", kind, "--command", shlex.join(TITUSEN)]
    return json.loads(
        subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    )


@needs_real_dice
def test_real_photos():
    result = score("photos")
    assert result["exact"] >= 0.99
    assert result["oblique"] >= 0.98
    assert result["sure"] >= 0.95
    assert result["sure_but_wrong"] <= 1


@needs_real_dice
def test_real_videos():
    result = score("videos")
    assert (result["right"], result["extra"]) == (result["throws"], 0)
    assert result["median_delay_s"] <= 0.4


@pytest.mark.parametrize(
    "film",
    [
        DEMO_FILM,
        *sorted((ROOT / "tests" / "films").glob("*.mp4")),
        pytest.param(DICE / "films" / "two-players.mp4", marks=needs_real_dice),
    ],
    ids=lambda film: film.stem,
)
def test_a_filmed_game_ends_in_its_sheet(film, tmp_path):
    game = read_game(film.with_suffix(".txt").read_text("utf-8"))
    rules = tmp_path / "rules.toml"
    rules.write_text("".join(f"{key} = {value}\n" for key, value in game.rules.settings().items()))
    sheet = json.loads(titusen("follow", film, "--players", "A,B", "--rules", rules, "--json").stdout)
    assert (sheet["turns"], sheet["seat"], sheet["winners"]) == (game.turns, game.seat, game.winners)
    assert sheet["questions"] == []
