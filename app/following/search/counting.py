"""What the search needs to know of the rules and the dice in play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from scorer.game import Game
from scorer.keeps import Dice


def all_dice(game: Game) -> int:
    """How many the turn in play began with."""
    return game.state.hand.dice


def fresh_dice(game: Game) -> int:
    """How many the next turn to be thrown begins with. The rules may have been changed during this one."""
    return game.state.next_turns_dice if game.state.hand.begun else all_dice(game)


def most_dice(game: Game) -> int:
    return max(all_dice(game), fresh_dice(game))


def keeps_of(game: Game, dice: Dice) -> Mapping[Dice, int]:
    """The legal keeps of these dice as a throw in this game, the highest first."""
    return game.state.keeps_of(dice) if 0 < len(dice) <= all_dice(game) else {}


def scoring_faces(game: Game, dice: Dice) -> set[int]:
    return {face for keep in keeps_of(game, dice) for face in keep}


def aside(game: Game) -> Counter[int]:
    """The faces of the dice that are set aside, since all were last thrown."""
    hand = game.state.hand
    faces = [face for keep in hand.kept for face in keep]
    return Counter(faces[max(0, len(faces) - (all_dice(game) - hand.dice_left)) :])
