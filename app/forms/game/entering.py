"""Entering the turn in play: its total, its dice and its keep. Each form is for the revision that it was opened on."""

from __future__ import annotations

from app.forms.context import Context, form, remark
from app.forms.steps import Next
from app.play import commands as do
from app.text.language import _, number
from app.views import pads
from app.views.form import Form, FormText
from scorer.moves import Turn
from scorer.notation.lines import read_total
from scorer.numbers import STEP


def enter(at: Context, revision: int) -> Next:
    if pads.is_throw(at.typed, at.game.hand.dice_left):
        return at.send(do.TypeThrow(pads.dice_of(at.typed)), revision=revision)
    return _write_total(at, revision, at.typed)


@form(small=True, of_game=True)
def total(at: Context, revision: int) -> Form:
    at.runtime.check(do.TypeTotal, revision)
    title = _("Points for {name}", name=_thrower(at))
    return at.ask_keys(title, pads.total(), lambda typed: _write_total(at, revision, typed))


def _write_total(at: Context, revision: int, typed: str) -> Next:
    points = read_total(typed)
    if pads.is_far_out(at.played, points) and not at.played.refusal(Turn(points)):
        return far_total(revision, points)
    return at.send(do.TypeTotal(points), revision=revision)


@form(small=True, of_game=True)
def far_total(at: Context, revision: int, points: int) -> Form:
    """Enter confirms nothing here, since it was Enter that sent the slip."""
    at.runtime.check(do.TypeTotal, revision)
    meant = points // 10
    return at.dialog(
        _("Did {name} get {points} in one turn?", name=_thrower(at), points=number(points)),
        FormText(_("That is far more than most turns give, and may decide the game.")),
        at.button(_("Yes, {points}", points=number(points)), at.sending(do.TypeTotal(points), revision=revision)),
        at.button(_("No, {points}", points=number(meant)), at.sending(do.TypeTotal(meant), revision=revision))
        if meant % STEP == 0
        else None,
        at.button(_("Type it again"), total(revision)),
    )


@form(small=True, of_game=True)
def throw(at: Context, revision: int) -> Form:
    at.runtime.check(do.TypeThrow, revision)
    return at.ask_faces(
        _("What did {name} throw?", name=_thrower(at)),
        pads.faces(at.game.hand.dice_left),
        lambda typed: at.send(do.TypeThrow(pads.dice_of(typed)), revision=revision),
        at.local(_("Take a photo"), "photo"),
    )


@form(small=True, of_game=True)
def fix_die(at: Context, revision: int, place: int) -> Form:
    at.runtime.check(do.FixDie, revision)
    return at.ask_faces(
        _("What does the die show?"),
        pads.faces(1),
        lambda typed: at.send(do.FixDie(place, pads.dice_of(typed)[0]), revision=revision),
    )


@form(small=True, of_game=True)
def advice(at: Context, revision: int) -> Form:
    at.runtime.check(do.PickKeep, revision)
    given = at.game.advice
    options = [
        at.button(option.text, at.sending(do.PickKeep(option.dice), revision=revision), detail=option.cost)
        for option in (given.options if given else ())
    ]
    title = given.text if given and not options else _("What to keep")
    return at.dialog(title, remark(given.note if given else ""), *options)


def _thrower(at: Context) -> str:
    return next((player.name for player in at.game.players if player.throwing), "")
