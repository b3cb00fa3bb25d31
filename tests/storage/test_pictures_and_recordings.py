import io
import os
import random

from PIL import Image

from app.storage import pictures, recordings
from app.storage.store import Store
from app.storage.transfer import backups
from scorer import Turn
from tests.storage.support import GAME


def jpeg(side=32):
    noise = Image.frombytes("RGB", (side, side), random.Random(0).randbytes(3 * side * side))
    noise.save(packed := io.BytesIO(), "JPEG", quality=95)
    return packed.getvalue()


def test_a_picture_is_kept_within_its_limits(home):
    kept = Store(home).pictures
    assert kept.read("a", kept.add("a", jpeg())) == jpeg()
    for side in (300, 900):
        large = kept.read("a", kept.add("a", jpeg(side)))
        assert len(large) <= 20_000
        assert 100 < max(Image.open(io.BytesIO(large)).size) <= 320
    assert kept.add("a", b"no picture") is None


def test_the_oldest_pictures_and_games_make_room(home, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 3)
    monkeypatch.setattr(pictures, "MOST_GAMES", 2)
    kept = Store(home).pictures
    names = [kept.add("a", jpeg()) for _ in range(5)]
    assert [bool(kept.read("a", name)) for name in names] == [False, False, True, True, True]
    os.utime(home / "pictures" / "a", (0, 0))
    kept.add("b", jpeg())
    kept.add("c", jpeg())
    assert sorted(path.name for path in (home / "pictures").iterdir()) == ["b", "c"]


def test_a_picture_is_read_by_its_name_alone(home):
    kept = Store(home).pictures
    name = kept.add("a", jpeg())
    assert [kept.read("a", f"../a/{name}"), kept.read("a/../a", name), kept.read("a", "1")] == [None] * 3


def test_they_go_when_their_game_goes_for_good_and_are_in_no_backup(home):
    store = Store(home)
    game_id = store.save(GAME, None).id
    name = store.pictures.add(game_id, jpeg())
    store.recordings.append(game_id, "{}")
    assert list(backups.read(backups.back_up(store)).games) == [f"games/{game_id}.txt"]
    store.delete(game_id)
    assert (store.pictures.read(game_id, name), store.recordings.read(game_id)) == (jpeg(), b"{}\n")
    store.erase(game_id)
    assert [*(home / "pictures").iterdir(), *(home / "recordings").iterdir()] == []


def test_both_versions_of_a_game_have_its_pictures(home):
    store = Store(home)
    slot = store.save(GAME, None)
    name = store.pictures.add(slot.id, jpeg())
    store.save(GAME.play(Turn(300)), slot)
    assert store.pictures.read(store.save(GAME.play(Turn(400)), slot).id, name) == jpeg()


def test_a_recording_goes_on_after_a_kill_in_mid_line(home):
    Store(home).recordings.append("a", "[1]\n")
    with (home / "recordings" / "a.jsonl").open("ab") as file:
        file.write(b"[2")
    kept = Store(home).recordings
    assert kept.read("a") == b"[1]\n"
    kept.append("a", "[3]")
    assert kept.read("a") == b"[1]\n[3]\n"


def test_a_recording_stops_at_its_limit_with_no_hole(home, monkeypatch):
    monkeypatch.setattr(recordings, "LARGEST_RECORDING", 10)
    kept = Store(home).recordings
    assert [kept.append("a", line) for line in ("[1]", "[2222222]", "[3]")] == [True, False, False]
    assert kept.read("a") == b"[1]\n"


def test_only_the_latest_games_have_recordings(home):
    kept = Store(home).recordings
    for age, game_id in enumerate("abcd"):
        kept.append(game_id, "{}")
        os.utime(home / "recordings" / f"{game_id}.jsonl", (age, age))
    assert [kept.has(game_id) for game_id in "abcd"] == [False, True, True, True]


def test_a_folder_that_cannot_be_made_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "home")
    assert (store.pictures.add("a", jpeg()), store.recordings.append("a", "{}")) == (None, False)
