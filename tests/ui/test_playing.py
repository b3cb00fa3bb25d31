import pytest

from app.play.launch import DEMO_FILM
from scorer import Keep, Rules, Throw
from tests.support import DEMO_THROW, DICE, needs_real_dice


def test_a_whole_game_by_touch(start):
    app = start()
    app.tap("Start the game")
    assert "cannot be empty" in app.text
    for name in ("[b]Å", "B", "b"):
        app.write(name)
        app.tap("Add")
    assert "Two players are called b" in app.text
    app.write("C")
    app.tap("Start the game")
    assert app.game.players == ["[b]Å", "B", "C"]

    app.type_dice(1, 1, 3, 4, 5, 6)
    assert app.picked == [1]
    app.tap_die(1)
    app.tap_die(4)
    app.tap("Bank: 750 short of opening")
    assert "250 is 750 short of the opening" in app.text
    app.tap("Throw on")
    app.type_dice(3, 3, 3)
    app.tap("Throw on")
    app.type_dice(2, 2, 4, 4, 6, 6)
    assert "1500 for the three pairs" in app.text
    app.tap("Bank 2050")

    app.type_dice(2, 2, 3, 3, 4, 6)
    assert ("Bust for B" in app.text, app.dice) == (True, [2, 2, 3, 3, 4, 6])
    app.type_total(1025)
    assert "multiple of 50" in app.text
    app.tap("Cancel")
    app.type_total(1000)
    app.type_total(8000)
    assert "Last round: 10 050 to beat" in app.text
    app.tap("Bust")
    app.type_total(500)
    assert app.game.turns == [[2050, 8000], [0, 0], [1000, 500]]
    assert "Winner: [b]Å" in app.text

    app = start()
    app.tap("Undo")
    assert (app.game.winners, app.game.seat) == ([], 3)
    app.type_total(9100)
    assert "Winner: C" in app.text
    app.tap("Rematch")
    assert (app.game.players, app.game.totals) == (["B", "C", "[b]Å"], [0, 0, 0])


@needs_real_dice
def test_a_real_throw_follows_a_typed_one(start):
    app = start(players=("A", "B"))
    app.type_dice(1, 2, 3, 4, 6, 6)
    assert app.picked == [1]
    app.tap("Throw on")
    app.tap("Cancel")
    app.app.use_camera(str(DICE / "check" / "videos" / "tirada_1.mp4"))
    app.until(lambda: app.app.eyes.ended)
    assert app.dice == [1, 1, 2, 3, 4]
    assert app.game.moves[1:] == (Keep((1,)), Throw((1, 1, 2, 3, 4)))


@needs_real_dice
def test_the_app_follows_a_film_with_no_taps(start):
    app = start(players=("A", "B"), camera=str(DICE / "films" / "two-players.mp4"))
    app.until(lambda: app.app.eyes.ended, seconds=400)
    assert (app.game.turns, app.game.seat) == ([[2150, 0, 0], [0, 0]], 2)


def test_with_no_camera_the_first_start_is_the_demo_and_it_saves_nothing(start):
    app = start(camera="97", demo_if_no_camera=True)
    app.until(lambda: app.dice == DEMO_THROW)
    app.tap("End the demo")
    assert "Start the game" in app.text
    assert app.app.options.store.listings() == []


def test_a_missing_camera_is_said_and_the_game_goes_on(start):
    app = start(players=("A",), camera="97")
    assert "Camera 97 is missing" in app.text
    app.type_total(1000)
    assert app.game.totals == [1000]


def test_a_question_is_answered_by_fixing_the_dice(start):
    app = start(players=("A",))
    app.type_dice(1, 1, 1, 2, 3, 4)
    app.tap("Throw on")
    app.tap("Cancel")
    app.app.use_camera(str(DEMO_FILM))
    app.until(lambda: app.app.session.follower.prompt)
    app.app.use_camera("")
    assert "A banked 1000" in app.text
    app.tap("Not a throw")
    assert app.game.turns == [[]]
    app.app.session.read_these(reading_of(2, 3))
    app.settle()
    assert "Dice seen: 2. Expected: 3" in app.text
    app.tap("Add a die")
    app.tap_faces(5)
    assert app.game.state.hand.throw == (2, 3, 5)


def reading_of(*values):
    from tests.following.stage import sighting
    from vision import Reading

    return Reading(tuple(sighting(value, 100 * place) for place, value in enumerate(values)))


def test_a_die_is_fixed_in_two_taps_even_after_a_bust(start):
    app = start(players=("A", "B"))
    app.type_dice(2, 2, 3, 3, 4, 6)
    app.fix(5, 4)
    assert (app.game.seat, app.picked) == (1, [2, 2, 3, 3, 4, 4])
    app.fix(0, 6)
    assert app.game.turns == [[0], []]


def test_three_alike_are_picked_together_and_a_bad_keep_is_explained(start):
    app = start(players=("A",), rules=Rules(opening=0))
    app.type_dice(1, 2, 4, 4, 4, 6)
    app.tap_die(2)
    assert app.picked == [1]
    app.tap_die(1)
    app.tap("Throw on")
    assert "Every kept die must score, and 2 does not" in app.text


@pytest.mark.parametrize("button", ["Bank", "Bust"])
def test_a_double_tap_ends_one_turn(start, monkeypatch, button):
    monkeypatch.setattr("app.ui.screens.controls.DOUBLE_TAP_S", 60)
    app = start(players=("A", "B", "C"))
    app.type_dice(1, 2, 3, 4, 5, 6)
    app.tap(button)
    app.tap(button)
    assert app.game.seat == 2


def test_a_restart_and_a_rotation_lose_nothing(start):
    app = start(players=("A", "B"))
    app.type_dice(1, 1, 3, 4, 5, 6)
    app = start()
    app.tap_die(4)
    for size in ((360, 740), (740, 360)):
        app.resize(*size)
        assert (app.dice, app.picked) == ([1, 1, 3, 4, 5, 6], [1, 5])


def test_the_keyboard(start):
    app = start(players=("A", "B"))
    app.press("117")
    assert "1 to 6, not 7" in app.text
    app.press("1234b")
    app.press("t1500\r")
    assert app.game.totals == [1000, 1500]
    app.press("uu")
    assert (app.game.totals, app.dice) == ([0, 0], [1, 1, 1, 2, 3, 4])
    app.press("m\x1b")
    assert "Turn's total" in app.text


def test_advice_is_set_for_each_player(start):
    app = start(players=("A", "B"))
    app.tap("Menu")
    app.tap("Players and advice")
    app.tap("on request")
    app.tap("off", nth=1)
    app = start()
    app.type_dice(1, 5, 2, 3, 4, 4)
    assert "risk" not in app.text
    app.tap("Advise me")
    app.tap("Keep the 1 and throw five: 8% risk")
    assert "chance of winning" in app.text
    app.tap("Keep the 5")
    assert app.picked == [5]
    app.tap("Bust")
    app.type_dice(1, 5, 2, 3, 4, 4)
    assert "risk" not in app.text
    assert "Advise me" not in app.text
