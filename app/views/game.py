"""Builds the view of a game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from app.text.language import _, explain, number
from app.text.phrases import dice_text, throw_remark
from app.views import pads, wording
from app.views.advice import advice_view
from app.views.mending.effects import shortened, struck_out
from app.views.picks import Pick, shown_dice
from app.views.podium import at_stake, lost_in, podium
from app.views.sheet import Sheet, legend, rule_changes
from app.views.view import (
    AdviceView,
    BustView,
    Button,
    Buttons,
    CameraView,
    GameView,
    HandView,
    KeepView,
    Podium,
    QuestionView,
)
from scorer.errors import BelowLeastBank, IllegalMove, MustThrowOn, NotOpened
from scorer.game import Game
from scorer.keeps import Dice, extendable_after, legal_keeps
from scorer.moves import Bank, Keep, Move, Throw


@dataclass(frozen=True)
class GameFacts:
    """All that a game's view is built from. A game that is only looked at, such as a past one, needs no more."""

    game: Game
    id: str | None = None
    pick: Pick = field(default_factory=Pick)
    unsettled: frozenset[int] = frozenset()  # places among the game's lines
    revised: frozenset[int] = frozenset()
    questions: tuple[QuestionView, ...] = ()
    notes: tuple[QuestionView, ...] = ()
    undo: str = ""  # what it would take back
    redo: str = ""
    camera: CameraView = field(default_factory=CameraView)


class GameViews:
    """It remembers what is costly to work out again."""

    def __init__(self, advice_for: Callable[[str], str]) -> None:
        self._advice_for = advice_for
        self._sheet = Sheet()
        self._podium: tuple[Game, Podium] | None = None

    def view(self, facts: GameFacts) -> GameView:
        game, state = facts.game, facts.game.state
        declared = state.over and not facts.questions
        unsettled, revised = (_moves(game, lines) for lines in (facts.unsettled, facts.revised))
        players = self._sheet.players(game, unsettled, revised, declared)
        hand, advice = _hand(game, facts.pick, unsettled), advice_view(game, facts.pick)
        rounds = max(player.turns[-1].round if player.turns else 0 for player in players)
        remarks = (*shortened(struck_out(game)), *rule_changes(game), legend(game, bool(unsettled), bool(revised)))
        keypad = None if state.over or state.hand.begun else pads.turn(hand.dice_left)
        return GameView(
            facts.id,
            tuple(replace(player, advice=self._advice_for(player.name)) for player in players),
            game.seat,
            state.round,
            rounds,
            game.rules.target,
            game.rules.opening,
            state.last_round,
            state.over,
            wording.headline(game, declared),
            wording.situation(game, hand.points),
            hand,
            _bust(game),
            _buttons(facts, hand, advice),
            advice,
            tuple(_with_room(each, game) for each in facts.questions),
            tuple(_with_room(each, game) for each in facts.notes),
            self._podium_of(game) if declared else None,
            tuple(filter(None, remarks)),
            0 if state.over else state.throwers_round,
            wording.progress(game, rounds),
            wording.last_turn(game),
            wording.penalty_warning(game),
            keypad,
            shows_keypad=bool(keypad) and not (hand.dice or facts.camera.reads),
        )

    def _podium_of(self, game: Game) -> Podium:
        if not self._podium or self._podium[0] is not game:
            self._podium = game, podium(game)
        return self._podium[1]


def view_of(game: Game, game_id: str | None = None) -> GameView:
    return GameViews(lambda name: "off").view(GameFacts(game, game_id))


def _moves(game: Game, lines: frozenset[int]) -> frozenset[int]:
    return frozenset(move for move in map(game.move_of, lines) if move is not None)


def _with_room(question: QuestionView, game: Game) -> QuestionView:
    return replace(question, may_add=0 < len(question.dice) < game.rules.dice)


def _hand(game: Game, pick: Pick, unsettled: frozenset[int]) -> HandView:
    hand, keep = game.state.hand, pick.keep
    kept = _kept(game)
    worth = game.state.keeps.get(keep, 0)
    left = hand.left_after(keep) if hand.throw else hand.dice_left
    dice = shown_dice(game)
    refusal = game.refusal(Keep(keep)) if keep and not worth else None
    scoring = {value for keep in game.state.keeps for value in keep}
    return HandView(
        dice,
        bool(hand.throw),
        tuple(sorted(pick.places)),
        tuple(place for place, value in enumerate(hand.throw) if value in scoring),
        kept,
        hand.points - sum(group.points for group in kept),
        hand.points + worth if pick.chosen else at_stake(hand, game.rules),
        left,
        hot=bool(worth) and keep == hand.throw if hand.throw else hand.hot,
        remark=explain(refusal) if refusal else throw_remark(dice, game.rules) if dice else "",
        unsettled=any(move >= hand.first_move for move in unsettled),
    )


def _kept(game: Game) -> tuple[KeepView, ...]:
    kept = []
    throw: Dice = ()
    taken_over = game.state.hand.taken_over
    alike = taken_over.extendable if taken_over else ()
    for move in game.moves[game.state.hand.first_move :] if game.state.hand.begun else ():
        if isinstance(move, Throw):
            throw = move.dice
        elif isinstance(move, Keep):
            kept.append(KeepView(move.dice, legal_keeps(throw, game.rules, alike)[move.dice]))
            alike = extendable_after(move.dice, throw, game.rules, alike)
    return tuple(kept)


def _bust(game: Game) -> BustView | None:
    for player in game.state.players:
        last = player.entries[-1] if player.entries else None
        if last and last.moves.stop == len(game.moves) and last.outcome in ("bust", "past_target"):
            lost = lost_in(game, last)
            return BustView(player.name, lost, wording.bust_line(game, player.name, lost, last))
    return None


def _buttons(facts: GameFacts, shown: HandView, advice: AdviceView | None) -> Buttons:
    """While the camera follows the game nothing needs a tap, so none stands out."""
    game, hand, pick = facts.game, facts.game.state.hand, facts.pick
    if followed := facts.camera.reads and facts.camera.following:
        advice = None
    best = advice.options[0] if advice and advice.options else None
    picked = hand.points + game.state.keeps.get(pick.keep, 0)
    going_on = _("Throw on") if picked == shown.points else _("Throw on with {points}", points=number(picked))
    awaited = hand.begun and not (hand.throw or facts.camera.reads)  # a throw that has to be typed
    throw_on = Button(
        going_on if hand.throw else _("Type the dice"),
        not game.state.over and not _refusal(game, pick.keep),
        advised=(best.action, best.dice) == ("throw", pick.keep) if best else awaited,
    )
    keep = pick.to_bank
    refusal = _refusal(game, keep, Bank())
    points = hand.points + game.state.keeps.get(keep, 0)
    bank = Button(
        _bank_label(refusal, points),
        refusal is None,
        advised=best is not None and (best.action, best.dice) == ("bank", keep),
    )
    return Buttons(
        throw_on,
        bank,
        _take_over(game, advice),
        ask_advice=bool(hand.throw or game.offer) and pick.advice_mode == "on_request",
        undo=facts.undo and _("Undo: {what}", what=facts.undo),
        redo=facts.redo and _("Redo: {what}", what=facts.redo),
        draw_starter=not game.line_count and len(game.state.players) > 1,
        then_type=not facts.camera.reads,
        optional=followed,
    )


def _take_over(game: Game, advice: AdviceView | None) -> Button | None:
    if not (offer := game.offer):
        return None
    label = _("Take over {points} with {dice}", points=number(offer.points), dice=dice_text(offer.dice_left))
    return Button(label, True, advised=advice is not None and advice.take_over)


def _refusal(game: Game, keep: Dice, *moves: Move) -> IllegalMove | None:
    try:
        return game.refusal(*([Keep(keep)] if game.state.hand.throw else []), *moves)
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
