"""Another target, or other house rules, in the middle of a game."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from scorer.errors import BadTotal, OutOfOrder
from scorer.rules import Rules
from scorer.state import Hand, RuleChange, State


def with_target(state: State, target: int) -> State:
    """It holds at once, also for the turn in play."""
    _check_target(state, target)
    both = (state.rules, state.next_rules or state.rules)
    if target < (least := max(rules.least_to_bank(opened=False) for rules in both)):
        raise BadTotal("the target cannot be below the least first bank, {least}", least=least)
    next_rules = state.next_rules and replace(state.next_rules, target=target)
    return replace(_under(state, replace(state.rules, target=target)), next_rules=next_rules)


def with_settings(state: State, settings: dict[str, Any]) -> State:
    rules = replace(state.next_rules or state.rules, **settings)
    if state.last_round and rules.finish != state.rules.finish and "finish" in settings:
        raise OutOfOrder("the finish cannot be changed in the last round")
    if rules.target != state.rules.target:
        _check_target(state, rules.target)
        state = with_target(state, rules.target) if state.hand.begun else state
    return between_turns(replace(state, next_rules=rules))


def between_turns(state: State) -> State:
    """Put the rules that wait in force, unless a turn is in play."""
    rules, old = state.next_rules, state.rules
    if rules is None or state.hand.begun:
        return state
    state = replace(state, next_rules=None)
    if state.over:
        return state
    if state.last_round:  # it is played out as it was begun
        rules = replace(rules, finish=old.finish)
    players = tuple(
        replace(player, opened=not rules.opening or any(entry.outcome == "bank" for entry in player.entries))
        for player in state.players
    )
    offer = state.offer if (rules.dice, rules.extend) == (old.dice, old.extend) else None
    return _under(replace(state, players=players, hand=Hand(state.hand.first_move, rules.dice), offer=offer), rules)


def _under(state: State, rules: Rules) -> State:
    if rules == state.rules:
        return state
    change = RuleChange(state.throwers_round, state.player.number, state.rules, rules)
    return replace(state, rules=rules, rule_changes=(*state.rule_changes, change))


def _check_target(state: State, target: int) -> None:
    if state.last_round:
        raise OutOfOrder("the target cannot be changed in the last round")
    leader = max(state.players, key=lambda player: player.total)
    if target <= leader.total:
        raise BadTotal(
            "the target must be above every total, and {name} has {total}", name=leader.name, total=leader.total
        )
