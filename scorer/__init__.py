"""The rules of 10 000, the game, its written form and advice. No camera, window or disk."""

from scorer.advice.position import Position, Standing
from scorer.advice.ranking import Option, advise, bust_risk
from scorer.advice.table import WinTable, build_table
from scorer.errors import (
    BadDice,
    BadKeep,
    BadName,
    BadRules,
    BadTotal,
    BadWrittenGame,
    BelowLeastBank,
    GameOver,
    IllegalMove,
    MustThrowOn,
    NotOpened,
    OutOfOrder,
    ScorerError,
)
from scorer.game import Game
from scorer.keeps import legal_keeps
from scorer.moves import Bank, Bust, Join, Keep, Move, Rename, Reseat, Retire, Skip, Throw, Turn
from scorer.rules import PRESETS, Rules
from scorer.written import read_game, write_game

__all__ = [
    "PRESETS",
    "BadDice",
    "BadKeep",
    "BadName",
    "BadRules",
    "BadTotal",
    "BadWrittenGame",
    "Bank",
    "BelowLeastBank",
    "Bust",
    "Game",
    "GameOver",
    "IllegalMove",
    "Join",
    "Keep",
    "Move",
    "MustThrowOn",
    "NotOpened",
    "Option",
    "OutOfOrder",
    "Position",
    "Rename",
    "Reseat",
    "Retire",
    "Rules",
    "ScorerError",
    "Skip",
    "Standing",
    "Throw",
    "Turn",
    "WinTable",
    "advise",
    "build_table",
    "bust_risk",
    "legal_keeps",
    "read_game",
    "write_game",
]
