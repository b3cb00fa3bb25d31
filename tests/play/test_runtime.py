"""Playing by commands, with no window."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.play import commands as do
from app.play.commands import Stale
from app.views import events
from app.views.game import view_of
from app.views.view import as_json
from scorer import (
    BadKeep,
    End,
    Handicap,
    Join,
    NotOpened,
    Rename,
    Retire,
    Return,
    Rules,
    ScorerError,
    Target,
    read_game,
)

OPEN = "players A, B / rules opening = 0"


def test_the_worked_turn_is_shown_called_and_saved(table):
    table.tap(do.NewGame(("A", "B")), do.TypeThrow((1, 1, 3, 4, 5, 6)), do.KeepDice((0, 1, 4)))
    view = table.tap(do.TypeThrow((3, 3, 3)))
    assert ([(k.dice, k.points) for k in view.hand.kept], view.hand.points) == ([((1, 1, 5), 250)], 550)
    assert (view.hand.hot, view.situation, view.buttons.bank.allowed) == (True, "450 more to open", False)
    view = table.tap(do.TypeThrow((2, 2, 4, 4, 6, 6)))
    assert view.buttons.bank.label == "Bank 2050"
    view = table.tap(do.BankTurn())
    assert [(p.total, p.throwing, p.leading) for p in view.players] == [(2050, False, True), (0, True, False)]
    assert table.heard() == [
        *("A starts.", "250.", "550.", "Hot dice!", "2050.", "Hot dice!"),
        *("A banks 2050, and has 2050.", "A has opened!", "B to throw."),
    ]
    assert json.loads(as_json(table.runtime.view()))["game"]["players"][0]["turns"][0]["points"] == 2050
    table.restart()
    assert table.view.players == view.players


def test_a_bust_is_shown_under_its_thrower_with_what_was_lost(table):
    table.open("players A, B / throw 1 1 1 2 3 4 / keep 1 1 1")
    view = table.tap(do.TypeThrow((2, 3, 4)))
    assert (view.bust.name, view.bust.lost, view.hand.dice, view.headline) == ("A", 1000, (2, 3, 4), "B to throw")
    assert [(e.player, e.lost) for e in table.runtime.events() if isinstance(e, events.Busted)] == [("A", 1000)]
    view = table.tap(do.FixDie(0, 5))
    assert (view.bust, view.seat, view.hand.points) == (None, 1, 1050)
    assert table.tap(do.Undo()).bust.name == "A"


@pytest.mark.parametrize(
    ("rules", "throw", "banked"),
    [
        ("opening = 0", (1, 1, 5, 2, 3, 6), 250),
        ("opening = 0, target = 200, finish = exact", (1, 1, 5, 2, 3, 6), 200),
        ("opening = 0, hot_dice = must_throw", (1, 1, 1, 5, 5, 5), 1100),
    ],
)
def test_bank_takes_the_highest_keep_that_may_be_banked(table, rules, throw, banked):
    table.open(f"players A / rules {rules}")
    assert table.tap(do.TypeThrow(throw)).buttons.bank.label == f"Bank {banked}"
    assert table.tap(do.BankTurn()).players[0].total == banked


def test_bank_takes_what_the_player_picked_and_not_what_is_advised(table):
    view = table.open(f"{OPEN} / throw 1 1 2 3 5 6")
    assert (view.advice.options[0].dice, view.hand.picked, view.buttons.bank.label) == ((1,), (0,), "Bank 250")
    assert table.tap(do.PickDie(4)).buttons.bank.label == "Bank 150"
    assert table.tap(do.BankTurn()).players[0].total == 150


def test_three_alike_are_picked_as_one_and_a_bad_pick_says_why(table):
    table.open(f"{OPEN} / throw 1 2 2 2 3 4")
    assert table.tap(do.PickKeep((1,)), do.PickDie(2)).hand.picked == (0, 1, 2, 3)
    view = table.tap(do.PickDie(5))
    assert (view.hand.remark, view.buttons.throw_on.allowed) == ("Every kept die must score, and 4 does not.", False)
    with pytest.raises(BadKeep):
        table.tap(do.KeepDice())


def test_advice_on_request_comes_for_one_throw_and_follows_a_new_name(table):
    table.open(f"{OPEN} / throw 1 1 2 3 5 6")
    view = table.tap(do.SetAdvice("A", "on_request"), do.PlayMove(Rename("A", "C")))
    assert (view.advice, view.buttons.ask_advice, view.hand.picked) == (None, True, (0, 1, 4))
    assert table.tap(do.AskAdvice()).advice.text.startswith("Keep the 1 and throw")
    assert table.tap(do.TypeThrow((1, 2, 3, 4, 6))).advice is None


@pytest.mark.parametrize("command", [do.BankTurn(), do.BustTurn()])
def test_a_double_tap_ends_one_turn(table, command):
    table.open(f"{OPEN} / throw 1 1 2 3 5 6")
    assert table.tap(command, command, pause=0.3).seat == 2
    assert table.tap(do.BustTurn(), pause=4).seat == 1


def test_two_phones_that_tap_the_same_bust_end_one_turn(table):
    table.open("players A, B, C")
    table.tap(do.BustTurn())
    with pytest.raises(Stale, match="A's bust is already written"):
        table.tap(do.BustTurn(), pause=0.8)
    assert table.tap(do.BustTurn(), pause=3).seat == 3
    assert table.tap(do.Undo(), do.BustTurn()).seat == 3


def test_a_double_tap_on_the_winning_bank_starts_no_rematch(table):
    table.open("players A / rules opening = 0, target = 100 / throw 1 1 2 3 5 6")
    assert table.tap(do.BankTurn(), do.Rematch(), pause=0.3).over


@pytest.mark.parametrize(
    ("meanwhile", "command", "stale"),
    [
        (do.PickDie(1), do.BankTurn(), True),
        (do.PickDie(1), do.PickDie(4), False),
        (do.KeepDice(), do.PickDie(0), True),
        (do.KeepDice(), do.Undo(), True),
        (do.KeepDice(), do.TypeTotal(500), False),
        (do.BankTurn(), do.TypeTotal(500), True),
        (do.BankTurn(), do.ChangeThrow(0, (1, 2, 3, 4, 5, 6)), True),
        (do.Rematch(), do.Rematch(), True),
        (do.Rematch(), do.SetLanguage("nb"), False),
    ],
)
def test_a_command_is_refused_once_what_it_was_made_for_has_changed(table, meanwhile, command, stale):
    table.open(f"{OPEN} / throw 1 1 2 3 5 6")
    revision = table.runtime.view().revision
    before = table.tap(meanwhile)
    if stale:
        with pytest.raises(Stale):
            table.runtime.apply(command, revision)
    else:
        table.runtime.apply(command, revision)
    assert (table.view == before) == stale


def test_taps_that_race_play_once(table):
    table.open(OPEN)
    revision = table.runtime.view().revision
    with ThreadPoolExecutor(8) as phones:
        taps = [phones.submit(table.runtime.apply, do.TypeTotal(500), revision) for _ in range(8)]
    assert sorted(type(tap.exception()).__name__ for tap in taps) == ["NoneType"] + ["Stale"] * 7
    assert table.game.turns == [[500], []]


def test_a_refused_command_changes_nothing(table):
    with pytest.raises(ScorerError, match="no game"):
        table.tap(do.BankTurn())
    table.open("players A, B / throw 1 1 2 3 5 6")
    before = table.runtime.view()
    for command in (do.PickDie(6), do.FixDie(0, 7), do.Redo(), do.TakeOver(), do.ResumeGame("none"), do.Rotate(45)):
        with pytest.raises(ScorerError):
            table.tap(command)
    with pytest.raises(NotOpened):
        table.tap(do.BankTurn())
    assert table.runtime.view() == before


def test_undo_and_redo_go_by_taps_and_a_new_move_ends_the_redo(table):
    table.open(f"{OPEN} / throw 1 1 2 3 5 6")
    thrown, banked = table.game, (table.tap(do.BankTurn()), table.game)[1]
    assert (table.tap(do.Undo()).buttons.redo, table.game) == ("Redo: A's bank of 250", thrown)
    assert not table.tap(do.Undo()).buttons.undo
    assert (table.tap(do.Redo(), do.Redo()).buttons.redo, table.game) == ("", banked)
    table.tap(do.Undo(), do.BustTurn(), do.Undo(), do.Redo())
    assert (table.game.turns, table.view.buttons.redo) == ([[0], []], "")


def test_undo_and_redo_outlast_a_restart_and_say_what_they_take_back(table):
    table.open(f"{OPEN} / turn 100")
    table.tap(do.TypeThrow((1, 3, 3, 3, 5, 6)), do.BankTurn(), do.ChangeTotal(0, 1, 200), do.PlayMove(Join("C")))
    game, said = table.game, []
    while table.view.buttons.undo:
        table.restart()
        said.append(table.view.buttons.undo)
        table.tap(do.Undo())
    assert said == [
        *("Undo: C joining", "Undo: the change to A's turn number 1", "Undo: B's bank of 450"),
        *("Undo: B's throw of 1-3-3-3-5-6", "Undo: A's bank of 100"),
    ]
    assert table.heard() == ["Taken back: A's bank of 100."]
    for text in reversed(said):
        table.restart()
        assert table.view.buttons.redo == text.replace("Undo", "Redo")
        table.tap(do.Redo())
    assert table.game.lines == game.lines


def test_undo_of_a_bust_leaves_the_keep_and_undo_of_a_bank_the_pick(table):
    table.open(f"{OPEN} / throw 1 1 2 3 5 6")
    assert table.tap(do.PickKeep((5,)), do.BankTurn(), do.Undo()).hand.picked == (4,)
    table.tap(do.KeepDice(), do.BustTurn())
    assert table.tap(do.Undo()).hand.kept[0].dice == (5,)


def test_the_undo_line_takes_back_one_line_of_a_tap(table):
    table.open(f"{OPEN} / throw 1 1 2 3 5 6")
    view = table.tap(do.BankTurn(), do.PlayLine("undo"))
    assert (view.hand.kept[0].points, view.buttons.undo) == (250, "Undo: A's keep of 1-1-5")
    assert table.tap(do.Undo(), do.Redo(), do.Redo()).players[0].total == 250


def test_a_throw_that_is_mended_die_by_die_over_a_restart_gives_the_later_banks_back(table):
    table.open("players A / throw 1 1 1 2 3 4 / keep 1 1 1 / bank / turn 600 / turn 750 / turn 400")
    view = table.tap(do.ChangeThrow(0, (1, 1, 2, 3, 3, 4)))
    assert [(turn.points, turn.struck) for turn in view.players[0].turns] == [(0, 200), (0, 600), (0, 750), (0, 400)]
    assert view.remarks[1] == "A, round 2: 600 is struck out. 600 is 400 short of the opening, 1000."
    table.restart()
    [throw] = table.runtime.turn(0, 1).throws
    assert table.tap(do.ChangeThrow(throw.line, (1, 1, 2, 2, 3, 3))).players[0].total == 3250


def test_turns_after_a_mistaken_end_stay_on_the_sheet(table):
    before = table.open(f"{OPEN} / turn 250 / turn 300 / turn 400 / turn 500")
    view = table.tap(do.PlayLine("mend A, 1, 25000"))
    assert (view.over, view.rounds, view.players[1].turns[1].struck) == (True, 2, 500)
    assert table.runtime.turn(1, 2).struck == "It came after the end of the game."
    table.restart()
    view = table.tap(do.ChangeTotal(0, 1, 250))
    assert ([player.total for player in view.players], view.seat) == ([650, 800], before.seat)


def test_the_marks_of_a_released_store_open(table):
    store, game = table.runtime.settings.store, read_game("players A\nturn 1000\nturn 50\nthrow 123346")
    note = {"format": 1, "pictures": {"2": "0001"}, "revised": [0], "unsettled": [1]}
    table.runtime.open_game(game, store.save(game, None, note))
    assert [(turn.revised, turn.unsettled) for turn in table.view.players[0].turns] == [(True, False), (False, True)]
    assert table.runtime.turn(0, 3).throws[0].picture == "0001"


def test_a_mending_shows_its_effect_first_and_can_be_undone(table):
    table.open("players A, B / throw 1 1 1 2 3 5 / keep 1 1 1 5 / bank / turn 1000 / turn 300")
    before, [throw] = table.game, table.runtime.turn(0, 1).throws
    assert (throw.kept.points, throw.keeps[-1].dice) == (1050, (5,))
    mend = do.ChangeThrow(throw.line, (1, 1, 2, 2, 3, 5))
    effect = table.runtime.preview(mend)
    assert ("A has no longer opened." in effect.lines, effect.totals, table.game) == (True, (0, 1000), before)
    table.runtime.apply(mend, effect.revision)
    told = "The sheet is changed. A now has 0 in all, not 1350. A has no longer opened."
    assert (table.game.totals, table.heard()) == ([0, 1000], [told])
    assert (table.tap(do.Undo()).buttons.redo, table.game) == ("Redo: the change to A's turn number 1", before)
    assert table.tap(do.Redo(), do.Undo()).players[0].total == 1350
    assert table.runtime.preview(do.ChangeTotal(1, 1, 1000)).lines == ()


@pytest.mark.parametrize(
    ("mend", "turns"),
    [
        (do.ChangeTotal(1, 1, 700), [[150, 300], [700]]),
        (do.ChangeKeep(0, (1,)), [[100, 300], [200]]),
        (do.StrikeThrow(0), [[200], [300]]),
        (do.AddThrow(0, 1, 1, (1, 2, 3, 4)), [[250, 300], [200]]),
        (do.GiveTurn(0, 1, 1, shift=False), [[200, 300], [150]]),
        (do.AddTurn(1, 1, 50), [[150, 200], [50, 300]]),
        (do.RemoveTurn(1, 1), [[150], [300]]),
    ],
)
def test_each_mending(table, mend, turns):
    table.open(f"{OPEN} / throw 1 2 3 3 5 6 / keep 1 5 / bank / turn 200 / turn 300")
    table.tap(mend)
    assert table.game.turns == turns


def test_the_lead_the_last_round_and_the_podium(table):
    table.open("players A, B, C / turn 2000 / throw 1 1 1 2 3 4 / keep 1 1 1 / throw 2 3 4 / turn 1000 / bust")
    view = table.tap(do.TypeTotal(10_000))
    assert table.heard()[2:4] == [
        "B takes the lead!",
        "Last round: 10000 to beat!",
    ]  # a voice reads 10 000 as two numbers
    assert (view.situation, view.podium) == ("Last round: 9050 more to win", None)
    view = table.tap(do.TypeTotal(1000))
    assert (view.headline, table.heard()[-1]) == ("B wins!", "B wins!")
    lines = {trace.name: trace.values for trace in view.podium.graph.traces}
    places = [(p.place, p.name, lines[p.name]) for p in view.podium.places]
    assert places == [(1, "B", (0, 0, 10_000)), (2, "A", (0, 2000, 2000)), (2, "C", (0, 1000, 2000))]
    assert [(feat.points, feat.who) for feat in view.podium.feats] == [(10_000, "B, round 2"), (1000, "B, round 1")]
    colours = {player.name: player.colour for player in view.players}
    assert [each.colour - colours[each.name] for each in (*view.podium.places, *view.podium.graph.traces)] == [0] * 6
    assert [(table.tap(do.Rematch()).seat, table.game.players) for _ in range(3)] == [
        (s, list("ABC")) for s in (2, 3, 1)
    ]


def test_life_at_a_table(table):
    firsts = {table.tap(do.NewGame(("A", "B", "C"), Rules(), draw=True)).seat for _ in range(40)}
    assert firsts == {1, 2, 3}
    assert [p.name for p in table.tap(do.DrawStarter()).players] == ["A", "B", "C"]
    table.open("players A, B")
    moves = Handicap("B", 2000), Join("C"), Retire("A"), Return("A"), Target(5000), End()
    view = table.tap(*map(do.PlayMove, moves))
    assert (view.target, view.podium.ended_early, view.podium.places[0].total) == (5000, True, 2000)


def test_a_new_game_says_what_it_sets_aside_and_undo_brings_that_back_until_it_is_played(table):
    first = table.open("players X, Y / turn 1000").id
    assert table.tap(do.NewGame(("Z",)), do.NewGame(("W",))).buttons.undo == "Undo: the new game"
    assert "game of X and Y is set aside" in table.runtime.events()[1].banner
    assert table.tap(do.Undo()).id == first
    table.tap(do.NewGame(("Z",)), do.TypeTotal(1000), do.Undo())
    with pytest.raises(ScorerError, match="no move to undo"):
        table.tap(do.Undo())


@pytest.mark.parametrize("begun", ["", "/ throw 1 2 3 3 4 6"])
@pytest.mark.parametrize(("seat", "order"), [(1, "BCDABC"), (2, "BCADBC"), (3, "BDCABD"), (4, "BCDABC")])
def test_a_late_joiner_plays_when_the_dice_come_to_their_seat(table, seat, order, begun):
    table.open(f"{OPEN}, target = 5000 / join C / turn 100 {begun}")
    table.tap(do.JoinGame("D", seat, 500))
    table.restart()
    assert (table.game.players.index("D") + 1, table.game.totals[seat - 1]) == (seat, 500)
    throwers = ""
    for _ in order:
        throwers += table.game.state.player.name
        table.tap(do.TypeTotal(50))
    assert throwers == order


def test_moving_a_late_joiner_up_does_not_hand_them_the_turn(table):
    table.open(f"{OPEN} / turn 100 / turn 100 / join C / turn 100 / join D")
    assert table.tap(do.TakeSeat(3, 1)).headline == "B to throw"
    table.open(OPEN)
    assert table.tap(do.TakeSeat(1, 1)).headline == "B to throw"


def test_the_last_round_promises_a_win_only_to_the_last_thrower(table):
    assert table.open("players A, B, C / turn 10000").situation == "Last round: 10\u00a0050 more to pass A"
    assert table.tap(do.BustTurn()).situation == "Last round: 10\u00a0050 more to win"


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("bust_penalty = 500 / turn 600 / bust / bust / bust", "Third bust in a row! A pays a penalty of 500."),
        ("first_bust = 100 / turn 600 / throw 2 2 3 3 4 6", "A bust with all the dice! A pays a penalty of 100."),
    ],
)
def test_a_penalty_is_named(table, written, text):
    view = table.open(f"players A / rules opening = 0, {written}")
    assert (view.bust.text, table.runtime.turn(0, view.rounds).summary) == (text, text)


def test_a_turn_is_taken_over_under_own_combinations(table):
    table.open(f"{OPEN}, piggyback = true, combinations = 234:700 / throw 2 2 3 4 6 6")
    assert table.tap(do.BankTurn()).buttons.take_over.label == "Take over 700 with three dice"
    view = table.tap(do.TakeOver(), do.TypeThrow((1, 2, 2)))
    assert (view.hand.taken_over, view.hand.points, view.buttons.take_over) == (700, 800, None)


def test_looking_at_a_past_game_leaves_the_one_in_play_and_resuming_it_lasts(table):
    past, present = table.open("players A / turn 1000").id, table.open("players B").id
    settings = table.runtime.settings
    assert view_of(settings.store.load(past)[0]).players[0].total == 1000
    table.restart()
    assert table.view.id == present
    table.tap(do.ResumeGame(past))
    table.restart()
    assert table.view.id == past
    game, slot = settings.store.load(past)
    settings.store.save(game.play(Join("C")), slot)
    assert len(table.tap(do.ResumeGame(past)).players) == 2


def test_the_view_follows_the_language(table):
    table.open("players A")
    assert table.tap(do.SetLanguage("nb")).headline == "A sin tur"
    assert table.runtime.view().language == "nb"
