"""The advice as a view."""

from __future__ import annotations

from app.text.language import _, number
from app.text.phrases import advice_line, cost_text, dice_text, not_exact_text, percent
from app.views.picks import Pick
from app.views.view import AdviceView, OptionView
from scorer.advice.position import Position
from scorer.advice.ranking import Option
from scorer.advice.table import LARGEST_TARGET
from scorer.advice.takeover import Takeover, advise_takeover
from scorer.game import Game


def advice_view(game: Game, pick: Pick) -> AdviceView | None:
    if pick.advice_mode != "always":
        return None
    if offer := game.offer:
        return _takeover(advise_takeover(Position.of(game.state, game.rules), offer, pick.win_table))
    if not (options := pick.options):
        return None
    views = tuple(_option(option, options[0], game) for option in options)
    return AdviceView(views, views[0].text, _note(options[0], game))


def _takeover(advice: Takeover) -> AdviceView:
    text = (
        _("Take over: {risk} risk", risk=percent(advice.bust_risk))
        if advice.take
        else _("Start afresh with all the dice")
    )
    if advice.by_chance:
        taken, fresh = percent(advice.taken), percent(advice.fresh)
        note = _("Chance of winning: about {taken} by taking over, and {fresh} afresh.", taken=taken, fresh=fresh)
    else:
        taken, fresh = number(advice.taken), number(advice.fresh)
        note = _("On average {taken} points by taking over, and {fresh} afresh.", taken=taken, fresh=fresh)
    return AdviceView((), text, note, advice.take)


def _option(option: Option, best: Option, game: Game) -> OptionView:
    aside = game.state.hand.points
    if option.action == "bank":
        then = _("and bank {points}", points=number(aside + option.points))
    else:
        then = _("and throw {dice}: {risk} risk", dice=dice_text(option.dice_left), risk=percent(option.bust_risk))
    cost = _("best") if option is best else cost_text(best.worth - option.worth, best.win_chance is not None)
    return OptionView(option.dice, option.action, advice_line(option, aside, game.rules), then, cost)


def _note(best: Option, game: Game) -> str:
    if best.win_chance is None:
        note = _("Played for points, this turn is worth {points} on average.", points=number(best.expected_points))
        working = len(game.state.active) > 1 and game.rules.target <= LARGEST_TARGET
        return f"{note} {_('The chances of winning are being worked out.')}" if working else note
    if not_exact := not_exact_text(Position.of(game.state, game.rules)):
        return f"{_('Chance of winning: about {chance}.', chance=percent(best.win_chance))} {not_exact}"
    return _("Chance of winning: {chance}.", chance=percent(best.win_chance, 1))
