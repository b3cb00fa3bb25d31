"""A family's own film of a game: kept only if they ask, and exported with the mended sheet as its truth."""

import json
from itertools import islice

import numpy as np
import pytest

from app.capture.filming import RATE, Filming
from app.cli.main import main
from app.play import commands as do
from app.play.launch import DEMO_FILM
from app.storage.films import MOST_GAMES, Films
from scorer import Game
from vision import open_source
from vision.sources.frames import Frame


def grey(level, time):
    return Frame(np.full((96, 128, 3), level, np.uint8), time)


def levels(film):
    with open_source(str(film)) as source:
        return [round(frame.image.mean() / 50) * 50 for frame in source.frames()]


def film_a_moment(table):
    source = open_source(str(DEMO_FILM))
    frames = source.frames

    def when_the_runtime_is_ready():
        table.runtime.refresh()
        return islice(frames(), 5)

    source.frames = when_the_runtime_is_ready
    table.runtime.open_camera("a film", source).wait()


@pytest.mark.parametrize("asked_for", [False, True])
def test_a_film_is_kept_only_if_asked_for_and_comes_with_the_mended_sheet(table, tmp_path, asked_for):
    table.open("players A, B / rules opening = 0 / turn 100")
    if asked_for:
        table.tap(do.SetFilming(True))
    film_a_moment(table)
    table.tap(do.TypeTotal(300), do.ChangeTotal(1, 1, 350))
    main(["games", "--films", str(tmp_path / "out")])
    truths = [json.loads(path.read_text("utf-8")) for path in tmp_path.glob("out/*.json")]
    assert [(truth["players"], truth["turns"]) for truth in truths] == [(["A", "B"], [[100], [350]])] * asked_for
    assert [len(levels(film)) >= 4 for film in tmp_path.glob("out/*.ts")] == [True] * asked_for
    assert bool(list(table.home.rglob("*.ts"))) is asked_for


def test_a_slow_camera_keeps_its_pace_and_the_parts_are_joined(tmp_path):
    films, filming, game = Films(tmp_path / "films"), Filming(), Game.start("AB")
    for level in (50, 200):
        for index in range(6):
            filming.take(grey(level, index / 5), films.begin("game", game))
        filming.close()
    films.export("game", game, tmp_path / "film.ts")
    assert levels(tmp_path / "film.ts") == [50] * (RATE + 1) + [200] * (RATE + 1)


def test_a_film_that_cannot_be_written_is_given_up(tmp_path):
    filming = Filming()
    filming.take(grey(50, 0), tmp_path / "gone")
    assert filming.failed == tmp_path / "gone"


def test_only_the_latest_games_keep_their_films(tmp_path):
    for number in range(MOST_GAMES + 2):
        latest = Films(tmp_path).begin(str(number), Game.start("AB"))
    assert (len(list(tmp_path.iterdir())), latest.is_dir()) == (MOST_GAMES, True)
