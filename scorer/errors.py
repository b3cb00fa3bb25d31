"""One error type for each way that a move, a name, a rule or a written game can be wrong."""

from __future__ import annotations


class ScorerError(ValueError):
    """The wording is kept apart from its details, so that it can be translated."""

    def __init__(self, template: str, **details: object) -> None:
        super().__init__(template.format(**details))
        self.template = template
        self.details = details


class BadRules(ScorerError):
    """An unknown setting, or an impossible value."""


class BadName(ScorerError):
    """An empty, repeated, unknown or overlong name."""


class IllegalMove(ScorerError):
    """A move that the rules do not allow now."""


class BadDice(IllegalMove):
    """A face that no die has, or the wrong number of dice."""


class BadKeep(IllegalMove):
    """Dice that were not thrown, or do not score."""


class BadTotal(IllegalMove):
    """A typed total that no turn can have."""


class OutOfOrder(IllegalMove):
    """A throw before the keep, a bank before the throw, an undo before the first move."""


class NotOpened(IllegalMove):
    """A first bank that is short of the opening."""


class BelowLeastBank(IllegalMove):
    """A bank that is short of the house's least."""


class MustThrowOn(IllegalMove):
    """A bank on hot dice, where the house forbids it."""


class GameOver(IllegalMove):
    """A move after the last."""


class BadWrittenGame(ScorerError):
    """A written game that cannot be read or played. The message names the line."""
