"""The code that makes a phone a camera, a scoreboard or a remote control."""

from __future__ import annotations

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from app.capture.names import PHONE
from app.text.language import _, explain
from app.window.dialogs.simple import Confirmation
from app.window.kv import load_kv
from app.window.screen import Screen
from app.window.widgets.text import Text
from vision.errors import BadSource


class PhonesScreen(Screen):
    until_camera = BooleanProperty(False)  # go on to aiming it, once a phone is the camera
    addresses = ObjectProperty(())  # one for each network that this machine is on
    network = NumericProperty(0)
    connected = NumericProperty(0)
    trouble = StringProperty()

    def come_forward(self) -> None:
        try:
            server = self.link.phones.server()
        except BadSource as error:
            self.trouble = explain(error)
        else:
            self.addresses = tuple(server.addresses)
            self.ids.help.fill_with(Text(text=line, dice=False) for line in server.help)
            self.link.settings.change("phones", True)

    def tick(self) -> None:
        if self.addresses:
            self.connected = self.link.phones.server().phones
        if self.until_camera and (self.view.camera.source, self.view.camera.state) == (PHONE, "working"):
            self.link.back()
            if not (self.view.game and self.view.game.rounds):  # in mid-game it is aimed already
                self.link.go("camera")

    def ask_for_new_code(self) -> None:
        warning = _("Every phone that has the old code is shut out, and must scan the new one.")
        Confirmation(_("New code"), warning, _("New code"), self._renew)

    def _renew(self) -> None:
        server = self.link.phones.server()
        server.new_key()
        self.addresses = tuple(server.addresses)


load_kv(__file__)
