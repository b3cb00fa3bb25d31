"""The family's records."""

from __future__ import annotations

from kivy.properties import ObjectProperty

from app.storage.records import Family, family
from app.text.language import _, number
from app.text.phrases import percent
from app.window.background import in_background
from app.window.kv import load_kv
from app.window.screen import Screen
from app.window.screens.past.history import date_text

MOST_ROWS = 30


class RecordsScreen(Screen):
    family: Family | None = ObjectProperty(None, allownone=True, rebind=True)

    def come_forward(self) -> None:
        store = self.link.settings.store
        in_background(lambda: family(store.listings()), lambda found: setattr(self, "family", found))

    def players(self, found: Family | None) -> list[list[str]]:
        return [
            [
                record.name,
                _("{part} of {all}", part=record.wins, all=record.games),
                number(record.best_turn),
                number(record.average_turn),
                percent(record.bust_rate),
            ]
            for record in (found.players[:MOST_ROWS] if found else ())
        ]

    def duels(self, found: Family | None) -> list[list[str]]:
        return [
            [
                _("{one} against {other}", one=duel.names[0], other=duel.names[1]),
                f"{duel.wins[0]} \N{EN DASH} {duel.wins[1]}",
                str(duel.games),
            ]
            for duel in (found.head_to_head[:MOST_ROWS] if found else ())
        ]

    def best_turn(self, found: Family | None) -> str:
        if not (found and (best := found.best_turn)):
            return ""
        details = {"points": number(best.points), "name": best.name, "date": date_text(best.game.changed).split()[0]}
        return _("Best turn ever: {points}, by {name} on {date}.", **details)


load_kv(__file__)
