"""Life at a table: who plays and where, how much advice each wants, the target, and ending early."""

from __future__ import annotations

from dataclasses import replace

from app.forms.context import Context, form, heading, present, remark
from app.forms.steps import BACK, HOME, Does, Gone, Next, back_with, change
from app.play import commands as do
from app.text.language import _, number
from app.views import pads
from app.views.form import Form, FormField, FormPart, FormRow
from app.views.view import PlayerView
from scorer import moves
from scorer.notation.lines import read_points


@form(of_game=True)
def players(at: Context) -> Form:
    game = at.game
    seats = (
        at.button(f"{seat}. {each.name}", player(each.number), detail=each.note, dice=False)
        for seat, each in enumerate(game.players, 1)
    )
    if not game.seat:
        return Form(_("Players and game"), tuple(seats))
    thrower = game.players[game.seat - 1].name
    ways = [
        at.button(_("Add a player"), join()),
        at.button(_("Skip {name}'s turn", name=thrower), _playing(at, moves.Skip(), HOME), dice=False),
        at.button(_("Change the target, {target}", target=number(game.target)), target()),
        at.button(_("End the game now"), end()),
        at.button(_("Draw who starts"), at.sending(do.DrawStarter(), HOME)) if game.buttons.draw_starter else None,
    ]
    return Form(_("Players and game"), (FormRow(present(ways), 2), heading(_("Players")), *seats))


@form(of_game=True)
def player(at: Context, who: int) -> Form:
    game, me = at.game, _player(at, who)
    playing = not (game.over or me.retired)
    start = _("Head start: {points}", points=number(me.handicap)) if me.handicap else _("Give a head start")
    ways = [
        at.button(_("Rename"), replace(rename(who), typed=me.name)),
        at.button(start, head_start(who)) if playing and not me.turns else None,
        at.button(_("Leave the game"), leave(who)) if playing else None,
        at.button(_("Come back"), _playing(at, moves.Return(me.name), HOME)) if me.retired and not game.over else None,
    ]
    parts: list[FormPart | None] = [FormRow(present(ways), 2)]
    if playing and len(game.players) > 1:
        others = [other for other in game.players if other is not me]
        seats = (
            at.option(label, at.sending(do.TakeSeat(who, seat)), game.players[seat - 1] is me, dice=False)
            for seat, label in enumerate(_seats(others), 1)
        )
        parts += [heading(_("Seat")), FormRow(tuple(seats), 2)]
    modes = {"always": _("always"), "on_request": _("on request"), "off": _("off")}
    options = (
        at.option(label, at.sending(do.SetAdvice(me.name, mode)), mode == me.advice) for mode, label in modes.items()
    )
    switched_off = remark(_("Advice is off for everyone. The menu turns it on."))
    parts += [heading(_("Advice")), FormRow(tuple(options)) if at.view.advising else switched_off]
    return Form(me.name, present(parts))


@form(of_game=True)
def join(at: Context, seat: int = 0, points: int = 0) -> Form:
    """Seat 0 is the last."""
    game, last = at.game, len(at.game.players) + 1
    seat = min(seat or last, last)
    lowest = max(0, min(each.total for each in game.players if not each.retired))
    seats = (
        at.option(label, change(seat=each), each == seat, dice=False)
        for each, label in enumerate(_seats(list(game.players)), 1)
    )
    starts = (
        at.option(number(each) if each else _("none"), change(points=each), each == points)
        for each in sorted({0, lowest, points})
    )
    ok = at.button(_("Join the game"), lambda: at.send(do.JoinGame(at.typed, seat, points), HOME), "main")
    parts = (
        FormField(_("Name"), focused=True),
        heading(_("Seat")),
        FormRow(tuple(seats), 2),
        heading(_("Head start")),
        FormRow((*starts, at.button(_("Another number"), joiners_head_start()))),
    )
    return Form(_("Add a player"), parts, (ok,), ok.tap)


@form(small=True, of_game=True)
def joiners_head_start(at: Context) -> Form:
    return at.ask_keys(_("Head start"), pads.points(), lambda typed: back_with(points=read_points(typed)))


@form(small=True, of_game=True)
def rename(at: Context, who: int) -> Form:
    name = _player(at, who).name
    return at.ask_text(
        _("Name"), lambda: None if at.typed == name else at.send(do.PlayMove(moves.Rename(name, at.typed)))
    )


@form(small=True, of_game=True)
def head_start(at: Context, who: int) -> Form:
    me = _player(at, who)
    return at.ask_keys(
        _("{name} starts from", name=me.name),
        pads.points(me.handicap),
        lambda typed: at.send(do.PlayMove(moves.Handicap(me.name, read_points(typed))), BACK),
    )


@form(small=True, of_game=True)
def leave(at: Context, who: int) -> Form:
    name = _player(at, who).name
    warning = _("{name} stays on the sheet, and may come back, but cannot win meanwhile.", name=name)
    return at.confirm(_("Leave the game"), warning, _("Leave"), _playing(at, moves.Retire(name), HOME))


@form(small=True, of_game=True)
def target(at: Context) -> Form:
    return at.ask_keys(
        _("Target"),
        pads.points(at.game.target),
        lambda typed: at.send(do.PlayMove(moves.Target(read_points(typed))), HOME),
    )


@form(small=True, of_game=True)
def end(at: Context) -> Form:
    warning = _("The turn in play is dropped, and the highest total wins.")
    return at.confirm(_("End the game now"), warning, _("End it"), _playing(at, moves.End(), HOME))


def _seats(others: list[PlayerView]) -> list[str]:
    return [_("Before {name}", name=others[0].name), *(_("After {name}", name=other.name) for other in others)]


def _player(at: Context, who: int) -> PlayerView:
    for each in at.game.players:
        if each.number == who:
            return each
    raise Gone


def _playing(at: Context, move: moves.Move, then: Next) -> Does:
    return at.sending(do.PlayMove(move), then)
