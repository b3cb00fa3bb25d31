"""Games under the rarer house rules, as the screens show them."""

from app.play import commands as do
from app.play.photos import uses
from scorer import Bank, Keep, NewRules, Throw, read_game


def test_five_dice_that_add_to_three_alike(table):
    table.open("players A, B/rules dice = 5, extend, opening = 0")
    assert table.view.hand.dice_left == 5
    view = table.tap(do.TypeThrow((2, 2, 2, 3, 4)), do.TypeThrow((2, 6)))
    assert (view.hand.points, view.hand.dice_left, view.buttons.bank.label) == (400, 1, "Bank 400")
    view = table.tap(do.TypeThrow((2,)))
    assert ([keep.points for keep in view.hand.kept], view.hand.hot, view.hand.dice_left) == ([200, 200], True, 5)
    assert "Hot dice!" in table.heard()
    assert table.tap(do.BankTurn()).players[0].total == 800
    assert [throw.kept.points for throw in table.runtime.turn(0, 1).throws] == [200, 200, 400]


def test_a_winning_throw_ends_the_game_and_is_no_bust(table):
    table.open("players A, B/rules combinations = aaaaaa:win/turn 5000")
    view = table.tap(do.TypeThrow((3,) * 6))
    assert (view.headline, view.bust, table.heard()) == ("B wins!", None, ["B wins!"])
    assert [place.name for place in view.podium.places] == ["B", "A"]


def test_a_penalty_and_new_rules_are_named_and_outlast_a_restart(table):
    table.open("players A, B/start B")
    assert table.tap(do.PlayLine("turn -500")).buttons.undo == "Undo: B's penalty of 500"
    assert "B loses 500." in table.heard()
    table.tap(do.PlayMove(NewRules({"dice": 5})))
    table.restart()
    assert (table.game.totals, table.view.hand.dice_left, table.view.buttons.undo) == (
        [0, -500],
        5,
        "Undo: the new rules",
    )
    assert table.tap(do.Undo()).hand.dice_left == 6


def test_the_advice_says_when_it_is_not_exact(table):
    table.open("players A, B/rules first_bust = 500/throw 123346")
    assert table.view.advice.note.endswith("not exact, as only this turn's penalty is weighed.")
    assert "exact" not in table.open("players A, B/throw 123346").advice.note


def photographed(game, dice):
    return [use.moves for use in uses(read_game(game.replace("/", "\n")), dice, None) if use.moves]


def test_a_photo_under_house_rules():
    five = "players A, B/rules dice = 5, extend, opening = 0/throw 22234"
    assert photographed(five, (1, 2, 3, 4, 5, 6)) == []
    assert photographed(five, (1, 3, 4, 6, 6)) == [(Keep((2, 2, 2)), Bank(), Throw((1, 3, 4, 6, 6)))]
    assert photographed(f"{five}/keep 222/throw 26", (3,)) == [(Keep((2,)), Throw((3,)))]


def test_a_photo_of_the_next_turn_has_the_dice_of_the_new_rules():
    changed = "players A, B/throw 111234/keep 111/new rules dice = 5"
    assert photographed(changed, (2, 3, 4, 5, 6)) == [(Bank(), Throw((2, 3, 4, 5, 6)))]
    assert photographed(changed, (2, 2, 3, 4, 5, 6)) == []
    more = "players A, B/rules dice = 5/throw 11123/keep 111/new rules dice = 6"
    assert photographed(more, (2, 2, 3, 4, 5, 6)) == [(Bank(), Throw((2, 2, 3, 4, 5, 6)))]
