"""The rules of the game in hand, in words."""

from __future__ import annotations

from kivy.metrics import dp
from kivy.uix.widget import Widget

from app.text.language import _
from app.ui import theme
from app.ui.screens.base import Screen
from app.ui.screens.house_rules import SETTINGS, score_table, value_text
from app.ui.widgets import Caption, Text, card, heading, row


class HowToPlayScreen(Screen):
    def build(self) -> Widget:
        rules = self.app.session.game.rules if self.app.session else self.app.options.usual_rules()
        settings = [
            row(
                Caption(_(label), theme.SMALL, theme.MUTED, shorten=False),
                Caption(value_text(key, getattr(rules, key)), theme.SMALL, halign="right", shorten=False),
                height=dp(32),
            )
            for key, (label, _values) in SETTINGS.items()
            if getattr(rules, key)
        ]
        content = [
            heading(_("A turn")),
            Text(
                _("Throw all six dice. Keep at least one that scores, then bank the turn's points or throw the rest.")
            ),
            Text(
                _(
                    "If nothing scores, it is a bust: the turn's points are lost. If all six are kept, you have hot "
                    "dice, and throw on with all six."
                )
            ),
            Text(
                _(
                    "Combinations count within one throw only, and every kept die must score. Three pairs must be "
                    "three different pairs."
                )
            ),
            heading(_("Opening and finish")),
            Text(
                _(
                    "Your first bank must reach the opening. When someone reaches the target, the game ends as set "
                    "out below, and the highest total wins."
                )
            ),
            heading(_("Score table")),
            score_table(rules),
            heading(_("In this game")),
            card(*settings),
        ]
        return self.page(_("How to play"), content)
