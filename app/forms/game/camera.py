"""The camera, as a phone sees it: whether it is well aimed, and who is filming."""

from __future__ import annotations

from app.forms.context import Context, form, present, remark
from app.forms.steps import HOME
from app.play import commands as do
from app.text.language import _
from app.views.form import Form, FormAim, FormRow


@form()
def camera(at: Context) -> Form:
    seen, filming = at.view.camera, at.device.abilities.get("filming", False)
    working, playing = seen.state == "working", at.view.game is not None and not at.view.game.over
    trial = _("Try it out without scoring") if seen.scoring else _("Go on scoring")
    ways = [
        at.local(_("Stop being the camera") if filming else _("Use this phone as the camera"), "filming"),
        at.local(_("Take a photo"), "photo") if playing else None,
        at.button(trial, at.sending(do.SetScoring(not seen.scoring))) if playing and working else None,
        at.button(_("Turn the picture"), at.sending(do.Rotate((seen.rotation + 90) % 360))) if working else None,
        at.button(_("Read these dice"), at.sending(do.ReadThese(), HOME)) if playing and working else None,
    ]
    parts = [
        FormAim(),
        remark(_("Look down on the table, with the whole throwing area in view.")),
        FormRow(present(ways), 2),
    ]
    return Form(_("Camera"), present(parts), (at.button(_("Done"), at.sending(do.SetScoring(True), HOME), "main"),))
