"""All of a question or an assumption, where the play screen has no room for it."""

from __future__ import annotations

from app.forms.context import Context, form, remark
from app.forms.steps import BACK, Gone
from app.play import commands as do
from app.text.language import _
from app.views import pads
from app.views.form import Form, FormDice, FormPicture
from app.views.view import QuestionView


@form(small=True, of_game=True)
def question(at: Context, id: int) -> Form:
    asked = _find(at, id)
    places = range(len(asked.dice) + asked.may_add)
    taps = tuple(at.tap(asked_die(id, asked.dice, place)) for place in places)
    others = [each for each in (*at.game.questions, *at.game.notes) if each.id != id]
    return at.dialog(
        asked.text,
        FormPicture(asked.picture) if asked.picture else None,
        FormDice(asked.dice, taps, asked.unsure) if asked.dice else None,
        remark(_("Tap a die to change it.") if asked.dice else ""),
        *(at.button(choice.label, at.sending(do.Answer(id, choice.key))) for choice in asked.choices),
        *(at.button(each.text, question(each.id), "quiet") for each in others),
    )


@form(small=True, of_game=True)
def asked_die(at: Context, id: int, dice: tuple[int, ...], place: int) -> Form:
    """A place after the last die adds one."""
    if _find(at, id).dice != dice:
        raise Gone
    others = dice[:place] + dice[place + 1 :]
    return at.ask_faces(
        _("What does the die show?"),
        pads.faces(1),
        lambda typed: at.send(do.ConfirmDice(id, others + pads.dice_of(typed))),
        at.button(_("Not a die"), at.sending(do.ConfirmDice(id, others))) if others and others != dice else None,
    )


@form(small=True, of_game=True)
def picture(at: Context, title: str, name: str) -> Form:
    close = at.button(_("Close"), BACK)
    return Form(title, (FormPicture(name),), (close,), close.tap)


def _find(at: Context, id: int) -> QuestionView:
    for asked in (*at.game.questions, *at.game.notes):
        if asked.id == id:
            return asked
    raise Gone
