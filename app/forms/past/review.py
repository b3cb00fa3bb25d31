"""Looking back at a game: charts, what the dice gave, and the costliest choices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from app.forms.context import Context, form, heading, present, remark
from app.forms.past.saved import game_of
from app.storage import win_tables
from app.text.language import _, joined, ngettext, number
from app.text.phrases import cost_text, percent, spelt
from app.views.form import Form, FormCard, FormGraph, FormPart, FormText
from app.views.podium import graph
from app.views.sheet import colour_of
from app.views.view import Trace
from scorer.advice import review as reviewing
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Throw
from scorer.numbers import STEP
from scorer.state import Player

COSTLIEST = 3


@form(slow=True)
def review(at: Context, id: str = "") -> Form:
    game = game_of(at, id)
    found, players = reviewing.review(game, win_tables.load(game.rules)), game.state.players
    along = _("Turn by turn")
    parts: list[FormPart | None] = [
        heading(_("Totals")),
        FormCard((FormGraph(graph(_traces(found.totals, players), game.rules.target, along)),)),
    ]
    if found.chances:
        chances = graph(_traces(found.chances, players), 1, along, percent)
        parts += [heading(_("Chance of winning")), FormCard((FormGraph(chances),))]
    parts.append(heading(_("Luck and choices")))
    if not any(isinstance(move, Throw) for move in game.moves):
        parts.append(FormText(_("Only totals were typed, and they tell nothing of luck or choices.")))
        return Form(_("Look back"), present(parts))
    parts += [_luck_and_choices(game, player, found) for player in players]
    costliest: list[FormPart] = [_decision(game, decision, found.by_chance) for decision in found.decisions[:COSTLIEST]]
    parts += [heading(_("Costliest choices")), *(costliest or [FormText(_("None cost anything."))])]
    return Form(_("Look back"), present(parts))


def _traces(points: Sequence[Mapping[int, float]], players: Sequence[Player]) -> tuple[Trace, ...]:
    return tuple(Trace(p.name, colour_of(p), tuple(point.get(p.number) for point in points)) for p in players)


def _luck_and_choices(game: Game, player: Player, found: reviewing.Review) -> FormCard:
    played = [entry for entry in player.entries if entry.outcome != "skip"]
    seen = sum(any(isinstance(game.moves[move], Throw) for move in entry.moves) for entry in played)
    luck, choices = round(found.luck_points[player.number] / STEP) * STEP, found.choices(player.number)
    if not seen:
        lines = [_("No dice were seen, so luck cannot be judged.")]
    elif luck > 0:
        lines = [_("Lucky: the dice gave {points} points more than usual.", points=number(luck))]
    elif luck < 0:
        lines = [_("Unlucky: the dice gave {points} points less than usual.", points=number(-luck))]
    else:
        lines = [_("Neither lucky nor unlucky.")]
    if choices.made:
        made, best = choices.made, choices.best
        lines.append(
            ngettext("Chose best {best} of {count} time.", "Chose best {best} of {count} times.", made, best=best)
        )
    if choices.points_lost >= STEP:
        lines.append(_("The other choices cost about {points} points.", points=number(choices.points_lost)))
    left_out = _("Judged on {part} of {all} turns: the rest were typed as totals.", part=seen, all=len(played))
    partly = remark(left_out) if 0 < seen < len(played) else None
    return FormCard(present([heading(player.name), FormText(joined(lines)), partly]))


def _decision(game: Game, decision: reviewing.Decision, by_chance: bool) -> FormCard:
    def play(keep: Dice, action: str) -> str:
        dice = spelt(keep)
        return _("keep {keep} and bank", keep=dice) if action == "bank" else _("keep {keep} and throw on", keep=dice)

    name = game.state.numbered(decision.player).name
    chosen, best = play(decision.kept, decision.action), play(decision.best.dice, decision.best.action)
    title = _("{name}, round {round}: {throw}", name=name, round=decision.round, throw=spelt(decision.throw))
    return FormCard(
        (
            FormText(title, "heading"),
            FormText(_("Chose to {chosen}. It was better to {best}.", chosen=chosen, best=best)),
            FormText(cost_text(decision.cost, by_chance), "remark"),
        )
    )
