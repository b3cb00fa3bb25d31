"""Who plays and by which rules, in a new game or a rematch."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from app.forms.context import Context, form, heading, present, remark
from app.forms.past.records import tonight
from app.forms.setup.house_rules import house_rules
from app.forms.steps import BACK, HOME, Address, Gone, Next, Then, back_with, change
from app.play import commands as do
from app.storage.errors import StoreError
from app.storage.records import careers
from app.text.language import _
from app.views import wording
from app.views.form import Form, FormButton, FormField, FormRow
from app.views.rules import settings
from scorer.names import checked_names
from scorer.rules import Rules

RECENT_GAMES, MOST_OFFERED = 50, 12  # whose names are offered


@form()
def new_game(
    at: Context,
    names: tuple[str, ...] | None = None,
    rules: Rules | None = None,
    draw: bool = False,
    first: bool = False,
) -> Form:
    """It begins with those at the table, and their rules. The `first` game has no screen to go back to."""
    seated = tuple(player.name for player in at.view.game.players if not player.retired) if at.view.game else ()
    return _new_game(at, seated if names is None else names, rules or at.runtime.usual_rules, draw, first)


def _new_game(at: Context, names: tuple[str, ...], rules: Rules, draw: bool, first: bool) -> Form:
    def choose_rules() -> Then:
        at.settings.reload()  # another window may have named some
        return Then(
            changes={"rules": rules}, open=house_rules(rules, settings.nearest(rules, at.settings.named_rules()).rules)
        )

    def with_typed() -> tuple[str, ...]:
        return checked_names([*names, at.typed]) if at.typed.strip() or not names else names

    def start() -> Next:
        seated, game = with_typed(), at.runtime.game
        if game and wording.is_unfinished(game):
            return Then(changes={"names": seated}, clear=True, open=set_aside(seated, rules, draw))
        return at.send(do.NewGame(seated, rules, draw), HOME)

    def add() -> Next:
        return Then(changes={"names": checked_names([*names, at.typed])}, clear=True)

    name, line = settings.described(rules, at.settings.named_rules())
    seated = {each.casefold() for each in names}
    known = [
        at.button(f"+ {each}", change(names=(*names, each)), "quiet", dice=False)
        for each in _known_names(at)
        if each.casefold() not in seated
    ]
    starters = (
        at.option(_("The first one starts"), change(draw=False), not draw),
        at.option(_("Draw who starts"), change(draw=True), draw),
    )
    parts = [
        heading(_("Players")),
        remark(_("Add everyone, in the order that they throw. Tap a name to correct it.")),
        *(_seat(at, names, place) for place in range(len(names))),
        FormRow((FormField(_("Name")), at.button(_("Add"), add, narrow=True))),
        FormRow(tuple(known), 2) if known else None,
        FormRow(starters) if len(names) > 1 else None,
        heading(_("Rules")),
        at.button(name, choose_rules, detail=line, dice=False),
    ]
    foot = [at.button(_("Menu"), Address("menu"), narrow=True)] if first else []
    foot.append(at.button(_("Start the game"), start, "main"))
    return Form(_("New game"), present(parts), tuple(foot), at.tap(lambda: add() if at.typed.strip() else start()))


def _seat(at: Context, names: tuple[str, ...], place: int) -> FormRow:
    name, others = names[place], names[:place] + names[place + 1 :]
    buttons: list[FormButton] = [
        at.button(f"{place + 1}. {name}", replace(seated_name(names, place), typed=name), "quiet", dice=False)
    ]
    if place:
        earlier = change(names=(*others[: place - 1], name, *others[place - 1 :]))
        buttons.append(at.button("↑", earlier, narrow=True, described=_("Move {name} up", name=name)))
    remove = _("Remove {name}", name=name)
    buttons.append(at.button("\N{MULTIPLICATION SIGN}", change(names=others), narrow=True, described=remove))
    return FormRow(tuple(buttons))


@form(small=True)
def seated_name(at: Context, names: tuple[str, ...], place: int) -> Form:
    return at.ask_text(
        _("Name"), lambda: back_with(names=checked_names([*names[:place], at.typed, *names[place + 1 :]]))
    )


@form(small=True)
def set_aside(at: Context, names: tuple[str, ...], rules: Rules, draw: bool) -> Form:
    players = wording.listed([player.name for player in at.game.players])
    return at.confirm(
        _("This game is not finished"),
        _("The game of {names} is saved, and can be taken up again under Past games.", names=players),
        _("Start the new game"),
        at.sending(do.NewGame(names, rules, draw), HOME),
    )


@form(small=True, of_game=True)
def rematch(at: Context) -> Form:
    if not at.game.over:
        raise Gone
    active, due = at.played.state.active, wording.next_starter(at.played)
    starters = tuple(
        at.button(player.name, at.sending(do.Rematch(seat), BACK), "main" if seat == due else "plain", dice=False)
        for seat, player in enumerate(active, 1)
    )
    draw = at.button(_("Draw who starts"), at.sending(do.Rematch(draw=True), BACK), "quiet")
    return at.dialog(
        _("Who starts the rematch?"), remark(tonight(at)), FormRow(starters, 2), draw if active[1:] else None
    )


def _known_names(at: Context) -> list[str]:
    with suppress(StoreError):
        records = (record for listing in at.settings.store.listings(RECENT_GAMES) for record in listing.records)
        return [record.name for record in careers(records)][:MOST_OFFERED]
    return []
