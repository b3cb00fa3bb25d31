"""The window while the camera follows a game."""

import pytest

from app.following.replay import replay
from app.play import commands as do
from scorer import Game, Rules
from tests.following.table import die
from tests.play.table import Table, picture_at
from tests.support import DEMO_THROW


def unsure_turn(start, **options):
    """A's 1050 or 1000, and then a throw of B's."""
    app = start(**options)
    app.open(Game.start("AB", Rules(opening=0)))
    dice = Table.camera(app)
    dice.throw(1, 1, 1, 3, 4, die(5, 6))
    picture = picture_at(dice.time)
    dice.wait(13)
    dice.throw(2, 3, 4, 5, 6, 6)
    app.settle()
    return app, picture


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1366, 768)])
def test_a_question_shows_its_own_throw_and_is_answered_in_one_tap(start, size):
    from app.window.widgets.pictures import Snapshot
    from tests.window.faults import faults

    app, picture = unsure_turn(start, size=size)
    assert ([shot.jpeg for shot in app.widgets(Snapshot)], faults(app)) == ([picture], [])
    app.tap("1000: 1-1-1")
    assert (app.game.totals, app.widgets(Snapshot)) == ([1000, 0], [])


def test_a_die_in_question_is_fixed_in_two_taps_and_the_mark_goes(start):
    from app.window.play.stage import Question
    from app.window.widgets.dice import DieFace

    app, _ = unsure_turn(start)
    assert "+1050?" in app.text
    app.touch(next(face for face in app.widgets(Question)[0].walk(True) if isinstance(face, DieFace) and face.unsure))
    app.tap_faces(1)
    assert (app.game.totals, "+2000 2000" in app.text) == ([2000, 0], True)


def test_a_turn_shows_its_pictures_and_the_recording_replays(start, home):
    from app.window.widgets.pictures import Snapshot

    app, picture = unsure_turn(start)
    app.tap_total(1)
    assert ([shot.jpeg for shot in app.widgets(Snapshot)], "in question" in app.text) == ([picture], True)
    app.taps_on("Back", "1000: 1-1-1", "Menu", "Print or share", "Recording")
    [recording] = (home / "exports").iterdir()
    assert replay(recording.read_text("utf-8").splitlines()).game.totals == [1000, 0]


@pytest.mark.parametrize("place", ["camera", "welcome", "menu"])
def test_a_throw_counts_whichever_screen_is_shown(start, place):
    app = start(players=("A", "B"))
    app.press("m") if place == "menu" else app.go(place)
    Table.camera(app).throw(1, 1, 1, 3, 4, 6)
    assert app.game.state.hand.throw == (1, 1, 1, 3, 4, 6)


def test_a_first_game_that_a_phone_starts_is_shown_and_scored(start):
    app = start()
    app.go("camera")
    app.runtime.apply(do.NewGame(("A", "B")))
    Table.camera(app).throw(1, 1, 1, 3, 4, 6)
    app.settle()
    assert app.dice == [1, 1, 1, 3, 4, 6]


def test_an_open_dialog_does_not_answer_a_question_that_has_changed(start):
    app, _ = unsure_turn(start)
    app.screen.actions.open_question(question := app.runtime.view().game.questions[0])
    app.settle()
    app.runtime.apply(do.ConfirmDice(question.id, (1, 1, 1, 3, 5, 5)))
    before = app.game
    app.button("1000: 1-1-1").dispatch("on_release")  # before the window has drawn that
    app.settle()
    assert (app.game, "changed meanwhile" in app.text) == (before, True)


def test_a_check_that_pauses_scoring_is_asked_for_and_shows_on_every_screen(start):
    app = start(players=("A", "B"), camera="phone")
    app.home()
    app.taps_on("Menu", "Camera", "Try it out without scoring")
    dice = Table.camera(app)
    dice.throw(1, 1, 1, 3, 4, 6)
    app.home()
    assert "Throws do not count now" in app.text
    app.taps_on("Menu", "Camera")
    app.tap("Done")
    assert app.game.moves == ()
    dice.throw(1, 2, 3, 3, 4, 6)
    app.settle()
    assert app.dice == [1, 2, 3, 3, 4, 6]


def test_the_demo_is_read_from_its_film_saves_nothing_and_leads_back_to_the_question(start):
    from app.window.widgets.buttons import Tap

    app = start(camera=None)
    app.tap("Show me a demo")
    app.until(lambda: app.dice == DEMO_THROW, seconds=120)
    assert ("This is a film of a game" in app.text, "500 more to open" in app.text) == (True, True)
    assert [button.text for button in app.widgets(Tap) if button.look == "main"] == []
    app.tap("End the demo")
    assert ("How shall I see the dice?" in app.text, app.runtime.settings.store.listings()) == (True, [])


def test_the_demo_is_in_the_menu_and_leads_back_to_the_finished_sheet(start):
    app = start(players=("A",))
    app.runtime.apply(do.TypeTotal(10_000))
    app.taps_on("Menu", "Show me a demo")
    assert app.game.players != ["A"]
    app.taps_on("Menu", "End the demo")
    assert "A wins!" in app.text


def test_that_opencv_has_taken_over_is_said(start, monkeypatch):
    from vision.errors import VisionError

    monkeypatch.setattr("app.capture.frame_loop.backend_notice", lambda: VisionError("so OpenCV reads the dice"))
    app = start(players=("A",), camera="phone", listen=("127.0.0.1", 0))
    app.until(lambda: "So OpenCV reads the dice." in app.text)
