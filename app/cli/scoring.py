"""`advise` and `replay`."""

from __future__ import annotations

import json
from argparse import Namespace
from dataclasses import replace

from app.cli.main import Mistake, warn
from app.cli.sheet import print_sheet
from app.storage import win_tables
from app.storage.files import load_rules, read_text
from app.text.phrases import not_exact_text
from scorer.advice.position import Position, Standing
from scorer.advice.ranking import Option
from scorer.advice.ranking import advise as rank
from scorer.advice.table import LARGEST_TARGET, WinTable
from scorer.advice.winning import is_exact
from scorer.combinations import WIN
from scorer.errors import ScorerError
from scorer.keeps import as_dice, spell, wins_at_once
from scorer.notation.games import read_game
from scorer.notation.lines import read_dice, read_points
from scorer.rules import Rules


def replay(options: Namespace) -> None:
    rules = load_rules(options.rules) if options.rules else None
    try:
        game = read_game(read_text(options.file), rules)
    except ScorerError as error:
        raise Mistake(f"{options.file}: {error}") from error
    print_sheet(game, options.json)


def advise(options: Namespace) -> None:
    dice = as_dice(read_dice(" ".join(options.dice)))
    position = _position(options, load_rules(options.rules or "standard"))
    if options.alike is not None:
        position = replace(position, extendable=as_dice(read_dice(options.alike)))
    ranked, wins = rank(dice, position, _table(position)), wins_at_once(dice, position.rules)
    if options.json:
        answer: dict[str, object] = {"keeps": [_as_json(option) for option in ranked]}
        if ranked and ranked[0].win_chance is not None:
            answer["exact"] = is_exact(position)
        print(json.dumps(answer | ({"wins": True} if wins else {})))
        return
    if not ranked:
        print(f"{spell(dice)} {'wins at once' if wins else 'is a bust'}.")
    for option in ranked:
        then = f"throw {option.dice_left} ({option.bust_risk:.0%} risk)"
        then = f"bank {position.turn_points + option.points}" if option.action == "bank" else then
        chance = "" if option.win_chance is None else f"  {option.win_chance:7.2%} to win"
        keep = f"keep {spell(option.dice):<12}{option.points:>5}"
        print(f"{keep}  then {then:<19}{option.expected_points:9.2f} expected{chance}")
    if ranked and ranked[0].win_chance is not None and (not_exact := not_exact_text(position)):
        print(not_exact)
    if ranked and WIN in dict(position.rules.combinations).values():
        print("In the expected points, a throw that wins at once counts as the 0 that is written for it.")
    if position.rules.extend and not position.extendable and len(dice) <= position.rules.dice - 3:
        print("If three or more alike are set aside, name them with --alike.")


def _as_json(option: Option) -> dict[str, object]:
    return {
        "dice": option.dice,
        "points": option.points,
        "action": option.action,
        "expected_points": round(option.expected_points, 2),
        "win_chance": None if option.win_chance is None else round(option.win_chance, 6),
        "bust_risk": round(option.bust_risk, 4),
    }


def _position(options: Namespace, rules: Rules) -> Position:
    turn = read_points(options.turn)
    if options.scores is None:
        if options.seat is not None:
            raise Mistake("--seat needs --scores")
        return Position(rules, turn_points=turn)
    standings = []
    for score in map(str.strip, options.scores.split(",")):
        total = read_points(score.removesuffix("+"))
        standings.append(Standing(total, opened=total != 0 or score.endswith("+") or not rules.opening))
    return Position.at_table(standings, 1 if options.seat is None else options.seat, rules, turn)


def _table(position: Position) -> WinTable | None:
    if not position.others or position.last_round:
        return None
    if position.rules.target > LARGEST_TARGET:
        warn(f"the chance of winning is worked out for targets up to {LARGEST_TARGET}; this advice is for points")
        return None
    if table := win_tables.load(position.rules):
        return table
    warn("working out the chances under these rules; this is done once, and can take a minute or more")
    return win_tables.build(position.rules, lambda share: None)
