"""What the players must have done, given the game so far and the next throw."""

from __future__ import annotations

from app.following.prompts import Choice, Kind, Prompt, Verdict
from app.text.language import _, explain, number
from scorer.game import Game
from scorer.keeps import Dice, holds, legal_keeps, spell
from scorer.moves import Bank, Bust, Keep, Throw
from scorer.rules import DICE
from vision.tracker import Rest


def infer(game: Game, rest: Rest, in_view: Dice = (), tapped: Dice = ()) -> Verdict:
    """`in_view` is the dice of the last throw that still lie there, and `tapped` a keep picked on the screen."""
    hand, count = game.state.hand, len(rest.thrown)
    if count > DICE:
        return _ask(game, rest, Kind.COUNT, _("{count} dice are too many.", count=count))
    if count == DICE and hand.begun:
        return _after_six(game, rest, tapped)
    if hand.throw:
        return _after_keep(game, rest, in_view, tapped)
    if count != hand.dice_left:
        return _ask(game, rest, Kind.COUNT, count_text(count, hand.dice_left))
    return Verdict(_thrown(game, rest))


def closing_keeps(game: Game) -> list[Game]:
    """The game after each keep that could end this turn, the best bank first."""
    hand = game.state.hand
    if not hand.throw:
        return [game]
    kept = [game.play(Keep(dice)) for dice in legal_keeps(hand.throw, game.rules)]
    return sorted(kept, key=lambda after: -_banked_points(after))


def ended(game: Game) -> Game:
    """The turn as it ends when the dice are passed on: banked if it may be, and otherwise lost."""
    return game.play(Bust() if game.refusal(Bank()) else Bank())


def _banked_points(game: Game) -> int:
    number = game.state.player.number
    return max(ended(game).state.numbered(number).entries[-1].points, 0)


def _thrown(game: Game, rest: Rest) -> Game:
    return game if game.state.over else game.play(Throw(tuple(rest.values)))


def _ask(game: Game, rest: Rest, kind: Kind, text: str, *choices: Choice) -> Verdict:
    return Verdict(game, Prompt(kind, rest.time, text, (*choices, not_a_throw(game)), rest))


def count_text(seen: int, expected: int) -> str:
    return _("Dice seen: {count}. Expected: {left}.", count=seen, left=expected)


def not_a_throw(game: Game) -> Choice:
    return Choice(_("Not a throw"), game, is_throw=False)


def _keep_choice(game: Game, keep: Dice, rest: Rest) -> Choice:
    return Choice(_("Kept {keep}", keep=spell(keep)), _thrown(game.play(Keep(keep)), rest))


def _after_keep(game: Game, rest: Rest, in_view: Dice, tapped: Dice) -> Verdict:
    throw = game.state.hand.throw
    size, keeps = len(throw) - len(rest.thrown), legal_keeps(throw, game.rules)
    fitting = sorted(
        (keep for keep in keeps if len(keep) == size and holds(keep, in_view)), key=lambda keep: keep != tapped
    )
    choices = [_keep_choice(game, keep, rest) for keep in fitting]
    if in_view in keeps and len(in_view) < size:
        # Keepers in view are seldom only some of the keepers; more likely a thrown die is out of sight.
        return _ask(game, rest, Kind.COUNT, count_text(len(rest.thrown), len(throw) - len(in_view)), *choices)
    if len(choices) == 1 and len(in_view) == size:
        return Verdict(choices[0].game)
    if choices:
        text = _("Assumed that {name} kept {keep}.", name=game.state.player.name, keep=spell(fitting[0]))
        return Verdict(choices[0].game, Prompt(Kind.NOTE, rest.time, text, tuple(choices[1:]), rest))
    lost = Choice(_("The turn is lost"), game.play(Bust()), is_throw=False)
    if size == len(in_view) and (refusal := game.refusal(Keep(in_view)) if in_view else None):
        # The keepers may have been misread or mixed up, so the keeps that fit the count are offered too.
        meant = [_keep_choice(game, keep, rest) for keep in keeps if len(keep) == size]
        return _ask(game, rest, Kind.ILLEGAL_KEEP, explain(refusal), *meant, lost)
    if size == 0:
        return _ask(game, rest, Kind.ILLEGAL_KEEP, _("At least one scoring die must be kept."), lost)
    text = _(
        "No keep from {throw} leaves {count} to throw. Type a missed throw, or the turn's total.",
        throw=spell(throw),
        count=len(rest.thrown),
    )
    return _ask(game, rest, Kind.COUNT, text)


def _after_six(game: Game, rest: Rest, tapped: Dice) -> Verdict:
    name, kept = game.state.player.name, closing_keeps(game)
    kept.sort(key=lambda after: after.state.hand.kept[-1] != tapped)
    hot = next((after for after in kept if after.state.hand.hot), None)
    best = kept[0]
    if hot is not None:
        same = _thrown(hot, rest)
        if hot.refusal(Bank()):
            return Verdict(same)
        banked = Choice(_("No, banked {points}", points=number(best.state.hand.points)), _thrown(ended(best), rest))
        text = _("Hot dice: is this still {name}?", name=name)
        return Verdict(same, Prompt(Kind.WHOSE_THROW, rest.time, text, (Choice(_("Yes"), same), banked), rest))
    points = number(best.state.hand.points)
    if refusal := best.refusal(Bank()):
        text, others = _("Nothing is written for {name}.", name=name) + " " + explain(refusal), []
    else:
        text = _("{name} banked {points}.", name=name, points=points)
        others = [
            Choice(_("Banked {points}", points=number(other.state.hand.points)), _thrown(ended(other), rest))
            for other in kept[1:]
            if not other.refusal(Bank())
        ]
    return Verdict(_thrown(ended(best), rest), Prompt(Kind.NOTE, rest.time, text, (*others, not_a_throw(game)), rest))
