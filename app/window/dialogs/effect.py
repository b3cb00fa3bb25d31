"""What a mending would do, shown before it is done."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from app.play.commands import MendCommand
from app.text.language import _
from app.views.view import MendPreview
from app.window import theme
from app.window.dialogs.base import REFUSALS
from app.window.dialogs.simple import ChoiceDialog, Confirmation
from app.window.link import Link
from app.window.widgets.boxes import Card
from app.window.widgets.buttons import Tap
from app.window.widgets.text import Text


def offer_mend(link: Link, mend: MendCommand, done: Callable[[], object] | None = None) -> None:
    """Raises the refusal if it cannot be done. One that changes nothing is passed over."""

    def apply(chosen: MendCommand, effect: MendPreview) -> None:
        link.send(chosen, effect.revision)
        if done:
            done()

    ways = _ways(link, mend)
    if len(ways) == 1 and ways[0][1].lines:
        Confirmation(_("What this changes"), _text(ways[0][1]), _("Change it"), partial(apply, *ways[0]))
    elif len(ways) > 1:
        dialog = ChoiceDialog(_("What about the later turns?"), [])
        labels = _("Move them along the table"), _("Leave them with their players")
        for label, way in zip(labels, ways, strict=True):
            card = Card(colour=theme.FELT)
            card.fill_with(
                [Text(text=_text(way[1])), Tap(label, partial(dialog.attempt, partial(apply, *way)), look="main")]
            )
            dialog.add_widget(card)


def _ways(link: Link, mend: Any) -> list[tuple[MendCommand, MendPreview]]:
    """Where a turn comes or goes, the later ones may have been out of step, or may not."""
    ways, refusals = [], []
    for way in [replace(mend, shift=shift) for shift in (True, False)] if hasattr(mend, "shift") else [mend]:
        try:
            ways.append((way, link.preview(way)))
        except REFUSALS as refusal:
            refusals.append(refusal)
    if not ways:
        raise refusals[0]
    return ways[:1] if ways[0][1].lines == ways[-1][1].lines else ways


def _text(effect: MendPreview) -> str:
    return "\n".join(effect.lines)
