"""The way to every other form, and the settings."""

from __future__ import annotations

from app.forms.context import Context, form, heading, present, remark
from app.forms.game import camera, players, turn
from app.forms.game import questions as questions  # opened from the play screen
from app.forms.past import backup, export, history, records, review
from app.forms.setup import new_game, rules_in_play
from app.play import commands as do
from app.text.language import LANGUAGES, _
from app.views.form import Form, FormButton, FormPart, FormRow, FormText


@form()
def menu(at: Context) -> Form:
    in_demo, game = at.device.abilities.get("demo", False), at.view.game
    not_in_demo = [
        at.local(_("Camera"), "cameras") or at.button(_("Camera"), camera.camera()),
        at.button(_("Past games"), history.history()),
        at.button(_("Family records"), records.records()),
        at.button(_("Backup"), backup.backup()),
    ]
    ways = [
        at.button(_("New game"), new_game.new_game()) if not in_demo else None,
        at.button(_("Rules"), rules_in_play.rules_in_play()),
        *([] if in_demo else not_in_demo),
        at.local(_("Phones"), "phones"),
        at.local(_("On this phone"), "about"),
        at.local(_("End the demo") if in_demo else _("Show me a demo"), "demo"),
    ]
    return Form(_("Menu"), present([_of_the_game(at) if game else None, FormRow(present(ways), 2), *_settings(at)]))


def _of_the_game(at: Context) -> FormRow:
    game = at.game
    thrower = game.players[game.seat - 1] if game.seat else None
    parts = [
        at.button(_("Players and game"), players.players()),
        at.local(_("Score sheet"), "sheet"),
        at.button(_("Look back"), review.review()),
        at.button(_("Print or share"), export.export()),
        at.button(_("Change the turn in play"), turn.turn(thrower.number, game.round_in_play)) if thrower else None,
    ]
    return FormRow(present(parts), 2)


def _settings(at: Context) -> list[FormPart | None]:
    advising, following = at.view.advising, at.view.camera.following
    voiceless = _(
        "This machine has no English voice. Add one in the system's speech settings; on Linux, install espeak-ng."
    )
    unheard = _("If you hear nothing, or another language, install a voice in the system's speech settings.")
    languages = {"": _("The system's language"), **LANGUAGES}
    own = at.device.abilities.get("language")  # whether one has been chosen
    keys = _(
        "Digits and Enter: a turn's total. Six digits from 1 to 6: a throw; then 1 to 6 pick its dice. "
        "Space: throw on. B: bank. T: type a total. X: bust. P: take over. U: undo. R: redo. A: advice. Y and N: the "
        "first and last answer. M: menu. Esc: back."
    )
    filming = at.switch(
        _("Keep a film of each game"),
        at.settings.filming,
        at.sending(do.SetFilming(not at.settings.filming)),
        _("The last three stay on this machine, and are sent nowhere. Ask everyone at the table first."),
    )
    return [
        heading(_("Settings")),
        at.switch(_("Advice"), advising, at.sending(do.SetAdvising(not advising)), _("For everyone at the table.")),
        at.local_switch(_("Call the game aloud"), "speech"),
        remark(unheard) if at.device.abilities.get("speech") and not at.can("no_voice") else None,
        FormText(voiceless, tone="loss") if at.can("no_voice") else None,
        at.local_switch(_("Sounds"), "sound"),
        at.local_switch(_("Full screen"), "full_screen"),
        at.local_switch(_("Let phones connect from the start"), "serving"),
        at.switch(
            _("The camera follows the game"),
            following,
            at.sending(do.SetFollowing(not following)),
            _("When it is off, the camera only reads throws, and you tap to keep and bank."),
        ),
        filming if at.can("full_screen") else None,  # only those at the machine that keeps it may choose that
        FormRow(
            tuple(
                FormButton(
                    name,
                    look="chosen" if code == (at.view.language if own else "") else "plain",
                    local="language",
                    value=code,
                )
                for code, name in languages.items()
            ),
            len(languages),
        ),
        heading(_("Keyboard")) if at.can("keyboard") else None,
        remark(keys) if at.can("keyboard") else None,
        remark(_("S: sheet. Q: phones. F11: full screen.")) if at.can("full_screen") else None,
    ]
