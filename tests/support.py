"""What tests in several folders share."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import cv2
import pytest

from app.play.launch import DEMO_FILM
from scorer import Bank, Keep, Throw, legal_keeps

ROOT = Path(__file__).parents[1]
DICE = ROOT.parent / "shared" / "dice"
TITUSEN = [sys.executable, "-m", "app"]
DEMO_THROW = [1, 2, 4, 4, 4, 6]  # what lies there three seconds into the demo film

needs_real_dice = pytest.mark.skipif(
    not DICE.is_dir() and not os.environ.get("CI"), reason="other people's photos are not in ../shared/dice"
)


def titusen(*arguments, **options):
    return subprocess.run(
        [*TITUSEN, *map(str, arguments)], capture_output=True, text=True, cwd=ROOT, check=False, **options
    )


def python(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, cwd=ROOT, check=False)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def film_frames(path=DEMO_FILM, count=80):
    capture = cv2.VideoCapture(str(path))
    return [capture.read()[1] for _ in range(count)]


def dice_picture():
    return film_frames(count=61)[-1]


def wait_for(condition, seconds=30, meanwhile=lambda: time.sleep(0.02)):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
    return result


def roll(rng, count):
    return tuple(rng.randint(1, 6) for _ in range(count))


def play_casually(game, rng):
    """Legal but careless play, to the end. Yields the game after each move."""
    while not game.state.over:
        hand = game.state.hand
        if hand.throw:
            move = Keep(rng.choice(list(legal_keeps(hand.throw, game.rules))))
        elif hand.kept and not game.refusal(Bank()) and rng.random() < 0.7:
            move = Bank()
        else:
            move = Throw(roll(rng, hand.dice_left))
        game = game.play(move)
        yield game
