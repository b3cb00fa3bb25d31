"""Playing with a reader that the user trained."""

import shutil

import cv2
import numpy as np
import pytest

import models
from app import main
from app.play import commands as do
from app.play.launch import DEMO_FILM, Launch, start
from scorer.errors import ScorerError
from tests.support import dice_picture, wait_for
from vision import BadModel, Reader
from vision.detect import backends


@pytest.fixture
def own(tmp_path):
    folder = tmp_path / "blå leser"
    folder.mkdir()
    for path in models.FOLDER.glob("*.onnx"):
        shutil.copy(path, folder)
    return folder


@pytest.fixture
def used(monkeypatch):
    """The folders whose networks have been given a real picture. They find no dice, which is quick."""
    folders, load, run = set(), backends.Network.__init__, backends.Network.__call__

    def loaded(self, name, outputs, setup, **options):
        self.folder = setup.folder
        load(self, name, outputs, setup, **options)

    def called(self, batch):
        folders.update([self.folder] if batch.any() else [])
        return run(self, np.zeros((len(batch), 64, 64, 3), np.uint8))

    monkeypatch.setattr(backends.Network, "__init__", loaded)
    monkeypatch.setattr(backends.Network, "__call__", called)
    return folders


@pytest.mark.parametrize("command", [["read"], ["watch"], ["follow", "--players", "A,B"]], ids=lambda words: words[0])
def test_each_command_reads_with_it(own, used, tmp_path, command):
    path, picture = tmp_path / ("a.jpg" if command == ["read"] else "a.avi"), dice_picture()
    if command == ["read"]:
        cv2.imwrite(str(path), picture)
    else:
        film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, picture.shape[1::-1])
        for _ in range(5):
            film.write(picture)
        film.release()
    assert main([*command, str(path), "--model", str(own)]) == 0
    assert used == {own}


@pytest.mark.parametrize("backend", ["onnxruntime", "opencv"])
def test_a_folder_that_is_no_reader_is_named(own, backend):
    for path in own.glob("classifier*"):
        shutil.copy(own / "finder.onnx", path)
    with pytest.raises(BadModel, match=r"classifier.* is damaged"):
        Reader(backend, own)
    for path in own.glob("finder*"):
        path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(BadModel, match=r"finder.* is damaged"):
        Reader(backend, own)


def test_a_missing_one_is_a_mistake(tmp_path, capsys):
    assert main(["serve", "--model", str(tmp_path)]) == 2
    assert "holds no trained reader" in capsys.readouterr().err


def test_the_setting_is_remembered_and_the_flag_is_not(own, used):
    with start(Launch(model=str(own))) as playing:
        assert playing.view().camera.model == str(own)
    with start(Launch()) as playing:
        assert playing.view().camera.model == ""
        playing.apply(do.UseModel(str(own)))
        with pytest.raises(ScorerError, match="no trained reader"):
            playing.apply(do.UseModel(str(own / "typo")))
    with start(Launch(camera=str(DEMO_FILM))):
        assert wait_for(lambda: used) == {own}


def test_the_game_goes_on_when_the_folder_is_gone(own):
    with start(Launch()) as playing:
        playing.apply(do.UseModel(str(own)))
    shutil.rmtree(own)
    with start(Launch()) as playing:
        assert playing.view().camera.model == ""
        assert playing.view().notices[0].endswith("The usual reader is used instead.")
