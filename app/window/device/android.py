"""The camera and the screen of the Android device that the app runs on. They have not been tried on a device."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from kivy.clock import Clock

from vision.errors import BadSource
from vision.reading import Image
from vision.sources.frames import LiveSource
from vision.sources.photo import turned

SIZE = (1280, 720)


def upright(nv21: bytes, size: tuple[int, int], sensor: int, display: int) -> Image:
    """A rear camera's preview buffer as the player sees the table. The angles are in degrees."""
    width, height = size
    planes = np.frombuffer(nv21, np.uint8, width * height * 3 // 2).reshape(-1, width)
    image = cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV21)
    return turned(np.asarray(image, np.uint8), (sensor - display) % 360)


def _activity() -> Any:
    from jnius import autoclass

    return autoclass("org.kivy.android.PythonActivity").mActivity


def keep_screen_on() -> None:
    from android.runnable import run_on_ui_thread

    flag_keep_screen_on = 128
    run_on_ui_thread(lambda: _activity().getWindow().addFlags(flag_keep_screen_on))()


def keep_clear_of_system_bars() -> None:
    """From Android 15 on, the window lies under them. Its layout pads itself, also when the device is turned."""
    from android.runnable import run_on_ui_thread

    def fit() -> None:
        layout = _activity().getLayout()
        layout.setFitsSystemWindows(True)
        layout.requestApplyInsets()

    run_on_ui_thread(fit)()


def system_language() -> str:
    from jnius import autoclass

    return "nb" if autoclass("java.util.Locale").getDefault().getLanguage() in ("nb", "nn", "no") else "en"


class AndroidCamera(LiveSource):
    """Make and close it on any thread. Pause and resume it on Kivy's, which owns the camera's texture."""

    def __init__(self) -> None:
        super().__init__()
        self._camera: Any = None
        self._sensor = 90
        self._polling = Clock.create_trigger(self._poll, 1 / 20, interval=True)
        Clock.schedule_once(lambda _: self._ask())  # other threads cannot look up the app's own Java classes

    def _ask(self) -> None:
        from android.permissions import Permission, check_permission, request_permissions

        if check_permission(Permission.CAMERA):
            self.resume()
        else:
            self.trouble = BadSource("allow Titusen to use the camera, in the phone's settings")
            request_permissions([Permission.CAMERA], lambda *answer: Clock.schedule_once(lambda _: self.resume()))

    def resume(self) -> None:
        from android.permissions import Permission, check_permission
        from jnius import JavaException, autoclass
        from kivy.core.camera import Camera

        if self._camera or self._closed.is_set() or not check_permission(Permission.CAMERA):
            return
        try:
            info = autoclass("android.hardware.Camera$CameraInfo")()
            autoclass("android.hardware.Camera").getCameraInfo(0, info)
            self._sensor, self._camera = info.orientation, Camera(index=0, resolution=SIZE, stopped=False)
        except JavaException:
            self.trouble = BadSource("camera {number} is missing, busy or not permitted", number=0)
            Clock.schedule_once(lambda _: self.resume(), 3)
        else:
            self._polling()

    def pause(self) -> None:
        """Android wants the camera back while another app is in front."""
        self._polling.cancel()
        if self._camera:
            self._camera._release_camera()  # Kivy's provider has no public way to let go of it
            self._camera = None

    def close(self) -> None:
        super().close()
        Clock.schedule_once(lambda _: self.pause())

    def _poll(self, _: float) -> None:
        if buffer := self._camera.grab_frame():
            display = 90 * _activity().getWindowManager().getDefaultDisplay().getRotation()
            if not self.publish(upright(bytes(buffer), SIZE, self._sensor, display)):
                self.pause()
                Clock.schedule_once(lambda _: self.resume(), 1)
