"""A house's own combinations: patterns of dice, each with its points."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import Final, Literal

from scorer.errors import BadRules
from scorer.numbers import DICE, MOST_POINTS, nearest_points, typed_points

WIN: Final = "win"  # in place of points: the throw wins the game at once
Worth = int | Literal["win"]
Combinations = tuple[tuple[str, Worth], ...]
_FACES = "123456"
_LETTERS = "abcdef"


def checked_combinations(given: object) -> Combinations:
    """From a mapping, from pairs or from `111111:10000 aaabb:1500`. Equal rules come out equal."""
    found: dict[str, Worth] = {}
    for typed, value in _pairs(given):
        if str(typed).lower() == "target":  # in TOML, all that follows [combinations] belongs to it
            raise BadRules("target stands among the combinations; write it before them")
        pattern = checked_pattern(str(typed))
        if pattern in found:
            raise BadRules("the combination {pattern} is set twice", pattern=pattern)
        found[pattern] = _checked_points(pattern, typed_points(value))
    return tuple(sorted(found.items()))


def checked_pattern(typed: str) -> str:
    """A pattern in its one spelling: `5 4 3 2 1` gives 12345, and `XXYYY` gives aaabb."""
    marks = re.sub(r"[\s,\-\u2010-\u2015\u2212]", "", typed).lower()
    if run := re.fullmatch(r"([12])\s*[\-\u2013]\s*([56])", typed.strip()):
        # Rule sheets write a straight as 1-5, and this program writes two dice so.
        raise BadRules(
            "the pattern '{pattern}' could be two dice or a run; write '{dice}' or '{run}'",
            pattern=typed,
            dice=marks,
            run=_FACES[int(run[1]) - 1 : int(run[2])],
        )
    if not (2 <= len(marks) <= DICE and (marks.isalpha() or set(marks) <= set(_FACES))):
        raise BadRules(
            "the pattern '{pattern}' is not two to six faces (1 to 6) or as many letters; the nearest is '{nearest}'",
            pattern=typed[:20],
            nearest=_nearest(marks),
        )
    return _shape(marks) if marks.isalpha() else "".join(sorted(marks))


def write_combinations(combinations: Combinations) -> str:
    return " ".join(f"{pattern}:{points}" for pattern, points in combinations)


def own_scores(combinations: Combinations) -> dict[tuple[int, ...], Worth]:
    """The points for each set of dice that a pattern fits. Digits come before letters."""
    scores = {tuple(map(int, pattern)): points for pattern, points in combinations if pattern.isdecimal()}
    for pattern, points in combinations:
        if pattern.isalpha():
            for faces in permutations(map(int, _FACES), len(set(pattern))):
                scores.setdefault(tuple(sorted(faces[_LETTERS.index(letter)] for letter in pattern)), points)
    return scores


def _pairs(given: object) -> Iterable[tuple[object, object]]:
    if isinstance(given, Mapping):
        return given.items()
    if isinstance(given, tuple | list) and all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in given):
        return [(pattern, points) for pattern, points in given]
    if isinstance(given, str):
        # The word before each colon is a pattern, and the points before that may hold spaces: 10 000.
        first, *rest = re.split(r"(?<![^\s,;])([^\s,;:=]+)\s*[:=]", re.sub(r"[{}\"'“”«»]", " ", given))
        if not first.strip():
            return [
                (pattern, points.strip().rstrip(",;")) for pattern, points in zip(rest[::2], rest[1::2], strict=True)
            ]
    raise BadRules(
        "combinations = {value} does not give patterns with their points, as in 111111:10000 aaabb:1500",
        value=repr(given)[:40],
    )


def _checked_points(pattern: str, points: object) -> Worth:
    if isinstance(points, str) and points.strip().lower() == WIN:
        return WIN
    if type(points) is not int:
        raise BadRules(
            "{key} = {value} is not a number of points, such as {example}",
            key=pattern,
            value=repr(points)[:40],
            example=1500,
        )
    if points != (nearest := nearest_points(points, 0, MOST_POINTS)):
        raise BadRules(
            "{key} = {value} is not a multiple of 50 from {low} to {high}; the nearest valid value is {nearest}",
            key=pattern,
            value=points,
            low=0,
            high=MOST_POINTS,
            nearest=nearest,
        )
    return points


def _shape(marks: Iterable[str]) -> str:
    counts = sorted(Counter(marks).values(), reverse=True)
    return "".join(letter * count for letter, count in zip(_LETTERS, counts, strict=False))


def _nearest(marks: str) -> str:
    if times := re.fullmatch(r"([2-6])[x*\u00d7]([1-6])", marks):
        return times[2] * int(times[1])
    kept = [mark for mark in marks if mark.isalpha() or mark.isdecimal()][:DICE] or ["a"]
    kept *= 2 if len(kept) == 1 else 1
    if any(mark.isalpha() for mark in kept):
        return _shape(kept)
    return "".join(sorted(str(min(max(int(mark), 1), DICE)) for mark in kept))
