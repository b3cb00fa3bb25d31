"""Looking back at a game: charts, what the dice gave, and the costliest choices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from app.storage import win_tables
from app.text.language import _, ngettext, number
from app.text.phrases import cost_text
from app.views.view import View
from app.window.background import in_background
from app.window.kv import load_kv
from app.window.link import Link
from app.window.screen import Screen
from app.window.widgets.boxes import Card
from app.window.widgets.chart import Series
from app.window.widgets.typeset import drawn
from scorer.advice.review import Decision, Review, review
from scorer.game import Game
from scorer.keeps import Dice
from scorer.numbers import STEP
from scorer.state import Player

COSTLIEST = 3


class Verdict(Card):
    title = StringProperty()
    text = StringProperty()
    remark = StringProperty()


class ReviewScreen(Screen):
    played: Game = ObjectProperty(rebind=True)
    ready = BooleanProperty(False)
    totals = ObjectProperty(())
    chances = ObjectProperty(())

    def __init__(self, link: Link, view: View, **properties: Any) -> None:
        super().__init__(link, view, **{"played": link.game, **properties})
        game = self.played
        in_background(lambda: review(game, win_tables.load(game.rules)), self._show)  # it solves every turn again

    def _show(self, found: Review) -> None:
        players = self.played.state.players
        self.totals, self.chances = _series(found.totals, players), _series(found.chances, players)
        self.ids.players.fill_with(_luck_and_choices(player, found) for player in players)
        costliest = [self._decision(decision, found.by_chance) for decision in found.decisions[:COSTLIEST]]
        self.ids.decisions.fill_with(costliest or [Verdict(text=_("None cost anything."))])
        self.ready = True

    def _decision(self, decision: Decision, by_chance: bool) -> Verdict:
        def play(keep: Dice, action: str) -> str:
            dice = drawn(keep)
            return (
                _("keep {keep} and bank", keep=dice) if action == "bank" else _("keep {keep} and throw on", keep=dice)
            )

        name = self.played.state.numbered(decision.player).name
        chosen, best = play(decision.kept, decision.action), play(decision.best.dice, decision.best.action)
        return Verdict(
            title=_("{name}, round {round}: {throw}", name=name, round=decision.round, throw=drawn(decision.throw)),
            text=_("Chose to {chosen}. It was better to {best}.", chosen=chosen, best=best),
            remark=cost_text(decision.cost, by_chance),
        )


def _series(points: Sequence[Mapping[int, float]], players: Sequence[Player]) -> tuple[Series, ...]:
    return tuple(Series(p.name, [point.get(p.number) for point in points]) for p in players) if points else ()


def _luck_and_choices(player: Player, found: Review) -> Verdict:
    luck, choices = round(found.luck_points[player.number] / STEP) * STEP, found.choices(player.number)
    if luck > 0:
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
    return Verdict(title=player.name, text=" ".join(lines))


load_kv(__file__)
