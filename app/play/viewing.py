"""Builds the view of a game."""

from __future__ import annotations

from dataclasses import replace

from app.following.follower import Follower
from app.play import asking
from app.play.advising import advice_view
from app.play.match import Match
from app.play.saving import SavedGame
from app.storage.settings import Settings
from app.text.language import _, explain, number
from app.text.phrases import dice_text, throw_remark
from app.views import wording
from app.views.picks import shown_dice
from app.views.podium import lost_in, podium
from app.views.sheet import Sheet
from app.views.view import AdviceView, BustView, Button, Buttons, GameView, HandView, KeepView, Podium, QuestionView
from scorer.errors import BelowLeastBank, IllegalMove, MustThrowOn, NotOpened
from scorer.game import Game
from scorer.keeps import Dice, legal_keeps
from scorer.moves import Bank, Keep, Move, Throw
from scorer.rules import DICE


class Viewer:
    """For one match. It remembers what is costly to work out again."""

    def __init__(self, match: Match, saved: SavedGame, settings: Settings) -> None:
        self._match, self._saved, self._settings = match, saved, settings
        self._sheet = Sheet()
        self._podium: tuple[Game, Podium] | None = None

    def view(self) -> GameView:
        match, saved, questions = self._match, self._saved, self.questions()
        game, state = match.game, match.game.state
        declared = state.over and not questions
        players = self._sheet.players(game, saved.unsettled, saved.revised, declared)
        hand, advice = _hand(match, saved.unsettled), advice_view(match)
        return GameView(
            saved.id,
            tuple(replace(player, advice=self._settings.advice_for(player.name)) for player in players),
            game.seat,
            state.round,
            max(player.rounds_played for player in state.players),
            game.rules.target,
            game.rules.opening,
            state.last_round,
            state.over,
            wording.headline(game, declared),
            wording.situation(game, hand.points),
            hand,
            _bust(game),
            _buttons(match, advice),
            advice,
            tuple(questions),
            tuple(self.notes()),
            self._podium_of(game) if declared else None,
        )

    def _podium_of(self, game: Game) -> Podium:
        if not self._podium or self._podium[0] is not game:
            self._podium = game, podium(game)
        return self._podium[1]

    def questions(self) -> list[QuestionView]:
        prompts = self._match.follower.questions
        return [*asking.left_open(self._saved), *(asking.of_prompt(prompt, self._saved) for prompt in prompts)]

    def notes(self) -> list[QuestionView]:
        return [asking.of_prompt(prompt, self._saved) for prompt in self._match.follower.notes]


def view_of(game: Game, settings: Settings, game_id: str | None = None) -> GameView:
    """A game that is only looked at, such as a past one."""
    match = Match(Follower(game), settings, None)
    return replace(Viewer(match, SavedGame(None, game, None), settings).view(), id=game_id)


def _hand(match: Match, unsettled: frozenset[int]) -> HandView:
    game, hand, keep = match.game, match.game.state.hand, match.keep
    kept = _kept(game)
    worth = legal_keeps(hand.throw, game.rules).get(keep, 0) if hand.throw else 0
    left = (len(hand.throw) - len(keep) or DICE) if hand.throw else hand.dice_left
    dice = shown_dice(game)
    refusal = game.refusal(Keep(keep)) if keep and not worth else None
    return HandView(
        dice,
        bool(hand.throw),
        tuple(sorted(match.picked)),
        kept,
        hand.points - sum(group.points for group in kept),
        hand.points + worth,
        left,
        hot=bool(worth) and keep == hand.throw if hand.throw else hand.hot,
        remark=explain(refusal) if refusal else throw_remark(dice, game.rules) if dice else "",
        unsettled=any(move >= hand.first_move for move in unsettled),
    )


def _kept(game: Game) -> tuple[KeepView, ...]:
    kept = []
    throw: Dice = ()
    for move in game.moves[game.state.hand.first_move :] if game.state.hand.begun else ():
        if isinstance(move, Throw):
            throw = move.dice
        elif isinstance(move, Keep):
            kept.append(KeepView(move.dice, legal_keeps(throw, game.rules)[move.dice]))
    return tuple(kept)


def _bust(game: Game) -> BustView | None:
    for player in game.state.players:
        last = player.entries[-1] if player.entries else None
        if last and last.moves.stop == len(game.moves) and last.outcome in ("bust", "past_target"):
            lost = lost_in(game, last)
            return BustView(player.name, lost, wording.bust_line(player.name, lost, last.outcome))
    return None


def _buttons(match: Match, advice: AdviceView | None) -> Buttons:
    game, hand = match.game, match.game.state.hand
    best = advice.options[0] if advice and advice.options else None
    throw_on = Button(
        _("Throw on") if hand.throw else _("Type the dice"),
        not game.state.over and not _refusal(match, match.keep),
        advised=best is not None and (best.action, best.dice) == ("throw", match.keep),
    )
    keep = match.bank_keep
    refusal = _refusal(match, keep, Bank())
    points = hand.points + (legal_keeps(hand.throw, game.rules).get(keep, 0) if hand.throw else 0)
    bank = Button(
        _bank_label(refusal, points),
        refusal is None,
        advised=best is not None and (best.action, best.dice) == ("bank", keep),
    )
    return Buttons(
        throw_on,
        bank,
        _take_over(game, advice),
        ask_advice=bool(hand.throw or game.offer) and match.advice_mode == "on_request",
        undo=match.history.can_undo(game),
        redo=match.history.can_redo(game),
        draw_starter=not game.moves and len(game.state.players) > 1,
    )


def _take_over(game: Game, advice: AdviceView | None) -> Button | None:
    if not (offer := game.offer):
        return None
    label = _("Take over {points} with {dice}", points=number(offer.points), dice=dice_text(offer.dice_left))
    return Button(label, True, advised=advice is not None and advice.take_over)


def _refusal(match: Match, keep: Dice, *moves: Move) -> IllegalMove | None:
    try:
        return match.game.refusal(*match.keeping(keep), *moves)
    except IllegalMove as error:  # no die is picked
        return error


def _bank_label(refusal: IllegalMove | None, points: int) -> str:
    if isinstance(refusal, NotOpened):
        return _("Bank: {short} short of opening", short=refusal.details["short"])
    if isinstance(refusal, BelowLeastBank):
        return _("Bank: {short} short", short=refusal.details["short"])
    if isinstance(refusal, MustThrowOn):
        return _("Hot dice must be thrown")
    return _("Bank") if refusal else _("Bank {points}", points=number(points))
