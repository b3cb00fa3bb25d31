"""How a game is played under some rules, in sentences."""

from __future__ import annotations

from collections.abc import Iterator

from app.text.language import _, in_words, number
from app.views.rules.settings import pattern_text
from scorer.combinations import WIN
from scorer.numbers import DICE
from scorer.rules import Rules


def a_turn(rules: Rules) -> Iterator[str]:
    word = in_words(rules.dice)
    yield _(
        "Throw all {word} dice. Keep at least one that scores, then bank the turn's points or throw the rest.",
        word=word,
    )
    yield _("If nothing scores, it is a bust: the turn's points are lost.")
    if rules.hot_dice == "must_throw":
        yield _("If all the dice are kept, you have hot dice, and must throw on with all {word}.", word=word)
    else:
        yield _("If all the dice are kept, you have hot dice, and may bank or throw on with all {word}.", word=word)
    if rules.extend:
        yield _("Every kept die must score. A die from a later throw may join three alike that are set aside.")
    else:
        yield _("Combinations count within one throw only, and every kept die must score.")
    if rules.three_pairs and not rules.four_and_pair and rules.dice == DICE:
        yield _("Three pairs must be three different pairs.")
    if rules.piggyback:
        yield _("Once you have opened, you may go on from the last player's bank, with the dice that were left.")
    if rules.least_bank:
        yield _("Every bank must be worth {points} or more.", points=number(rules.least_bank))
    if rules.bust_penalty:
        yield _("Once you have opened, a third bust in a row costs {points}.", points=number(rules.bust_penalty))
    if rules.first_bust:
        yield _("Once you have opened, a bust with all the dice costs {points}.", points=number(rules.first_bust))
    if not rules.below_zero:
        yield _("No total goes below 0.")


def opening_and_finish(rules: Rules) -> Iterator[str]:
    if rules.opening:
        yield _("Nothing is written for you until you bank {points} or more in one turn.", points=number(rules.opening))
    else:
        yield _("There is no opening: your first bank counts like any other.")
    target = number(rules.target)
    yield {
        "equal_turns": _(
            "When someone reaches {target}, the round is completed. The highest total wins.", target=target
        ),
        "one_more_turn": _(
            "When someone reaches {target}, the others get one more turn. The highest total wins.", target=target
        ),
        "first": _("The first to reach {target} wins at once.", target=target),
        "exact": _(
            "You must land on exactly {target}: a turn that would pass it scores nothing. The round is completed.",
            target=target,
        ),
    }[rules.finish]
    if rules.finish != "first":
        yield {
            "shared": _("Equal totals share the win."),
            "first": _("Of equal totals, the one that got there first wins."),
            "play_off": _("Those who share the top total play on, a round at a time, until one leads."),
        }[rules.tie]
    for pattern, worth in rules.combinations:
        if worth == WIN:
            yield _("Whoever throws {dice} wins at once.", dice=pattern_text(pattern))
