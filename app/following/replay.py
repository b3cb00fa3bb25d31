"""Plays a recording to a new follower."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from contextlib import suppress

from app.following.follower import Follower
from app.following.recording.lines import FORMAT, Fields, choice_key, evidence_of
from scorer.errors import OutOfOrder, ScorerError
from scorer.game import Game
from scorer.notation.games import read_game
from scorer.notation.lines import UndoLine, parse_move

SUFFIX = ".jsonl"


class BadRecording(ValueError):
    """The message names the line and the cause."""


def replay(lines: Iterable[str], start: Callable[[Game], Game] = lambda game: game) -> Follower:
    """`start` is given the game as it was when the recording began, and may give another to follow in its place."""
    follower: Follower | None = None
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    last = numbered[-1][0] if numbered else 0
    for number, line in numbered:
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError) as error:
            if follower and number == last and not line.rstrip().endswith("}"):
                break  # the program was stopped as it wrote this
            raise BadRecording(f"line {number} is not JSON, so this is no recording or it is damaged") from error
        if not isinstance(fields, dict) or (follower is None and "recording" not in fields):
            raise BadRecording(f"line {number} is not what a recording {'holds' if follower else 'begins with'}")
        if fields.get("recording", FORMAT) != FORMAT:
            raise BadRecording(f"it has format {fields['recording']!r}, and this Titusen reads only format {FORMAT}")
        try:
            if follower is None:
                follower = Follower(start(read_game(fields.pop("game"))))
            elif "recording" in fields:  # the app was started again
                follower.restart()
            _play(follower, fields, start)
        except ScorerError as error:
            raise BadRecording(f"line {number}: {error}") from error
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise BadRecording(f"line {number} is damaged") from error
    if follower is None:
        raise BadRecording("it is empty")
    return follower


def _play(follower: Follower, fields: Fields, start: Callable[[Game], Game]) -> None:
    if evidence := evidence_of(fields):
        follower.see(evidence)
    if "game" in fields:
        follower.played(start(read_game(fields["game"])))
    if "play" in fields:
        game = follower.game.before(max(len(follower.game.moves) - int(fields["undo"]), 0))
        moves = [parse_move(text, split=False) for text in fields["play"]]
        follower.played(game.play(*(move for move in moves if not isinstance(move, UndoLine))))
    if "following" in fields:
        follower.following = bool(fields["following"])
    if "pick" in fields:
        follower.pick(tuple(map(int, fields["pick"])))
    if "about" in fields:
        _answer(follower, fields)
    for key, action in (("read_these", follower.read_these), ("restart", follower.restart), ("end", follower.end)):
        if key in fields:
            action()


def _answer(follower: Follower, fields: Fields) -> None:
    """A follower that has improved since may no longer ask, and then needs no answer."""
    for prompt in (*follower.questions, *follower.notes):
        keys = [choice_key(prompt, index) for index in range(len(prompt.choices))]
        with suppress(OutOfOrder):
            if prompt.time == fields["about"] and "confirm" in fields and prompt.dice:
                return follower.confirm(prompt.id, fields["confirm"])
            if prompt.time == fields["about"] and fields.get("answer") in keys:
                return follower.answer(prompt.id, keys.index(fields["answer"]))
    return None
