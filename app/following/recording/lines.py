"""A recording is the follower's input, one JSON object a line: the evidence and the taps, and no pictures."""

from __future__ import annotations

import json
from typing import Any

from scorer.game import Game
from scorer.keeps import Dice
from scorer.notation.games import write_game
from scorer.notation.lines import write_line
from vision.evidence import Arrival, Evidence, Gap, Scene, Tick
from vision.reading import Box, Die, Doubt

FORMAT = 2  # the first could not hold a mend
Fields = dict[str, Any]


def line(fields: Fields) -> str:
    return json.dumps(fields, separators=(",", ":"))


def header(game: Game, following: bool, picked: Dice) -> Fields:
    return {"recording": FORMAT, "game": write_game(game), "following": following, "pick": picked}


def of_change(old: Game, new: Game, kept: int) -> Fields:
    """As lines taken off the end and put on, so that it can be replayed by a follower that has since improved."""
    return {"undo": old.line_count - kept, "play": [write_line(line) for line in new.lines[kept:]]}


def of_evidence(evidence: Evidence) -> Fields:
    if isinstance(evidence, Tick):
        return {"tick": evidence.time} | ({"too_slow": True} if evidence.too_slow else {})
    if isinstance(evidence, Gap):
        return {"gap": evidence.time, "seconds": evidence.seconds}
    fields = {
        "arrivals": [
            _of_die(each.identity, each.die) | _present(thrown=each.thrown, twin=each.twin, displaced=each.displaced)
            for each in evidence.arrivals
        ],
        "lying": [_of_die(identity, die) for identity, die in evidence.lying.items()],
        "covered": list(evidence.covered),
    }
    if evidence.arrivals:
        fields |= _present(thrown=evidence.thrown, handed_over=evidence.handed_over, side=evidence.side)
        fields |= {"waited": evidence.waited}
    return {"scene": evidence.time} | {key: value for key, value in fields.items() if value != []}


def evidence_of(fields: Fields) -> Evidence | None:
    """Raises what a malformed line makes Python raise."""
    if "tick" in fields:
        return Tick(_number(fields["tick"]), bool(fields.get("too_slow")))
    if "gap" in fields:
        return Gap(_number(fields["gap"]), _number(fields["seconds"]))
    if "scene" not in fields:
        return None
    return Scene(
        _number(fields["scene"]),
        tuple(
            Arrival(int(each["id"]), _die(each), _number(each["thrown"]), each.get("twin"), each.get("displaced"))
            for each in fields.get("arrivals", ())
        ),
        {int(each["id"]): _die(each) for each in fields.get("lying", ())},
        tuple(map(int, fields.get("covered", ()))),
        _number(fields.get("thrown", 0)),
        _number(fields.get("handed_over", 0)),
        _number(fields["side"]) if "side" in fields else None,
        _number(fields.get("waited", 0)),
    )


def _present(**fields: object) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


def _of_die(identity: int, die: Die) -> Fields:
    return {"id": identity, "box": die.box, "chances": die.chances} | _present(flaw=die.flaw and die.flaw.value)


def _number(value: Any) -> float:
    if not abs(number := float(value)) < 1e12:
        raise ValueError(value)
    return number


def _die(fields: Fields) -> Die:
    chances = tuple(map(_number, fields["chances"]))
    if len(chances) != 6 or not all(0 <= chance <= 1.001 for chance in chances):
        raise ValueError(chances)
    return Die(Box(*map(_number, fields["box"])), chances, Doubt(fields["flaw"]) if "flaw" in fields else None)
