import pytest

from app.play.commands import NewGame, SetLanguage, TypeTotal
from scorer import Game, Rules, Throw, Turn


@pytest.fixture
def unhurried(monkeypatch):
    """A test taps faster than the quickest double tap."""
    monkeypatch.setattr("app.play.second_taps.DOUBLE_TAP_S", 0)


def test_a_whole_game_by_touch(start, unhurried):
    app = start(size=(360, 640))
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
    assert "Hot dice!" in app.text
    app.tap("Throw on")
    app.type_dice(2, 2, 4, 4, 6, 6)
    assert "Set aside 250 300" in app.text
    app.tap("Bank 2050")
    assert "[b]Å has opened!" in app.text

    app.type_dice(1, 1, 1, 1, 2, 3)
    app.tap("Throw on")
    app.type_dice(2, 3)
    assert ("Bust! B loses 2000." in app.text, app.dice) == (True, [2, 3])
    app.type_total(1025)
    assert "multiple of 50" in app.text
    app.tap("Cancel")
    app.type_total(3000)
    assert "C takes the lead!" in app.text
    app.type_total(8000)
    app.tap("Yes, 8000")
    assert "Last round: 10 050 to beat!" in app.text
    assert "Last round: 10 100 more to pass [b]Å" in app.text
    app.tap("Bust")
    app.type_total(500)
    assert app.game.turns == [[2050, 8000], [0, 0], [3000, 500]]
    for text in ("[b]Å wins!", "1st place 10 050", "Best turn\n8000", "Worst bust\n2000\nB, round 1"):
        assert text in app.text

    app = start()
    app.tap("Undo")
    assert (app.game.winners, app.game.seat) == ([], 3)
    app.tap("Redo")
    app.taps_on("Rematch", "B")
    assert (app.game.players, app.game.totals, app.game.seat) == (["[b]Å", "B", "C"], [0, 0, 0], 2)


def test_bank_takes_the_highest_keep_though_another_is_advised(start):
    app = start(players=("A",), rules=Rules(opening=0))
    app.type_dice(1, 1, 5, 2, 3, 6)
    assert app.picked == [1]
    app.tap("Bank 250")
    assert app.game.totals == [250]


def test_a_die_is_fixed_in_two_taps_even_after_a_bust(start):
    app = start(players=("A", "B"))
    app.type_dice(2, 2, 3, 3, 4, 6)
    app.fix(5, 4)
    assert (app.game.seat, app.picked) == (1, [2, 2, 3, 3, 4, 4])
    app.fix(0, 6)
    assert app.game.turns == [[0], []]


def test_a_bad_keep_is_explained(start):
    app = start(players=("A",))
    app.type_dice(1, 2, 4, 4, 4, 6)
    app.tap_die(1)
    app.tap("Throw on")
    assert "Every kept die must score, and 2 does not" in app.text


def test_the_keyboard(start, unhurried):
    app = start(players=("A", "B"))
    app.press(" 117")
    assert "A die shows 1 to 6." in app.text
    app.press("1234b")
    app.press("t1500\r")
    assert app.game.totals == [1000, 1500]
    app.press("uu")
    assert (app.game.totals, app.dice) == ([0, 0], [1, 1, 1, 2, 3, 4])
    app.press("rm\x1bt\x1b")
    assert (app.game.totals, "Type the dice" in app.text) == ([1000, 0], True)


def test_the_numeric_keypad_types_a_total_though_kivy_reports_its_0_with_alt(start):
    app = start(players=("A", "B"))
    app.press(chr(257) + chr(258))
    for _ in range(2):
        app.hold(chr(256), modifiers=["numlock", "alt"], after=0.1)
    app.hold(chr(271))
    app.hold(chr(271), after=0.2)
    assert (app.game.totals, "What did B throw?" in app.text) == ([1200, 0], False)


@pytest.mark.parametrize(("key", "turns"), [("u", 2), ("x", 4)])
def test_a_key_that_is_held_acts_once(start, unhurried, key, turns):
    app = start()
    app.open(Game.start(["A"]).play(*[Turn(1000)] * 3))
    app.hold(key, repeats=5)
    assert len(app.game.turns[0]) == turns


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_overlapping_taps_on_the_dice_pad_all_count_in_order(start, size):
    from app.window.forms.frames import open_dialogs

    app = start(players=("A",), size=size)
    app.tap("Type the dice")
    fingers = [app.finger(app.face(value)) for value in (5, 1, 1)]
    for finger in fingers:
        finger.touch_down()
    for finger in reversed(fingers):
        finger.touch_up()
    app.settle()
    assert open_dialogs()[0].typed == "511"


def test_ok_with_nothing_typed_writes_nothing(start):
    app = start(players=("A", "B"))
    app.press("t\r")
    assert app.game.turns == [[], []]


def test_what_was_typed_for_one_player_is_not_written_for_the_next(start):
    app = start(players=("A", "B"))
    app.press("t2000")
    app.runtime.apply(TypeTotal(1000))
    app.app.navigator.press("enter")  # before the window has drawn that
    app.settle()
    assert "changed meanwhile" in app.text
    assert app.game.turns == [[1000], []]


def test_the_sheet_stays_put_while_someone_reads_further_up(start):
    from app.window.play.sheet import SheetPanel

    app = start()
    app.open(Game.start(["A"], Rules(opening=0)).play(*[Turn(50)] * 40))
    body, turns = app.widgets(SheetPanel)[0].ids.body, app.widgets(SheetPanel)[0].ids.turns
    assert turns.in_view[-1] == 41
    body.scroll_y = 0.6
    app.settle()
    reading = turns.to_window(*turns.cell(1, 20)[:2])
    app.type_total(100)
    assert turns.to_window(*turns.cell(1, 20)[:2]) == pytest.approx(reading, abs=1)
    body.scroll_y = 0
    app.type_total(100)
    assert turns.in_view[-1] == 43


def test_each_turn_is_drawn_in_its_own_cell_as_the_sheet_grows(start, unhurried):
    from app.window.play.sheet import SheetTurns
    from tests.window.driver import written

    app = start(players=("A", "B"))
    for points in (1000, 1500, 50, 0, 200):
        app.runtime.apply(TypeTotal(points))
        app.settle()
    turns = app.widgets(SheetTurns)[0]

    def read(seat, in_round):
        x, y, width, height = turns.cell(seat, in_round)
        return [
            words.text for words in written(turns) if x < words.pos[0] < x + width and y < words.pos[1] < y + height
        ]

    assert [[read(seat, in_round) for seat in (1, 2)] for in_round in (1, 2, 3)] == [
        [["+1000", "1000"], ["+1500", "1500"]],
        [["+50", "1050"], ["bust", "1500"]],
        [["+200", "1250"], []],
    ]


def test_a_restart_and_a_rotation_lose_nothing(start):
    app = start(players=("A", "B"))
    app.type_dice(1, 1, 3, 4, 5, 6)
    app = start()
    app.tap_die(4)
    for size in ((360, 640), (640, 360)):
        app.resize(*size)
        assert (app.dice, app.picked) == ([1, 1, 3, 4, 5, 6], [1, 5])


def test_advice_is_set_for_each_player(start):
    app = start(players=("A", "B"))
    app.taps_on("Menu", "Players and game", "1. A", "on request", "Back", "2. B", "off")
    app = start()
    app.type_dice(1, 5, 2, 3, 4, 4)
    assert "risk" not in app.text
    app.taps_on("Advise me", "Keep the 1 and throw five")
    assert "Chance of winning" in app.text
    app.tap("Keep the 5")
    assert app.picked == [5]
    app.tap("Bust")
    app.type_dice(1, 5, 2, 3, 4, 4)
    assert "risk" not in app.text
    assert "Advise me" not in app.text


def test_taking_over(start, unhurried):
    app = start()
    app.open(Game.start(["A", "B"], Rules(opening=0, piggyback=True)).play(Throw((1, 1, 1, 2, 3, 4))))
    app.taps_on("Bank 1000", "Take over 1000 with three dice")
    app.type_dice(5, 2, 3)
    app.tap("Bank 1050")
    assert app.game.totals == [1000, 1050]


def test_the_window_follows_what_a_phone_does(start):
    app = start()
    app.write("Kari")
    app.tap("Add")
    app.runtime.apply(SetLanguage("nb"))
    app.settle()
    assert ("Start spillet" in app.text, "Kari" in app.text) == (True, True)
    app.runtime.apply(NewGame(("Ola",)))
    app.settle()
    assert "Nå kaster\nOla" in app.text
