import pytest

from app.play.commands import Undo
from scorer import Bank, Game, Keep, Rules, Throw, Turn

# A has 1000 and 300, B 1200 and 450, and C 1100 and a bust.
GAME = Game.start("ABC").play(
    *(Turn(1000), Turn(1200), Turn(1100), Turn(300)),
    *(Throw((1, 1, 3, 4, 5, 6)), Keep((1, 1, 5)), Throw((1, 1, 2)), Keep((1, 1)), Bank()),
    Throw((2, 2, 3, 3, 4, 6)),
)


def change_a_die(app):
    app.tap_die(2, row=1)
    app.tap_faces(1)


def mend_by(*labels):
    return lambda app: app.taps_on(*labels)


@pytest.mark.parametrize("size", [(360, 640), (1366, 768)])
@pytest.mark.parametrize(
    ("mend", "confirm", "turns"),
    [
        (change_a_die, "Change it", [[1000, 300], [1200, 1250], [1100, 0]]),
        (mend_by("Change the total", "800"), "Change it", [[1000, 300], [1200, 800], [1100, 0]]),
        (lambda app: (app.tap("Set aside", 1), app.tap("a 1 for")), "Change it", [[1000, 300], [1200, 350], [1100, 0]]),
        (lambda app: app.tap("Not a throw", 1), "Change it", [[1000, 300], [1200, 250], [1100, 0]]),
        (mend_by("Another player's turn", "C"), "Leave them", [[1000, 300], [1200, 0], [1100, 450]]),
        (mend_by("Remove the turn"), "Move them", [[1000, 300], [1200, 0], [1100]]),
        (mend_by("Add a turn before", "50"), "Move them", [[1000, 300, 0], [1200, 50], [1100, 450]]),
    ],
    ids=["die", "total", "keep", "false throw", "another's turn", "false turn", "missed turn"],
)
def test_a_wrong_turn_in_the_last_round_is_mended_in_four_taps(start, size, mend, confirm, turns):
    app = start(size=size)
    app.open(GAME)
    app.tap_total(2)
    mend(app)
    assert app.game == GAME
    app.tap(confirm)
    assert (app.game.turns, app.taps <= 4) == (turns, True)


def test_a_missed_throw_is_added(start):
    app = start()
    app.open(GAME)
    app.tap_turn(2, 2)
    app.tap("Add a throw at the end")
    app.tap_faces(5)
    app.taps_on("OK", "Change it")
    assert app.game.turns[1] == [1200, 500]
    assert "Throw 3" in app.text


def test_the_effect_on_the_rest_of_the_game_is_shown_first_and_can_be_undone(start):
    app = start()
    app.open(GAME)
    app.tap_turn(1, 1)
    app.taps_on("Change the total", "Another number")
    app.type_number(0)
    assert "round 2" in app.text
    app.tap("Change it")
    assert app.game.totals == [0, 1650, 1100]
    app.tap("Undo")
    assert app.game == GAME


@pytest.mark.parametrize("labels", [("Another number", "OK"), ("1000",)])
def test_a_turn_that_is_opened_but_not_changed_stays(start, labels):
    app = start()
    app.open(GAME)
    app.tap_turn(1, 1)
    app.taps_on("Change the total", *labels)
    assert (app.game, "Change the total" in app.text) == (GAME, True)


def test_a_turn_that_is_undone_from_a_phone_closes(start):
    app = start()
    app.open(Game.start("AB", Rules(opening=0)).play(Turn(50), Turn(100)))
    app.tap_turn(2, 1)
    app.runtime.apply(Undo())
    app.runtime.apply(Undo())
    app.settle()
    assert "Now throwing\nA" in app.text
