"""One turn in detail, and what a mend would do."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from app.text.language import _, explain, number
from app.views.mending.effects import describe
from app.views.view import KeepView, MendPreview, ThrowView, TurnDetail
from app.views.wording import penalty_line
from scorer.editing.refit import Cast, casts_of, keeps_by_throw
from scorer.editing.turns import sheet_turns
from scorer.errors import IllegalMove
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Keep, TableMove
from scorer.said import SheetTurn


def turn_at(game: Game, turns: list[SheetTurn], player: int, in_round: int) -> SheetTurn:
    """The thrower's number and any round after their last name the turn in play."""
    state = game.state
    if state.queue[:1] == (player,) and in_round > state.player.rounds_played:
        return turns[-1]
    if found := next((turn for turn in reversed(turns) if (turn.player, turn.round) == (player, in_round)), None):
        return found
    raise IllegalMove("that turn is no longer on the sheet")


def turn_detail(
    game: Game,
    player: int,
    in_round: int,
    revision: int,
    pictures: Mapping[int, str],
    unsettled: Collection[int],
    revised: Collection[int],
) -> TurnDetail:
    """The pictures and marks go by the places of the game's lines."""
    turn, thrower = turn_at(game, sheet_turns(game), player, in_round), game.state.numbered(player)
    entry = next((entry for entry in reversed(thrower.entries) if entry.round == turn.round), None)
    points, outcome = (entry.points, entry.outcome) if entry else (game.state.hand.points, "open")
    if turn.refusal:
        points, outcome = turn.points, "struck"
    left_out = {each.said.line: explain(each.reason) for each in turn.left_out}
    throws = []
    for cast, keeps in zip(casts_of(turn.said), keeps_by_throw(turn.said, game.before(turn.start)), strict=True):
        line, kept = cast.throw.line or 0, _kept(game, cast)
        lines = {line, cast.keep.line if cast.keep else line}
        throws.append(
            ThrowView(
                line,
                cast.dice,
                KeepView(kept, keeps[kept]) if kept in keeps else None,
                tuple(KeepView(*keep) for keep in keeps.items()),
                pictures.get(line),
                unsettled=any(each in unsettled for each in lines),
                revised=any(each in revised for each in lines),
                struck=left_out.get(line, ""),
            )
        )
    title = _("{name}, round {round}", name=thrower.name, round=in_round)
    struck = explain(turn.refusal) if turn.refusal else ""
    summary = _("{points} points", points=number(points))
    if entry and entry.points < 0 and not struck:
        summary = penalty_line(game, thrower.name, entry)
    elif outcome in ("bust", "skip"):
        summary = _("Bust") if outcome == "bust" else _("Skipped")
    return TurnDetail(revision, player, in_round, title, points, outcome, tuple(throws), struck, summary)


def _kept(game: Game, cast: Cast) -> Dice:
    """The keep that counts, or for a throw that does not count, the one that was said."""
    index = game.move_of(cast.throw.line or 0)
    if index is None:
        return cast.kept
    following = next((move for move in game.moves[index + 1 :] if not isinstance(move, TableMove)), None)
    return following.dice if isinstance(following, Keep) else ()


def mend_preview(game: Game, mended: Game | None, revision: int) -> MendPreview:
    """`mended` is None where the mend would change nothing."""
    lines = describe(game, mended) or [_("No total changes.")] if mended else []
    return MendPreview(revision, tuple(lines), tuple((mended or game).totals))
