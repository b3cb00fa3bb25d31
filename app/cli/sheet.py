"""The score sheet on a terminal."""

from __future__ import annotations

import json
from itertools import zip_longest

from app.views.mending.effects import struck_out
from app.views.sheet_notes import sheet_notes
from scorer.game import Game
from scorer.notation.settings import write_settings
from scorer.state import Entry


def print_sheet(game: Game, as_json: bool, **more: object) -> None:
    if as_json:
        sheet = {"totals": game.totals, "turns": game.turns, "seat": game.seat, "winners": game.winners}
        turn = {"turn_points": game.state.hand.points, "throw": game.state.hand.throw}
        print(json.dumps({**sheet, "players": game.players, **turn, **sheet_notes(game), **more}))
        return
    struck = {(turn.player, turn.round) for turn in game.mended_turns if turn.refusal}
    columns = [
        [f"{_points(entry, (player.number, entry.round) in struck):>6}{entry.total:>7}" for entry in player.entries]
        for player in game.state.players
    ]
    rows = [("Turn", game.players), *enumerate(zip_longest(*columns, fillvalue=""), start=1), ("Total", game.totals)]
    for label, cells in rows:
        print(
            f"{label:<5}"
            + "".join(
                f"{cell:>{max(len(name), 13) + 3}}" for name, cell in zip(game.players, cells, strict=True)
            ).rstrip()
        )
    for change in game.state.rule_changes:
        name = game.state.numbered(change.player).name
        print(f"From {name}'s turn in round {change.round}: {write_settings(change.settings)}")
    for line in struck_out(game):
        print(line)
    if game.state.over:
        print(
            ("Winner: " if len(game.winners) == 1 else "Winners: ")
            + ", ".join(game.players[seat - 1] for seat in game.winners)
        )
    else:
        aside = f", with {game.state.hand.points} set aside" if game.state.hand.points else ""
        stage = " (play-off)" if game.state.play_off else " (last round)" if game.state.last_round else ""
        print(f"{game.state.player.name} to play{aside}" + stage)


def _points(entry: Entry, struck: bool) -> object:
    return "?" if entry.outcome == "skip" and not struck else "win" if entry.outcome == "win" else entry.points
