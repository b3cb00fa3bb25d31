"""The code that makes a phone a camera, a scoreboard or a remote control."""

from __future__ import annotations

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from app.capture.names import PHONE
from app.text.language import explain
from app.window.forms import own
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
    _codes_made = 0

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
            phones = self.link.phones
            self.connected = phones.server().phones
            if phones.codes_made != self._codes_made:
                self._codes_made, self.addresses = phones.codes_made, tuple(phones.server().addresses)
        if self.until_camera and (self.view.camera.source, self.view.camera.state) == (PHONE, "working"):
            self.link.home()
            if not (self.view.game and self.view.game.rounds):  # in mid-game it is aimed already
                self.link.go("camera")

    def ask_for_new_code(self) -> None:
        self.link.forms.open(own.new_code())


load_kv(__file__)
