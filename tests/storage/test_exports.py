import os

import pytest

from app.storage import stamps
from app.storage.transfer import exports
from scorer import read_game
from tests.storage.support import EVENTFUL, GAME


def test_the_csv_adds_up_and_keeps_names_as_text():
    assert exports.as_csv(EVENTFUL).decode("utf-8-sig").splitlines() == [
        "Round;<b>Åse</b>;'=Ola;Per",
        "Handicap;;2000;",
        "1;1500;1600;",
        "2;0;50;100",
        "Total;1500;3650;100",
        "Ended early;;;",
        "Rules;opening = 0, combinations = 222:1500, piggyback = true;;",
        "New rules;2;'=Ola;target = 5000",
    ]


def test_an_export_never_replaces_another():
    paths = [exports.save(data, ".txt") for data in (b"one", b"two")]
    assert [path.read_bytes() for path in paths] == [b"one", b"two"]


def test_a_failed_export_leaves_no_file(home, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*titusen-.*\.csv"):
        exports.save(b"sheet", ".csv")
    assert list((home / "exports").iterdir()) == []
    said, _, written = exports.rescue(GAME, "a" * 32).partition("\n")
    assert (said, read_game(written), stamps.id_of(written)) == ("Here is the game:", GAME, "a" * 32)
