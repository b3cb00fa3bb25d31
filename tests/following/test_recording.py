import json
from pathlib import Path

import pytest

from app.following.replay import BadRecording, replay
from scorer import Bank, Game, Keep, Rename, Throw
from tests.following.table import Table, die

RECORDINGS = sorted(Path(__file__).with_name("recordings").glob("*.jsonl"))


def seen(follower):
    return follower.game, follower.questions and [(q.time, q.text) for q in follower.questions]


@pytest.fixture(scope="module")
def evening():
    table = Table()
    table.throw(1, 5, 2, 3, 4, 4)
    table.follower.pick((5,))
    table.throw(1, 2, 3, 4, die(4, other=5))
    table.follower.confirm(table.note.id, (1, 2, 3, 4, 5))
    table.tap(Keep((1, 5)), Bank(), Rename("A", 'Å "x", y'))
    table.throw(1, 1, 5, 2, 2, 2)
    table.throw(1, 2, 3, 4, 6, 6)
    table.answer("450: 1-1-2-2-2-5")
    table.undo(Throw((1, 1, 2, 3, 4, 6)))
    table.follower.restart()
    table.gap(3)
    return table


def test_a_recording_replays_with_its_taps_to_the_same_sheet_and_questions(evening):
    assert (evening.game.totals, evening.asked) == ([200, 450], ["gap"])
    assert seen(replay(evening.lines)) == seen(evening.follower)


def test_a_game_by_hand_has_no_recording():
    table = Table()
    table.tap(Throw((1, 2, 3, 4, 6, 6)))
    assert table.lines == []


def test_a_recording_goes_on_after_the_app_was_started_again(evening):
    later = Table(evening.game.play(Keep((1, 1)), Bank()))
    later.throw(2, 2, 3, 3, 4, 6)
    assert replay(evening.lines + later.lines).game == later.game


def test_it_can_be_replayed_for_other_players():
    table = Table()
    for _ in range(4):
        table.throw(1, 1, 1, 2, 3, 4)
    assert replay(table.lines, lambda game: Game.start("XYZ", game.rules)).game.totals == [1000] * 3


def test_blank_lines_and_a_last_line_cut_short_are_passed_over(evening):
    lines = ["", *(line + "\r\n" for line in evening.lines), " ", '{"scene":99.0,"arr']
    assert replay(lines).game == evening.game


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [], "it is empty"),
        (lambda lines: ["players A, B"], "line 1 is not JSON"),
        (lambda lines: lines[1:], "line 1 is not what a recording begins with"),
        (lambda lines: [lines[0].replace('"recording":2', '"recording":3')], "format 3"),
        (lambda lines: [lines[0], '{"tick":1,}'], "line 2 is not JSON"),
        (lambda lines: [lines[0], "[1]"], "line 2 is not what a recording holds"),
        (lambda lines: [lines[0], "{", *lines[1:]], "line 2 is not JSON"),
        (lambda lines: [lines[0], '{"tick":NaN}'], "line 2 is damaged"),
        (lambda lines: [lines[0], '{"scene":1,"arrivals":[{"id":1}]}'], "line 2 is damaged"),
        (lambda lines: [lines[0], '{"undo":0,"play":["bank"]}'], "line 2: there is nothing to bank"),
    ],
)
def test_a_bad_recording_names_the_cause(evening, spoil, cause):
    with pytest.raises(BadRecording, match=cause):
        replay(spoil(evening.lines))


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.stem)
def test_a_recorded_game_ends_in_its_sheet(recording):
    """Beside each is a file with its true `turns`, and the `questions` that it may take."""
    truth = json.loads(recording.with_suffix(".json").read_text())
    follower = replay(recording.read_text().splitlines())
    assert follower.game.turns == truth["turns"]
    assert len(follower.questions) + len(follower.settled) <= truth.get("questions", 0)
