"""Plays a recording to a new follower."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from contextlib import suppress

from app.following.follower import Follower
from app.following.questions.prompts import Prompt
from app.following.recording.lines import FORMAT, Fields, evidence_of
from app.following.search.explanation import Anomaly, Lead, Meaning
from scorer.editing.mending import mended, with_lines
from scorer.errors import OutOfOrder, ScorerError
from scorer.game import Game, common_start
from scorer.keeps import as_dice
from scorer.mends import Mend
from scorer.notation.games import read_game
from scorer.notation.lines import UndoLine, parse_line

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
        if fields.get("recording", FORMAT) not in range(1, FORMAT + 1):
            raise BadRecording(f"it has format {fields['recording']!r}, and this Titusen reads up to format {FORMAT}")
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
        game = start(read_game(fields["game"]))
        follower.told(game, common_start(follower.game.lines, game.lines))
    if "play" in fields:
        kept = max(follower.game.line_count - int(fields["undo"]), 0)
        said = (line for text in fields["play"] if not isinstance(line := parse_line(text, split=False), UndoLine))
        follower.told(with_lines(follower.game.before_line(kept), said), kept)
    if "following" in fields:
        follower.following = bool(fields["following"])
    if "pick" in fields:
        follower.pick(tuple(map(int, fields["pick"])))
    if "about" in fields:
        _answer(follower, fields)
    if "read_these" in fields:
        follower.read_these()
    if "restart" in fields:
        follower.restart()
    if "end" in fields:
        follower.end(bool(fields["end"]))


def _answer(follower: Follower, fields: Fields) -> None:
    time, key = fields["about"], str(fields.get("answer"))
    if "confirm" in fields:
        follower.meant(time, as_dice(fields["confirm"]))
    elif "/" in key:  # the first format's answers say what a scene was
        dice, lead, keep, thrower, hitch, late = key.split("/")
        dice_and_keep = (tuple(map(int, faces)) for faces in (dice, keep))
        anomaly = Anomaly(hitch) if hitch else None
        meaning = Meaning(next(dice_and_keep), Lead(lead), next(dice_and_keep), int(thrower or 0), anomaly, bool(late))
        follower.meant(time, meaning)
    # A follower that has improved since may no longer ask, and then needs no answer.
    elif prompt := next((each for each in (*follower.questions, *follower.notes) if _offers(each, time, key)), None):
        with suppress(OutOfOrder):
            if isinstance(mend := follower.answer(prompt.id, key), Mend):
                follower.told(mended(follower.game, mend), follower.game.line_count)


def _offers(prompt: Prompt, time: float, key: str) -> bool:
    return prompt.time == time and key in map(prompt.key, prompt.choices)
