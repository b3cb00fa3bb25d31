"""Choosing the rules of a new game, or changing those of the game in play."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from app.forms.context import Context, form, heading, present, remark
from app.forms.steps import BACK, HOME, Next, Then, back_with, change
from app.play import commands as do
from app.text.language import _, joined, number
from app.views import pads
from app.views.form import Form, FormCard, FormPart, FormRow, FormText
from app.views.rules import settings
from app.views.rules.score_table import score_table
from app.views.rules.settings import RULES
from scorer.combinations import WIN, Worth, checked_pattern
from scorer.errors import BadName, BadRules
from scorer.moves import NewRules
from scorer.names import LONGEST_NAME, tidy_name
from scorer.notation.lines import read_points
from scorer.rules import SWITCHES, Rules


@form()
def house_rules(at: Context, rules: Rules, base: Rules) -> Form:
    """`base` is the named rules that `rules` were changed from."""
    return Form(_("Rules"), _editor(at, rules, base), (at.button(_("Done"), BACK, "main"),))


@form(of_game=True)
def new_rules(at: Context, rules: Rules, base: Rules) -> Form:
    state = at.played.state
    changes = rules.changes_from(state.next_rules or state.rules)
    ok = at.button(_("Play on with these rules"), lambda: _play_on(at, changes), "main")
    note = FormText(_("They hold from the next turn. What is written stays as it is."))
    return Form(_("Change the rules"), (note, *_editor(at, rules, base)), (ok,))


def _play_on(at: Context, changes: dict[str, Any]) -> Next:
    return at.send(do.PlayMove(NewRules(changes)), HOME) if changes else HOME


def _editor(at: Context, rules: Rules, base: Rules) -> tuple[FormPart, ...]:
    own, named = rules.changes_from(base), settings.all_named(at.settings.named_rules())
    chosen = next((each for each in reversed(named) if each.rules == base), None)

    def choose(other: Rules) -> Then:
        """What has been changed by hand stays."""
        return change(base=other, rules=_with(other, **own))

    changes = (
        FormText(_("Your changes: {changes}.", changes=settings.changes_text(own))),
        FormRow(
            (
                at.button(_("Drop the changes"), change(rules=base)),
                at.button(_("Remember these rules"), remember(rules)),
            )
        ),
    )
    parts = [
        *(
            at.option(each.name, partial(choose, each.rules), each is chosen, detail=each.line, dice=False)
            for each in named
        ),
        FormCard(changes) if own else None,
        heading(_("Score table")),
        score_table(rules),
        heading(_("House rules")),
        *(_setting(at, rules, key) for key in RULES),
        heading(_("Own combinations")),
        *(
            at.button(
                joined([settings.pattern_text(pattern), settings.worth_text(worth)], ": "), worth_of(rules, pattern)
            )
            for pattern, worth in rules.combinations
        ),
        at.button(_("Add a combination"), combination(rules)),
        at.button(_("Forget {name}", name=chosen.name), forget(chosen.name), "quiet", dice=False)
        if chosen and chosen.own
        else None,
    ]
    return present(parts)


def _setting(at: Context, rules: Rules, key: str) -> FormPart:
    value, line = getattr(rules, key), _(RULES[key].line)
    if key in SWITCHES:
        return at.switch(settings.label_of(key), value, lambda: change(rules=_with(rules, **{key: not value})), line)
    return at.button(settings.setting_text(key, value), one_rule(rules, key), detail=line)


@form(small=True)
def one_rule(at: Context, rules: Rules, key: str) -> Form:
    words, now = _words(key), getattr(rules, key)
    options = (
        at.option(settings.value_text(key, value), partial(_set, rules, key, value), value == now)
        for value in words.values
    )
    other = at.button(_("Another number"), rule_number(rules, key), "quiet")
    return at.dialog(_(words.label), remark(_(words.line)), *options, other if settings.takes_any_number(key) else None)


@form(small=True)
def rule_number(at: Context, rules: Rules, key: str) -> Form:
    return at.ask_keys(
        _(_words(key).label), pads.points(int(getattr(rules, key))), lambda typed: _set(rules, key, read_points(typed))
    )


@form(small=True)
def combination(at: Context, rules: Rules) -> Form:
    note = _("Two to six faces, such as 12345, or letters that stand for any faces: aaabb is a full house.")
    return at.ask_text(_("Which dice?"), lambda: worth_of(rules, checked_pattern(at.typed)), note)


@form(small=True)
def worth_of(at: Context, rules: Rules, pattern: str) -> Form:
    own = dict(rules.combinations)
    now = own.pop(pattern, None)

    def accept(worth: Worth) -> Then:
        return _set(rules, "combinations", own | {pattern: worth})

    more = [
        at.option(_("It wins the game"), partial(accept, WIN), now == WIN),
        at.button(_("Remove"), partial(_set, rules, "combinations", own)) if now else None,
    ]
    return at.ask_keys(
        _("Points for {name}", name=settings.pattern_text(pattern)),
        pads.points(now if isinstance(now, int) else None),
        lambda typed: accept(read_points(typed)),
        FormRow(present(more)),
    )


@form(small=True)
def remember(at: Context, rules: Rules) -> Form:
    def accept() -> Next:
        name = tidy_name(at.typed)[:LONGEST_NAME]
        taken = (each.name.casefold() for each in settings.all_named(at.settings.named_rules()))
        if not name or name.casefold() in taken:
            raise BadName("give the rules a name that is not in use")
        return at.send(do.NameRules(name, rules), back_with(base=rules))

    return at.ask_text(_("A name for these rules"), accept)


@form(small=True)
def forget(at: Context, name: str) -> Form:
    warning = _("They are taken off the list. Games that were played by them stay as they are.")
    return at.confirm(_("Forget {name}", name=name), warning, _("Forget them"), at.sending(do.NameRules(name, None)))


def _words(key: str) -> settings.RuleWords:
    if key not in RULES:
        raise BadRules("there is no such rule")
    return RULES[key]


def _set(rules: Rules, key: str, value: Any) -> Then:
    return back_with(rules=_with(rules, **{key: value}))


def _with(rules: Rules, **changes: Any) -> Rules:
    """A refusal calls the rule by its name on the screen, and not by its key in a file."""
    try:
        return replace(rules, **changes)
    except BadRules as error:
        key, nearest = error.details.get("key"), error.details.get("nearest")
        if key not in RULES or not isinstance(nearest, int):
            raise
        raise BadRules(
            "{rule} cannot be {value} here. The nearest that works is {nearest}",
            rule=settings.label_of(str(key)),
            value=error.details["value"],
            nearest=number(nearest),
        ) from error
