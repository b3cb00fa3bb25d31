"""What the runtime makes of the camera's evidence."""

import cv2
import numpy as np
import pytest

from app.capture.pictures import LONGEST_SIDE, picture_of
from app.following.replay import replay
from app.play import commands as do
from app.play.commands import Stale
from app.play.log import By, Mark, Remark
from scorer import Join, Keep, ScorerError, Turn
from tests.following.table import die
from tests.play.table import picture_at
from vision import Box

OPEN = "players A, B / rules opening = 0"


def pictures(table, player, in_round):
    return [table.runtime.picture(throw.picture) for throw in table.runtime.turn(player, in_round).throws]


def test_each_throw_keeps_its_picture_through_mending_undo_and_a_restart(table):
    table.open(OPEN)
    dice, taken = table.camera(), []
    for throw, take in (((1, 1, 1, 2, 3, 4), None), ((2, 3, 5), (2, 3, 4)), ((1, 2, 3, 4, 6, 6), None)):
        dice.throw(*throw, take=take)
        taken.append(picture_at(dice.time))
    assert (table.game.turns, table.heard()[-2:]) == ([[1050], []], ["B to throw.", "100."])
    table.restart()
    table.tap(do.AddTurn(0, 1, 300), do.FixDie(5, 5), do.Undo(), do.Undo(), do.Undo(), do.Redo(), do.Redo())
    table.restart()
    assert table.game.turns == [[300], [1050]]
    assert pictures(table, 1, 1) + pictures(table, 0, 2) == taken


def unsure_turn(table, rules=""):
    """A's 1050 or 1000, which the next throw does not settle."""
    table.open(OPEN + rules)
    dice = table.camera()
    dice.throw(1, 1, 1, 3, 4, die(5, 6))
    picture = picture_at(dice.time)
    dice.wait(13)
    return dice, picture


def test_a_question_has_its_own_picture_and_marks_its_turn(table):
    dice, picture = unsure_turn(table)
    asked_at = table.runtime.view().revision
    [question] = table.view.questions
    assert (table.view.hand.unsettled, question.dice, len(question.unsure)) == (True, (1, 1, 1, 3, 4, 5), 1)
    assert table.heard().count(question.text) == 1
    dice.throw(2, 3, 4, 5, 6, 6)
    assert table.runtime.picture(table.view.questions[0].picture) == picture
    assert table.view.players[0].turns[0].unsettled
    with pytest.raises(Stale):
        table.runtime.apply(do.Answer(question.id, question.choices[0].key), asked_at - 50)
    table.tap(do.ChangeThrow(0, (1, 1, 1, 3, 4, 6)))
    assert (table.view.questions, table.view.players[0].turns[0].unsettled, table.game.totals) == ((), False, [1000, 0])


@pytest.mark.parametrize(
    ("command", "other_camera", "values"),
    [
        (lambda question: do.ConfirmDice(question.id, (1, 1, 1, 3, 4, 6)), False, [6]),
        (lambda question: do.ChangeThrow(0, (1, 1, 1, 3, 4, 6)), False, [6]),
        (lambda question: do.ChangeThrow(0, (1, 1, 1, 3, 4, 6)), True, []),
        (lambda question: do.ChangeThrow(0, (1, 1, 1, 2, 2, 6)), False, []),
        (lambda question: do.ConfirmDice(question.id, (1, 1, 1, 3, 4, 5)), False, []),
    ],
    ids=["answered", "mended", "seen by another camera", "other dice altogether", "read right"],
)
def test_the_camera_learns_of_one_corrected_die(table, monkeypatch, command, other_camera, values):
    misreads = []
    monkeypatch.setattr(table.runtime._camera, "learn", misreads.extend)
    unsure_turn(table)
    if other_camera:
        table.runtime._call(table.runtime._current.began)
    table.tap(command(table.view.questions[0]), do.AskAdvice())
    assert [misread.value for misread in misreads] == values


def test_the_mark_of_an_assumed_turn_outlasts_a_restart_and_goes_with_a_mend(table):
    table.open(OPEN)
    dice = table.camera()
    dice.throw(1, 5, 2, 3, 4, 4)
    dice.throw(1, 1, 1, 3, 4)
    dice.throw(1, 5, 2, 3, 4, 4)
    for line in ("keep 1", "bank"):
        table.restart()
        table.tap(do.PlayLine(line))
        assert (table.view.players[0].turns[0].unsettled, table.view.questions) == (True, ())
    table.tap(do.PlayLine("mend A, 1, 1050"))
    assert not table.view.players[0].turns[0].unsettled


def test_an_answer_is_taken_once(table):
    unsure_turn(table)
    revision, [question] = table.runtime.view().revision, table.view.questions
    table.tap(do.PickDie(0))
    table.runtime.apply(do.ConfirmDice(question.id, (1, 1, 1, 3, 4, 6)), revision)
    with pytest.raises(Stale):
        table.runtime.apply(do.Answer(question.id, question.choices[0].key), revision)
    assert table.view.hand.dice == (1, 1, 1, 3, 4, 6)


@pytest.mark.parametrize("restart", [False, True])
def test_nobody_wins_while_a_question_is_open(table, restart):
    dice, _picture = unsure_turn(table, ", target = 2000")
    dice.throw(2, 3, 4, 5, 6, 6)
    table.tap(do.TypeTotal(2000))
    if restart:
        table.restart()
    view = table.view
    assert (view.over, view.podium, [player.winner for player in view.players]) == (True, None, [False, False])
    assert (view.players[0].turns[0].unsettled, "B wins!" in table.heard()) == (True, False)
    [question] = view.questions
    assert table.tap(do.Answer(question.id, question.choices[0].key)).headline == table.heard()[-1] == "B wins!"
    table.restart()
    assert table.view.podium.places[0].name == "B"


def test_a_turn_that_later_evidence_changes_is_called(table):
    table.open(OPEN)
    dice = table.camera()
    dice.throw(1, 1, 1, 2, 3, 4)
    dice.throw(2, 3, 6, take=(2, 3, 4), odds=2.5)
    assert table.heard()[-2:] == ["Bust! A loses 1000.", "B to throw."]
    dice.throw(1, 2, 4, take=(2, 3, 6))
    assert table.heard() == ["I have changed an earlier turn.", "A to throw.", "1100."]


def test_the_mark_of_a_revised_turn_goes_with_it_and_outlasts_a_restart(table):
    table.open(f"{OPEN} / turn 100")
    log = table.runtime._current.playing.log
    log.play(By.CAMERA, [Turn(200)], marks=[Mark(1, Remark.REVISED)])
    table.tap(do.TypeTotal(300))
    table.restart()
    view = table.tap(do.AddTurn(0, 1, 50))
    assert [turn.points for player in view.players for turn in player.turns if turn.revised] == [200]


def test_dice_thrown_while_the_camera_is_set_up_do_not_count(table):
    table.open(OPEN)
    dice = table.camera()
    table.tap(do.SetScoring(False))
    dice.throw(1, 1, 1, 2, 3, 4)
    table.tap(do.SetScoring(True))
    dice.throw(2, 3, 4, 5, 6, 6)
    assert (len(table.game.moves), table.view.hand.dice) == (1, (2, 3, 4, 5, 6, 6))


def test_the_recording_replays_to_the_same_game_with_its_taps_and_over_a_restart(table):
    table.open(OPEN)
    table.camera().throw(1, 1, 1, 2, 3, 4)
    table.tap(do.FixDie(5, 5), do.BankTurn())
    table.restart()
    table.tap(do.TypeTotal(300))
    table.camera().throw(2, 3, 4, 5, 6, 6)
    table.tap(do.BustTurn())
    assert table.game.turns == [[1050, 0], [300]]
    assert replay(table.runtime.recording().decode().splitlines()).game == table.game


def test_an_answer_is_never_taken_for_another_choice(table):
    unsure_turn(table)
    [question], before = table.view.questions, table.game
    with pytest.raises(ScorerError):
        table.tap(do.Answer(question.id, "a choice that has gone"))
    assert table.game is before
    six = next(choice for choice in question.choices if choice.label == "1000: 1-1-1")
    assert table.tap(do.Answer(question.id, six.key)).hand.dice == (1, 1, 1, 3, 4, 6)
    assert table.tap(do.Undo()).hand.dice == (1, 1, 1, 3, 4, 5)


def test_no_two_choices_read_alike(table):
    unsure_turn(table)
    [question] = table.view.questions
    assert [choice.label for choice in question.choices] == ["1050: 1-1-1-5", "1000: 1-1-1"]


def test_a_turn_that_rests_on_an_assumption_is_marked_and_not_asked_about(table):
    table.open(OPEN)
    dice = table.camera()
    for throw in ((1, 5, 2, 3, 4, 4), (1, 1, 1, 3, 4), (1, 2, 3, 4, 6, 6)):  # the keeper is taken out of view
        dice.throw(*throw)
    assert (table.view.players[0].turns[0].unsettled, table.view.questions) == (True, ())


@pytest.mark.parametrize("meanwhile", [do.PlayMove(Join("C")), do.ChangeTotal(0, 1, 150), do.AddTurn(0, 1, 50, False)])
def test_a_picked_keep_outlasts_a_join_or_a_mend(table, meanwhile):
    table.open(f"{OPEN} / turn 100")
    dice = table.camera()
    dice.throw(1, 5, 2, 3, 4, 4)
    table.tap(do.PickKeep((5,)), meanwhile)
    assert table.view.hand.picked == (5,)
    dice.throw(1, 2, 3, 4, 6)
    assert table.game.moves[-2] == Keep((5,))


def test_the_log_tells_the_cameras_changes_from_taps_and_one_undo_takes_back_one_sight(table):
    table.open(OPEN)
    dice = table.camera()
    dice.throw(1, 1, 1, 2, 3, 4)
    dice.throw(1, 2, 3, 4, 6, 6)
    assert table.view.buttons.undo == "Undo: A's bank of 1000 and B's throw of 1-2-3-4-6-6"
    assert table.tap(do.Undo()).hand.dice == (1, 1, 1, 2, 3, 4)
    table.restart()
    changes = table.runtime._current.playing.log.changes
    assert [(change.act, change.by) for change in changes] == [*[("played", "camera")] * 2, ("undone", "tap")]


@pytest.mark.parametrize(("whole", "totals"), [(True, [1000]), (False, [0])])
def test_only_a_source_that_ran_to_its_end_banks(table, whole, totals):
    table.open("players A / rules target = 1000")
    table.camera().throw(1, 1, 1, 2, 3, 4)
    table.runtime._call(lambda: table.runtime._current.ended(whole))
    assert table.game.totals == totals


def test_a_bust_that_the_camera_wrote_is_not_tapped_in_again(table):
    table.open(OPEN)
    table.camera().throw(2, 2, 3, 3, 4, 6)
    with pytest.raises(Stale, match="A's bust is already written"):
        table.tap(do.BustTurn(), pause=5)


def test_a_picture_shows_the_dice_and_little_else():
    image = np.zeros((720, 1280, 3), np.uint8)
    image[300:420, 0:900] = 200  # the dice, with their margin
    jpeg = picture_of(image, [Box(10, 340, 40, 40), Box(820, 340, 40, 40)])
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert (picture.shape[1], picture.min() > 190, picture_of(image, [])) == (LONGEST_SIDE, True, None)
