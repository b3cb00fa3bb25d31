"""Webcams, against stand-ins for OpenCV's capture, the system's list of cameras and macOS's permission."""

import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from app.capture.cameras import by_name, camera_label, list_cameras
from tests.support import wait_for
from vision import BadSource, open_source
from vision.sources import devices


class Machine:
    """`cameras` has the names that each backend lists, in its order."""

    def __init__(self):
        self.cameras = {cv2.CAP_V4L2: ["Built-in", "USB camera"]}
        self.gives_pictures = True
        self.opened, self.settings = [], []

    def enumerate_cameras(self, backend):
        return [SimpleNamespace(index=i, name=name) for i, name in enumerate(self.cameras.get(backend, []))][::-1]

    def name_at(self, number):
        names = self.cameras.get(number // 100 * 100 or next(iter(self.cameras)), [])
        return names[number % 100] if number % 100 < len(names) else None

    def capture(self, number):
        name = self.name_at(number)
        self.opened.append(name)

        def grab():
            return bool(name) and self.name_at(number) == name and self.gives_pictures

        def read():
            time.sleep(0.01)
            return grab(), np.random.default_rng().integers(0, 255, (20, 20, 3), np.uint8)

        return SimpleNamespace(
            set=lambda *setting: self.settings.append(setting),
            isOpened=lambda: bool(name),
            grab=grab,
            read=read,
            release=lambda: None,
        )


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", machine)
    monkeypatch.setattr(cv2, "VideoCapture", machine.capture)
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr("vision.sources.cameras.RETRY_S", 0.02)
    return machine


def test_the_real_library_lists_this_machines_cameras():
    assert devices.plugged_in() is not None


def test_cameras_are_listed_by_name_without_being_switched_on(machine):
    machine.cameras[cv2.CAP_V4L2].append("USB camera")
    assert list_cameras() == {f"camera:{name}": name for name in ("Built-in", "USB camera", "USB camera (2)")}
    assert machine.opened == []


def test_windows_lists_each_camera_once_and_takes_directshow_only_where_it_must(machine):
    devices.sys.platform = "win32"
    machine.cameras = {cv2.CAP_MSMF: ["Built-in"], cv2.CAP_DSHOW: ["Phone app", "Built-in"]}
    assert list(list_cameras().values()) == ["Built-in", "Phone app"]
    assert (devices.number_of("built-in"), devices.number_of("Phone app")) == (1400, 700)
    assert [by_name(number) for number in ("0", "1400", "701")] == ["camera:Built-in"] * 3


def test_cameras_are_numbered_where_they_cannot_be_listed(machine, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert list_cameras() == {"0": "Camera 0", "1": "Camera 1", "2": "Camera 2"}
    assert by_name("1") == "1"


def test_a_stored_number_still_opens_and_finds_its_name(machine):
    open_source("1").close()
    assert machine.opened == ["USB camera"]
    assert [by_name(source) for source in ("1", "7", "phone", "")] == ["camera:USB camera", "7", "phone", ""]
    assert [camera_label(source) for source in ("1401", "camera:Gone")] == ["Camera 1", "Gone"]


def test_mjpg_is_asked_for_before_and_after_the_size(machine):
    open_source("0").close()
    assert machine.settings[0] == machine.settings[-1] == (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    assert (cv2.CAP_PROP_FRAME_HEIGHT, 720) in machine.settings


def test_a_camera_that_comes_back_under_another_number_is_taken_up_again(machine):
    with open_source("camera:USB camera") as source:
        machine.cameras[cv2.CAP_V4L2] = ["Built-in"]
        wait_for(lambda: source.trouble)
        machine.cameras[cv2.CAP_V4L2] = ["Built-in", "Another", "USB camera"]
        wait_for(lambda: source.trouble is None)
    assert set(machine.opened) == {"USB camera"}


@pytest.mark.parametrize(
    ("source", "words"),
    [("5", "camera 5 is missing"), ("camera:Gone", "Gone is not plugged in"), ("camera:Built-in", "another program")],
)
def test_a_missing_or_busy_camera(machine, source, words):
    machine.gives_pictures = False
    with pytest.raises(BadSource, match=words):
        open_source(source)


class MacPermission:
    def __init__(self, status, answer):
        self.status, self.answer, self.asked = status, answer, 0

    def authorizationStatusForMediaType_(self, kind):
        return self.status

    def requestAccessForMediaType_completionHandler_(self, kind, answered):
        def tap():
            self.status = self.answer
            answered(self.answer == 3)

        self.asked += 1
        threading.Timer(0.05, tap).start()


@pytest.mark.parametrize(("status", "answer"), [(0, 3), (0, 2), (1, 1), (2, 2), (3, 3)])
def test_macos_is_asked_once_and_a_refusal_is_explained(machine, monkeypatch, status, answer):
    devices.sys.platform = "darwin"
    permission = MacPermission(status, answer)
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=permission, AVMediaTypeVideo="v"))
    if answer == 3:
        open_source("0").close()
    else:
        with pytest.raises(BadSource, match="Privacy & Security"):
            open_source("0")
    assert (permission.asked, len(machine.opened)) == (status == 0, answer == 3)
