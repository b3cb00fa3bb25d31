"""One turn as the camera saw it, and every way to mend it. Each mend shows its effect first."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from app.forms.context import REFUSALS, Context, form, present, remark
from app.forms.game.questions import picture
from app.forms.steps import BACK, HOME, Address, Next
from app.play import commands as do
from app.text.language import _, joined, number
from app.text.phrases import spelt
from app.views import pads
from app.views.form import Form, FormCard, FormDice, FormPicture, FormRow, FormText
from app.views.view import KeepView, Keypad, MendPreview, ThrowView
from scorer.errors import OutOfOrder
from scorer.notation.lines import read_total
from scorer.numbers import STEP

LISTED_TOTALS = range(0, 4500, STEP)  # nearly every turn
_OF_THE_WHOLE_TURN = (do.ChangeTotal, do.AddTurn, do.RemoveTurn, do.GiveTurn)


@form(of_game=True)
def turn(at: Context, player: int, round: int) -> Form:
    detail = at.runtime.turn(player, round)
    finished, throws = detail.outcome != "open", detail.throws

    def mend(label: str, command: do.MendCommand) -> Any:
        return at.button(label, partial(_offer, at, command))

    ways = [
        at.button(_("Change the total"), totals(player, round, False)) if finished else None,
        at.button(_("Another player's turn"), whose(player, round)) if len(at.game.players) > 1 else None,
        at.button(_("Add a turn before"), totals(player, round, True)),
        mend(_("Remove the turn"), do.RemoveTurn(player, round)) if finished else None,
        mend(_("Threw on, did not bank"), do.JoinTurns(player, round)) if detail.outcome == "bank" and throws else None,
    ]
    parts = [
        FormText(detail.summary, "heading", "loss" if detail.struck or detail.points < 0 else ""),
        FormText(_("Struck out: {reason}", reason=detail.struck), tone="loss") if detail.struck else None,
        FormRow(present(ways), 2),
        remark(_("Tap a die to change it.") if throws else _("No throws are written for this turn.")),
        *(_throw_card(at, player, round, place, throw) for place, throw in enumerate(throws)),
        at.button(_("Add a throw at the end"), missed_throw(player, round, len(throws))),
    ]
    return Form(detail.title, present(parts))


def _throw_card(at: Context, player: int, round: int, place: int, throw: ThrowView) -> FormCard:
    title, line, dice = _("Throw {number}", number=place + 1), throw.line, throw.dice
    mark = _("in question") if throw.unsettled else _("changed afterwards") if throw.revised else ""
    kept = _("Set aside: {keep}", keep=_keep_text(throw.kept)) if throw.kept else _("Nothing set aside")
    ways = [
        at.button(_("Not a throw"), partial(_offer, at, do.StrikeThrow(line))),
        at.button(_("Add a throw before"), missed_throw(player, round, place)),
        at.button(_("The next player threw it"), partial(_offer, at, do.SplitTurn(line))) if place else None,
    ]
    taps = tuple(at.tap(thrown_die(player, round, line, dice, die)) for die in range(len(dice)))
    parts = [
        FormText(joined([title, mark], ": "), "remark", "question" if mark else ""),
        FormText(_("Struck out: {reason}", reason=throw.struck), tone="loss") if throw.struck else None,
        FormPicture(throw.picture, at.tap(picture(title, throw.picture))) if throw.picture else None,
        FormDice(dice, taps, lost=not throw.keeps),
        at.button(kept, keep(player, round, line, dice), "quiet") if throw.keeps else None,
        FormRow(present(ways)),
    ]
    return FormCard(present(parts), "question" if throw.unsettled else "")


def _keep_text(keep: KeepView) -> str:
    return _("{dice} for {points}", dice=spelt(keep.dice), points=number(keep.points))


def _throw(at: Context, player: int, round: int, line: int, dice: tuple[int, ...]) -> ThrowView:
    """The camera may have changed its mind since the form was opened."""
    for throw in at.runtime.turn(player, round).throws:
        if (throw.line, throw.dice) == (line, dice):
            return throw
    raise OutOfOrder("that turn has changed meanwhile; look again")


@form(small=True, of_game=True)
def thrown_die(at: Context, player: int, round: int, line: int, dice: tuple[int, ...], place: int) -> Form:
    _throw(at, player, round, line, dice)
    others = dice[:place] + dice[place + 1 :]
    return at.ask_faces(
        _("What does the die show?"),
        pads.faces(1),
        lambda typed: _offer(at, do.ChangeThrow(line, tuple(sorted(others + pads.dice_of(typed))))),
    )


@form(small=True, of_game=True)
def keep(at: Context, player: int, round: int, line: int, dice: tuple[int, ...]) -> Form:
    throw = _throw(at, player, round, line, dice)
    options = (
        at.option(_keep_text(each), partial(_offer, at, do.ChangeKeep(line, each.dice)), each == throw.kept)
        for each in throw.keeps
    )
    return at.dialog(_("What was set aside?"), *options)


@form(small=True, of_game=True)
def missed_throw(at: Context, player: int, round: int, place: int) -> Form:
    return at.ask_keys(
        _("The missing throw"),
        pads.faces(at.played.rules.dice),
        lambda typed: _offer(at, do.AddThrow(player, round, place, pads.dice_of(typed))),
    )


@form(small=True, of_game=True)
def totals(at: Context, player: int, round: int, missed: bool) -> Form:
    """A turn's total in one tap: that of this turn, or of one that was `missed` before it."""
    title, now, accept = _about_a_total(at, player, round, missed)
    options = tuple(at.option(number(points), partial(accept, points), points == now) for points in LISTED_TOTALS)
    other = typed_total(player, round, missed)
    foot = (at.button(_("Cancel"), BACK, "quiet"), at.button(_("Another number"), other))
    return Form(title, (FormRow(options, 5),), foot, digit=at.tap(lambda: replace(other, typed=at.typed)))


@form(small=True, of_game=True)
def typed_total(at: Context, player: int, round: int, missed: bool) -> Form:
    title, now, accept = _about_a_total(at, player, round, missed)
    keypad: Keypad = pads.total(now)
    return at.ask_keys(title, keypad, lambda typed: accept(read_total(typed)))


def _about_a_total(at: Context, player: int, round: int, missed: bool) -> tuple[str, int | None, Callable[[int], Next]]:
    detail = at.runtime.turn(player, round)
    if missed:
        return _("What did the missing turn give?"), None, lambda points: _offer(at, do.AddTurn(player, round, points))
    now = None if detail.outcome == "skip" else detail.points
    return (
        _("What did the turn give?"),
        now,
        lambda points: None if points == now else _offer(at, do.ChangeTotal(player, round, points)),
    )


@form(small=True, of_game=True)
def whose(at: Context, player: int, round: int) -> Form:
    others = (
        at.button(other.name, partial(_offer, at, do.GiveTurn(player, round, other.number)), dice=False)
        for other in at.game.players
        if other.number != player
    )
    return at.dialog(_("Whose turn was it?"), *others)


def _offer(at: Context, mend: do.MendCommand) -> Address | None:
    """Raises the refusal of a mend that cannot be made. One that changes nothing is passed over."""
    return effect(mend) if _ways(at, mend)[0][1].lines else None


@form(small=True, of_game=True)
def effect(at: Context, mend: do.MendCommand) -> Form:
    ways, then = _ways(at, mend), HOME if isinstance(mend, _OF_THE_WHOLE_TURN) else BACK
    if len(ways) == 1:
        ok = at.button(_("Change it"), at.sending(ways[0][0], then), "main")
        return at.dialog(_("What this changes"), *map(FormText, ways[0][1].lines), ok=ok)
    labels = _("Move them along the table"), _("Leave them with their players")
    cards = (
        FormCard((*map(FormText, preview.lines), at.button(label, at.sending(way, then), "main")))
        for label, (way, preview) in zip(labels, ways, strict=True)
    )
    return at.dialog(_("What about the later turns?"), *cards)


def _ways(at: Context, mend: Any) -> list[tuple[do.MendCommand, MendPreview]]:
    """Where a turn comes or goes, the later ones may have been out of step, or may not."""
    ways, refusals = [], []
    for way in [replace(mend, shift=shift) for shift in (True, False)] if hasattr(mend, "shift") else [mend]:
        try:
            ways.append((way, at.runtime.preview(way)))
        except REFUSALS as refusal:
            refusals.append(refusal)
    if not ways:
        raise refusals[0]
    return ways[:1] if ways[0][1].lines == ways[-1][1].lines else ways
