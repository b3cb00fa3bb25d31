"""The family's records, and tonight's tally."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from app.forms.context import Context, form, heading, present, remark
from app.storage.errors import StoreError
from app.storage.records import Listing, family
from app.text.language import _, ngettext, number
from app.text.phrases import percent
from app.views.form import Form, FormCard, FormPart, FormTable, FormText
from app.views.printout.content import day_text

MOST_ROWS = 30
MOST_IN_AN_EVENING = 100  # games
DAY_BEGINS = timedelta(hours=6)  # so that an evening outlasts midnight


def tonight(at: Context) -> str:
    """The wins since this morning, or nothing if no game has been finished."""
    with suppress(StoreError):
        return _tally(at.settings.store.listings(MOST_IN_AN_EVENING))
    return ""


def _tally(listings: Sequence[Listing]) -> str:
    def day(when: float) -> object:
        return (datetime.fromtimestamp(when) - DAY_BEGINS).date()

    games = [
        each for each in listings if each.finished and len(each.records) > 1 and day(each.changed) == day(time.time())
    ]
    wins = ", ".join(f"{record.name} {record.wins}" for record in family(games).players)
    return (
        ngettext(
            "Wins tonight, in {count} game: {wins}.", "Wins tonight, in {count} games: {wins}.", len(games), wins=wins
        )
        if games
        else ""
    )


@form(slow=True)
def records(at: Context) -> Form:
    listings = at.settings.store.listings()
    found, title = family(listings), _("Family records")
    if not found.players:
        return Form(title, (FormText(_("No games have been played yet.")),))
    players = tuple(
        (
            record.name,
            _("{part} of {all}", part=record.wins, all=record.games),
            number(record.best_turn),
            number(record.average_turn),
            percent(record.bust_rate),
        )
        for record in found.players[:MOST_ROWS]
    )
    duels = tuple(
        (
            _("{one} against {other}", one=duel.names[0], other=duel.names[1]),
            f"{duel.wins[0]} \N{EN DASH} {duel.wins[1]}",
            str(duel.games),
        )
        for duel in found.head_to_head[:MOST_ROWS]
    )
    parts: list[FormPart | None] = []
    if tally := _tally(listings[:MOST_IN_AN_EVENING]):
        parts.append(FormCard((FormText(tally, dice=False),)))
    if best := found.best_turn:
        details = {"points": number(best.points), "name": best.name, "date": day_text(best.game.played)}
        parts.append(FormText(_("Best turn ever: {points}, by {name} on {date}.", **details), tone="gain", dice=False))
    titles = ("", _("Wins"), _("Best turn"), _("Average turn"), _("Busts"))
    parts.append(FormCard((FormTable(players, titles, lead=1.6),)))
    if count := found.ended_early:
        parts.append(
            remark(ngettext("{count} of the games was ended early.", "{count} of the games were ended early.", count))
        )
    if duels:
        parts += [heading(_("Head to head")), FormCard((FormTable(duels, ("", _("Wins"), _("Games")), lead=3),))]
    return Form(title, present(parts))
