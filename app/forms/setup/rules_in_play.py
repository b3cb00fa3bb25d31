"""The rules of the game in hand: how to play by them, and what scores."""

from __future__ import annotations

from app.forms.context import Context, form, heading, present, remark
from app.forms.setup.house_rules import new_rules
from app.text.language import _
from app.views.form import Form, FormCard, FormTable, FormText
from app.views.rules import how_to_play, settings
from app.views.rules.score_table import score_table


@form()
def rules_in_play(at: Context) -> Form:
    game, own = at.runtime.game, at.settings.named_rules()
    rules = (game.state.next_rules or game.rules) if game else at.runtime.usual_rules
    name, line = settings.described(rules, own)
    in_force = tuple(
        (settings.label_of(key), settings.value_text(key, value))
        for key in settings.RULES
        if (value := getattr(rules, key))
    )
    parts = [
        heading(name),
        remark(line),
        FormText(_("These hold from the next turn."), tone="question") if game and rules != game.rules else None,
        score_table(rules),
        heading(_("A turn")),
        *map(FormText, how_to_play.a_turn(rules)),
        heading(_("Opening and finish")),
        *map(FormText, how_to_play.opening_and_finish(rules)),
        heading(_("In this game")),
        FormCard((FormTable(in_force),)),
    ]
    change = at.button(_("Change the rules"), new_rules(rules, settings.nearest(rules, own).rules))
    return Form(_("Rules"), present(parts), (change,) if game and not game.state.over else ())
