"""The follower's part in each row of docs/following.md. The tracker's part is in tests/vision/test_tracker.py."""

import pytest

from app.following.questions.prompts import Kind
from app.following.replay import replay
from scorer import Bank, Game, Keep, OutOfOrder, Rules, Skip, Throw, Turn
from tests.following.table import FAR, LEFT, RIGHT, Table, cocked, die
from vision.evidence import Tick
from vision.reading import Doubt

ONE = (1, 2, 3, 4, 6, 6)  # keep the 1, and throw five
FIVE_OTHERS = (2, 3, 4, 6, 6)
THREE_FIVES = (2, 3, 4, 5, 5, 5)
BUST = (2, 2, 3, 3, 4, 6)
STRAIGHT = (1, 2, 3, 4, 5, 6)


def throws(table):
    return [move.dice for move in table.game.moves if isinstance(move, Throw)]


def at_the_last_die(**rules):
    table = Table(**rules)
    table.throw(1, 1, 1, 5, 5, 3)
    return table


def with_known_sides(players="AB", **rules):
    table = Table(Game.start(players, Rules(opening=0, **rules)))
    for side in (RIGHT, LEFT, FAR)[: len(players)] * 2:
        table.throw(*BUST, side=side)
    return table


class TestIsItAThrow:
    def test_a_throw_is_taken_once_and_at_once(self):
        table = Table()
        table.throw(*ONE)
        assert table.game.moves == (Throw(ONE),)
        table.look()
        table.wait(20)
        assert (table.game.moves, table.asked, table.follower.notes) == ((Throw(ONE),), [], ())

    def test_the_last_die_thrown_to_the_same_value_is_a_new_throw(self):
        table = at_the_last_die()
        table.arrive([3], 5.0, twins=table.take(3))
        assert table.game.turns == [[0], []]

    def test_the_last_die_lifted_and_put_back_is_no_bust(self):
        table = at_the_last_die()
        table.move(3, odds=-4.0)
        table.throw(*ONE)
        assert (table.game.turns, table.asked) == ([[1100], []], [])

    def test_a_die_that_rolled_away_joins_its_throw(self):
        table = Table()
        table.throw(*FIVE_OTHERS)
        assert (table.game.moves, table.note.text) == (
            (),
            "A, round 1: I see only five dice. What does the missing one show?",
        )
        table.throw(1, take=())
        assert (table.game.moves, table.asked, list(table.follower.settled)) == ((Throw(ONE),), [], [])

    def test_it_joins_though_the_others_seemed_a_whole_throw_and_a_bust(self):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.throw(2, 3, 4, 6)  # the keepers are out of view
        assert table.game.turns == [[0], []]
        table.throw(1, take=())
        assert table.game.moves[1:] == (Keep((1,)), Throw((1, 2, 3, 4, 6)))

    def test_a_cocked_die_thrown_again_is_part_of_the_same_throw(self):
        table = Table()
        table.throw(2, 2, 3, 3, 6, cocked(4))
        assert table.game.moves == ()
        table.throw(5, take=[4])
        assert (table.game.moves, table.asked) == ((Throw((2, 2, 3, 3, 5, 6)),), [])

    def test_it_is_not_asked_about_though_it_was_not_seen_to_roll(self):
        table = Table()
        table.throw(1, 2, 3, 6, 6, cocked(4))
        table.throw(5, take=[4], odds=0.0)
        table.wait(20)
        assert (table.game.moves, table.asked) == ((Throw((1, 2, 3, 5, 6, 6)),), [])

    def test_a_missing_die_that_shows_is_no_hand_over(self):
        table = Table()
        table.throw(1, 2, 3, 6, 6)
        table.throw(5, take=(), odds=-1.0, handed_over=0.0)
        table.wait(20)
        assert (table.game.moves, table.asked) == ((Throw((1, 2, 3, 5, 6, 6)),), [])

    def test_five_dice_after_three_pairs_are_not_taken_in_silence_for_a_keep_of_one(self):
        table = Table()
        table.throw(2, 2, 5, 5, 6, 6, side=RIGHT)
        table.throw(2, 2, 2, 4, 6, side=RIGHT)
        table.wait(10)
        assert table.asked == ["count"]

    def test_but_a_keeper_in_view_shows_that_they_were_overlooked(self):
        table = Table()
        table.throw(2, 2, 5, 5, 6, 6, side=RIGHT)
        table.throw(2, 2, 2, 4, 6, take=[2, 2, 5, 6, 6], side=RIGHT)
        table.wait(10)
        assert (table.game.moves[1], table.asked) == (Keep((5,)), [])

    def test_a_keeper_that_was_unsure_as_it_was_put_down_is_not_taken_for_another_die(self):
        table = Table()
        table.throw(*ONE)
        table.take(1)
        table.arrive([die(2, 1)], -8.0, twins=table.take(2))[0].die = die(1)
        table.throw(1, 2, 3, 4, 4, take=[3, 4, 6, 6])
        table.wait(20)
        assert (table.game.moves[1], table.asked) == (Keep((1,)), [])

    def test_something_faint_among_the_keepers_is_not_a_die_of_the_throw(self):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.throw(die(1, flaw=Doubt.POSSIBLE_DIE), 1, 2, 3, 4, members=[-6.0])
        table.wait(20)
        assert (table.game.moves[1:], table.asked) == ((Keep((1, 5)), Throw((1, 2, 3, 4))), [])

    def test_a_die_that_shows_a_moment_after_the_others_is_of_their_throw(self):
        table = Table()
        table.throw(*STRAIGHT, side=RIGHT)
        table.throw(2, 2, 3, 4, 5, side=RIGHT)
        table.throw(6, take=(), odds=3.0, after=0)
        table.wait(20)
        assert (throws(table), table.asked) == ([STRAIGHT, (2, 2, 3, 4, 5, 6)], [])

    def test_a_die_that_only_the_players_saw_was_cocked_joins_its_throw(self):
        table = Table()
        table.throw(*ONE)
        table.throw(5, take=[4])
        table.throw(2, 3, 3, 4, take=[2, 3, 6, 6])
        assert throws(table) == [(1, 2, 3, 5, 6, 6), (2, 3, 3, 4)]

    def test_dice_that_lie_there_are_read_only_when_asked_for(self):
        table = Table()
        table.arrive(ONE, -8.0)
        assert table.game.moves == ()
        table.follower.read_these()
        assert table.game.moves == (Throw(ONE),)

    def test_reading_these_leaves_the_keepers_out(self):
        table = Table()
        table.throw(*ONE)
        table.throw(1, 3, 4, 6, 6, take=FIVE_OTHERS, odds=-20.0)
        table.follower.read_these()
        assert table.game.moves[1:] == (Keep((1,)), Throw((1, 3, 4, 6, 6)))

    def test_dice_handed_over_skip_nobody(self):
        table = Table()
        table.throw(*THREE_FIVES)
        table.hand_over(*BUST)
        table.throw(*ONE)
        assert (table.game.turns, table.game.seat, table.asked) == ([[500], []], 2, [])

    def test_dice_set_down_that_look_thrown_are_told_by_their_side(self):
        table = with_known_sides()
        table.throw(*THREE_FIVES, side=RIGHT)
        table.hand_over(*BUST, odds=-1.5, side=RIGHT)
        table.throw(*ONE, side=LEFT)
        assert (table.game.turns, table.asked) == ([[0, 0, 500], [0, 0]], [])

    def test_a_slid_keeper_that_looks_thrown_is_told_by_the_rules(self):
        table = Table()
        table.throw(*ONE)
        table.move(1, odds=2.0)
        table.throw(*FIVE_OTHERS, take=FIVE_OTHERS)
        assert (throws(table), table.asked) == ([ONE, FIVE_OTHERS], [])

    def test_an_arm_over_the_keepers_raises_nothing(self):
        table = Table()
        table.covered = table.throw(*ONE)[:1]
        table.throw(5, 2, 3, 4, 4, take=FIVE_OTHERS)
        table.wait(15)
        assert (throws(table)[-1], table.asked) == ((2, 3, 4, 4, 5), [])

    def test_too_few_dice_are_asked_about_and_never_a_bust(self):
        table = Table()
        table.throw(*FIVE_OTHERS)
        table.wait(8)
        assert (table.asked, table.game.turns) == (["count"], [[], []])
        table.throw(*ONE)
        assert table.asked == ["count"]
        assert table.game.state.players[0].entries[0].outcome == "skip"
        table.follower.confirm(table.follower.questions[0].id, (*FIVE_OTHERS, 6))
        assert (table.game.turns, table.asked) == ([[600], []], [])

    def test_too_many_dice_are_asked_about(self):
        table = Table()
        table.throw(*ONE, 5)
        table.wait(8)
        assert (table.asked, table.game.moves) == (["count"], ())
        table.follower.confirm(table.follower.questions[0].id, ONE)
        assert (table.asked, table.game.moves) == ([], (Throw(ONE),))

    def test_an_unsure_die_is_marked_and_asked_about(self):
        table = Table()
        table.throw(1, 2, 3, 4, 6, die(6, other=5))
        assert [table.note.dice[place] for place in table.note.unsure] == [6]
        table.wait(8)
        assert (table.asked, table.follower.unsettled) == (["unsure"], {0})
        table.answer("2000: 1-2-3-4-5-6")
        assert (table.game.moves, table.asked) == ((Throw(STRAIGHT),), [])

    def test_an_unsure_die_is_no_bust_and_is_not_bent_toward_a_score(self):
        table = Table()
        table.throw(2, 2, 3, 3, 6, die(4, other=5))
        table.wait(8)
        assert (table.game.moves, table.follower.questions[0].dice) == ((), BUST)

    def test_a_better_look_settles_it(self):
        table = Table()
        unsure = table.throw(2, 2, 3, 3, 6, die(4, other=5))[-1]
        unsure.die = die(5)
        table.look()
        assert (table.game.moves, table.follower.notes) == ((Throw((2, 2, 3, 3, 5, 6)),), ())

    def test_a_doubt_that_changes_no_sheet_is_not_asked(self):
        table = Table()
        table.throw(1, 1, 2, 4, 6, die(3, other=2))
        table.throw(1, 2, 3, 4, take=[2, 4, 6, 3])
        assert (table.asked, list(table.follower.settled)) == ([], [])

    def test_after_a_gap_it_asks_whether_a_throw_was_missed(self):
        table = Table()
        table.throw(*ONE)
        table.gap(4)
        assert table.asked == ["gap"]
        assert (
            table.question[0] == "A, round 1: The pictures stopped, so I may have missed a throw. "
            "Is 100 so far right? If not, change the sheet."
        )
        table.answer("Yes, 100: 1")
        assert table.asked == []

    def test_two_gaps_with_no_throw_between_are_one_question(self):
        table = Table()
        table.throw(*ONE)
        table.gap(4)
        table.gap(2)
        assert table.asked == ["gap"]
        table.answer("Yes, 100: 1")
        assert table.asked == []
        table.gap(2)
        assert table.asked == ["gap"]

    def test_a_slow_camera_is_named_for_as_long_as_it_is_slow(self):
        table = Table()
        table.follower.see(Tick(1.0, too_slow=True))
        assert "too slow" in table.note.text
        table.wait(1)
        assert table.follower.notes == ()


class TestWhichDiceWereKept:
    @pytest.mark.parametrize("moved", [True, False])
    def test_the_keeper_in_view_counts_though_it_is_the_lower(self, moved):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.follower.pick((1,))  # as advised
        if moved:
            table.move(5)
        table.throw(1, 2, 3, 4, 4, take=[1, 2, 3, 4, 4])
        assert (table.game.moves[1], table.follower.notes) == (Keep((5,)), ())

    def test_a_keeper_that_is_taken_back_is_not_kept(self):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.move(1)
        table.move(5)
        table.throw(1, 2, 3, 4, 4, take=[5, 2, 3, 4, 4])
        assert table.game.moves[1] == Keep((1,))

    def test_out_of_view_the_highest_is_assumed_and_one_tap_changes_it(self):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.throw(1, 2, 3, 4, 4)
        table.wait(15)
        assert (table.note.text, table.asked) == ("Assumed that A kept 1.", [])
        table.answer("150: 5-1")
        assert table.game.moves[1:] == (Keep((5,)), Throw((1, 2, 3, 4, 4)))

    def test_out_of_view_the_picked_keep_counts(self):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.follower.pick((5,))
        table.throw(1, 2, 3, 4, 4)
        assert table.game.moves[1] == Keep((5,))

    def test_a_kept_five_beside_a_scoreless_throw_is_a_bust(self):
        table = Table()
        table.throw(5, 2, 3, 4, 6, 6)
        table.throw(*FIVE_OTHERS, take=FIVE_OTHERS)
        assert table.game.turns == [[0], []]

    def test_a_knocked_keeper_keeps_its_value(self):
        table = Table()
        table.throw(*ONE)
        table.throw(1, 2, 3, 4, 4, 6, members=[6.0] * 5 + [-3.0])
        table.throw(5, 2, 3, 3, take=[2, 3, 4, 4])
        table.throw(*BUST)
        assert (table.game.turns, table.asked) == ([[250], [0]], [])

    def test_a_kept_die_that_does_not_score_names_the_rule(self):
        table = Table()
        table.throw(*ONE)
        table.throw(1, 2, 3, 3, take=[2, 4, 6, 6])
        assert table.question[0] == "A, round 1: Every kept die must score, and 3 does not. What did A get?"
        table.answer("0: 1-2-3-4-6-6")
        table.throw(2, 3, 4, take=[2, 3, 3])
        table.throw(*ONE)
        assert (table.game.turns, table.game.seat, table.asked) == ([[0], []], 2, [])

    def test_a_wrong_die_kept_in_place_of_a_right_one_is_asked_about(self):
        table = Table()
        table.throw(*ONE)
        table.throw(1, 2, 3, 4, 4, take=[1, 2, 4, 6, 6])
        assert table.asked == ["illegal_keep"]
        table.answer("200: 1-1")
        assert (table.game.moves[1], table.asked) == (Keep((1,)), [])

    def test_keeping_nothing_names_the_rule(self):
        table = Table()
        table.throw(*ONE)
        table.throw(1, 2, 3, 4, 4, take=FIVE_OTHERS)
        table.throw(1, 2, 2, 6, 6, take=[1, 2, 3, 4, 4])
        assert "At least one scoring die must be kept." in table.follower.questions[0].text


class TestWhoseTurn:
    def test_six_fresh_dice_bank_the_highest_keep(self):
        table = Table()
        table.throw(1, 5, 5, 5, 2, 3)
        table.throw(*ONE)
        assert (table.game.turns, table.game.seat, table.note.text) == ([[600], []], 2, "A banked 600.")
        assert table.note.choices == ()  # a routine note has no button that changes the score

    def test_the_highest_keep_does_not_pass_an_exact_target(self):
        table = Table(Game.start("AB", Rules(opening=0, target=1000, finish="exact")).play(Turn(500), Turn(50)))
        table.throw(1, 5, 5, 5, 2, 3)
        table.throw(*ONE)
        assert table.game.totals == [1000, 50]

    def test_short_of_the_opening_the_turn_is_0_and_it_says_why(self):
        table = Table(opening=1000)
        table.throw(*THREE_FIVES)
        table.throw(*ONE)
        assert (table.game.turns, table.asked) == ([[0], []], [])
        assert table.note.text == "Nothing is written for A. 500 is 500 short of the opening, 1000."

    @pytest.mark.parametrize(("side", "turns"), [(RIGHT, [0, 0]), (LEFT, [0, 0, 2000])])
    def test_after_hot_dice_the_side_decides(self, side, turns):
        table = with_known_sides()
        table.throw(*STRAIGHT, side=RIGHT)
        table.throw(*ONE, side=side)
        table.throw(1, 2, 3, 4, 4, take=FIVE_OTHERS, side=side)
        assert (table.game.turns[0], table.asked) == (turns, [])

    def test_failing_that_the_same_player_throws_on(self):
        table = Table()
        table.throw(1, 1, 5, 2, 2, 2)
        table.throw(*ONE)
        table.wait(15)
        assert (table.game.seat, table.asked, table.note.kind) == (1, [], Kind.NOTE)
        table.answer("450: 1-1-2-2-2-5")
        assert (table.game.turns, table.game.seat) == ([[450], []], 2)

    def test_it_asks_where_so_much_is_at_stake_that_people_often_bank(self):
        table = Table()
        table.throw(1, 1, 1, 1, 1, 5)
        table.throw(*ONE)
        table.wait(20)
        assert table.question[0] == "A, round 1: Did A bank 4050, or throw on?"
        assert sorted(table.question[1]) == ["4050: 1-1-1-1-1-5", "4150 so far: … 1-1-1-1-5-1"]

    def test_throws_that_keep_coming_from_another_side_are_asked_about(self):
        table = with_known_sides("ABC")
        table.throw(*ONE, side=LEFT)
        table.throw(1, 2, 3, 4, 4, take=FIVE_OTHERS, side=LEFT)
        table.throw(5, 2, 3, 4, take=[2, 3, 4, 4], side=LEFT)
        table.wait(15)
        assert table.asked == ["whose_throw"]
        assert table.question[0] == "A, round 3: The dice came from another side. Did A throw them?"
        table.answer("No, someone else")
        assert (table.game.seat, table.game.moves[6], table.asked) == (2, Skip(), [])

    def test_players_side_by_side_raise_no_question(self):
        table = Table()
        for side in (80, 100, 95, 85, 100, 75):
            table.throw(*THREE_FIVES, side=side)
        assert (table.game.totals, table.asked) == ([1500, 1000], [])

    def test_a_turn_that_goes_on_from_another_side_is_a_take_over(self):
        table = with_known_sides(piggyback=True)
        table.throw(*THREE_FIVES, side=RIGHT)
        table.throw(1, 2, 3, take=[2, 3, 4], side=LEFT)
        table.throw(*BUST, side=RIGHT)
        assert table.game.totals == [500, 600]

    @pytest.mark.parametrize("answer", ["Yes", "Not yet", None])
    def test_a_bank_that_reaches_the_target_is_asked_about(self, answer):
        table = Table(target=500, finish="first")
        table.throw(*THREE_FIVES)
        assert table.asked == []
        table.wait(6)
        assert table.follower.questions[0].text == "Does A stop at 500?"
        table.answer(answer) if answer else table.follower.end()
        table.wait(6)
        assert (table.game.winners, table.asked) == ([] if answer == "Not yet" else [1], [])

    def test_nobody_is_asked_to_stop_at_a_certain_loss(self):
        table = Table(Game.start("AB", Rules(opening=0, target=1000)).play(Turn(1000)))
        table.throw(*THREE_FIVES)
        table.wait(15)
        assert table.asked == []
        table.follower.end()
        assert table.game.totals == [1000, 500]

    def test_a_missed_throw_can_be_typed(self):
        table = Table()
        table.throw(*ONE)
        table.throw(5, 2, 3)
        table.wait(8)
        assert table.question[0] == "A, round 1: I must have missed a throw. What did A get?"
        table.tap(Keep((1,)), Throw((1, 1, 2, 3, 4)))
        assert (table.game.moves[3:], table.asked) == ((Keep((1, 1)), Throw((2, 3, 5))), [])

    def test_a_turn_that_was_lost_ends_though_the_next_begins_with_a_die_astray(self):
        table = Table()
        table.throw(*ONE)
        table.throw(5, 2, 3)
        table.throw(*FIVE_OTHERS)
        table.throw(1, take=())
        assert (table.game.seat, throws(table)[-1]) == (2, ONE)

    def test_or_the_total_and_until_then_the_game_goes_on(self):
        table = Table()
        table.throw(*ONE)
        table.throw(5, 2, 3)
        table.wait(8)
        table.throw(*THREE_FIVES)
        table.throw(*ONE)
        assert (table.game.turns, table.asked) == ([[0], [500]], ["count"])
        assert table.follower.unsettled <= set(table.game.state.players[0].entries[0].moves)
        table.mend("A, 1, 350")
        table.throw(*FIVE_OTHERS, take=FIVE_OTHERS)
        assert (table.game.turns, table.asked) == ([[350, 0], [500]], [])


class TestChangingItsMind:
    @pytest.mark.parametrize(("rakes", "last_turn"), [(True, 500), (False, 0)])
    def test_it_learns_whether_this_table_rakes_the_dice_over(self, rakes, last_turn):
        table = Table()
        for _ in range(7):
            table.throw(*THREE_FIVES)
            if rakes:
                table.hand_over(*BUST)
        table.throw(*THREE_FIVES)
        table.throw(2, 3, 6, take=[2, 3, 4], odds=5.0, handed_over=5.0)
        table.throw(*ONE)
        assert table.game.turns[1][-1] == last_turn

    def doubtful_throw(self):
        """Three dice may have been thrown to a bust, or only pushed about."""
        table = Table()
        table.throw(*THREE_FIVES)
        table.throw(2, 3, 6, take=[2, 3, 4], odds=0.8)
        assert table.game.turns == [[0], []]
        return table

    def test_later_evidence_changes_the_sheet_and_says_so(self):
        table = self.doubtful_throw()
        table.throw(1, 1, 1, take=[2, 3, 6])
        table.tap(Keep((1, 1, 1)), Bank())
        assert (table.game.turns, table.asked) == ([[1500], []], [])

    def test_a_changed_turn_is_marked(self):
        table = with_known_sides()
        table.throw(*THREE_FIVES, side=RIGHT)
        table.throw(*BUST, odds=4.5, side=RIGHT)
        assert table.game.turns == [[0, 0, 500], [0, 0, 0]]
        table.throw(*THREE_FIVES, side=LEFT)
        assert table.game.turns == [[0, 0, 500], [0, 0]]
        assert table.follower.notes[0].text == "What came next changed the sheet. B, round 3 is now 500 so far, not 0."

    @pytest.mark.parametrize("answer", ["0: 2-3-6", "500: 5-5-5"])
    def test_a_question_stays_open_and_can_be_answered_many_turns_later(self, answer):
        table = self.doubtful_throw()
        for _ in range(12):
            table.throw(*THREE_FIVES)
        assert sorted(table.question[1]) == ["0: 2-3-6", "500: 5-5-5"]
        table.answer(answer, table.follower.questions[0])
        assert (table.asked, table.game.totals) == ([], [2500 + int(answer.split(":")[0]), 3000])

    def test_an_answer_reaches_back_through_taps(self):
        table = self.doubtful_throw()
        table.throw(*THREE_FIVES)
        table.tap(Keep((5, 5, 5)), Bank(), Turn(300))
        table.wait(20)
        table.answer("500: 5-5-5")
        assert table.game.turns == [[500, 300], [500]]

    def test_mending_another_turn_leaves_the_question_open(self):
        table = self.doubtful_throw()
        table.throw(*THREE_FIVES)
        table.undo(Throw(ONE))
        table.wait(2)
        assert table.asked == ["score"]

    def test_an_answer_to_a_question_that_is_gone_is_refused(self):
        with pytest.raises(OutOfOrder):
            Table().follower.answer(7, "yes")


class TestWhatHappensNext:
    """How the dice arrived says little here: they are dropped, and look as much like a hand-over as like a throw."""

    def test_dice_that_keepers_are_picked_from_were_a_throw(self):
        table = Table()
        table.throw(*ONE, odds=1.0, handed_over=2.5)
        table.move(1)
        table.throw(1, 1, 1, 3, 4, take=FIVE_OTHERS, odds=1.0, handed_over=2.5)
        table.move(1, 1, 1)
        table.throw(*ONE, odds=1.0, handed_over=2.5)
        table.move(1)
        assert (table.game.turns, throws(table)[-1]) == ([[1100], []], ONE)

    def test_dice_that_come_and_go_while_the_sheet_stands_still_are_asked_about(self):
        table = Table()
        table.throw(*THREE_FIVES)
        for dice in (BUST, (2, 3, 3, 4, 6, 6), (2, 2, 3, 4, 4, 6)):
            table.hand_over(*dice, odds=9.0)
        table.wait(20)
        assert (table.game.turns, table.asked) == ([[], []], ["lost"])

    def test_keepers_that_are_laid_down_with_a_throw_do_not_join_it(self):
        table = Table()
        table.throw(1, 1, 2, 3, 4, 6)
        keepers = table.take(1, 1)
        table.throw(1, 1, 2, 3, 4, 5, twins=keepers, members=[0.5, 0.5], side=RIGHT)
        assert table.game.moves[1:] == (Keep((1, 1)), Throw((2, 3, 4, 5)))

    @pytest.mark.parametrize("keeper", [0, 1, 2])
    def test_the_dice_that_are_picked_up_next_show_which_one_was_the_knocked_keeper(self, keeper):
        """The tracker takes the 3 for it."""
        table = Table()
        table.throw(*ONE)
        [one] = table.take(1)
        dice = table.throw(6, 6, 4, 5, 2, 3, members=[6.0] * 5 + [-1.0], displaced=[None] * 5 + [one])
        table.pieces = [dice[keeper], dice[3]]
        table.throw(1, 2, 3, 3, take=())
        table.wait(20)
        thrown = tuple(sorted(piece.die.value for piece in dice if piece is not dice[keeper]))
        assert (throws(table)[1:], table.asked) == ([thrown, (1, 2, 3, 3)], [])

    def test_one_die_that_tumbles_on_does_not_make_a_hand_over_a_throw(self):
        table = Table()
        table.throw(*THREE_FIVES)
        table.throw(*BUST[:5], odds=3.0, handed_over=5.0)
        table.throw(6, take=(), odds=4.0, after=0)
        table.throw(*ONE)
        assert table.game.turns == [[500], []]

    def test_a_toppled_tower_does_not_take_a_banked_turn(self):
        table = Table()
        table.throw(1, 1, 1, 1, 2, 3)
        table.throw(2, 3, 4, 6, take=[1, 1, 2, 3], odds=3.0, handed_over=2.0)
        table.throw(*ONE)
        assert table.game.turns == [[2000], []]


class TestQuestions:
    def asked_about_a_bust(self):
        table = Table()
        table.throw(*THREE_FIVES)
        table.throw(2, 3, 6, take=[2, 3, 4], odds=0.8)
        table.throw(*THREE_FIVES)
        table.wait(20)
        return table

    def test_the_answers_keep_their_places_when_the_sheet_changes(self):
        table, on_the_sheet = self.asked_about_a_bust(), set()
        for _ in range(6):
            table.throw(*THREE_FIVES)
            on_the_sheet.add(table.game.turns[0][0])
            assert table.question == ("A, round 1: 0 or 500?", ["0: 2-3-6", "500: 5-5-5"])
        assert on_the_sheet == {0, 500}

    @pytest.mark.parametrize(
        ("answer", "said"),
        [("500: 5-5-5", "A, round 1 is now 500, not 0."), ("0: 2-3-6", "A, round 1 stays as it was.")],
    )
    def test_after_an_answer_it_says_what_changed(self, answer, said):
        table = self.asked_about_a_bust()
        table.answer(answer)
        assert table.follower.notes[0].text == said

    def test_an_answer_that_comes_after_a_mend_changes_that_turn_alone(self):
        table = self.asked_about_a_bust()
        table.throw(*THREE_FIVES)
        table.mend("B, 1, 650")
        table.answer("500: 5-5-5", table.follower.questions[0])
        assert (table.game.turns, table.asked) == ([[500], [650]], [])
        assert replay(table.lines).game == table.game

    def test_a_turn_with_a_keep_that_was_never_seen_is_marked_and_one_in_plain_view_is_not(self):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.throw(1, 1, 1, 3, 4)
        table.throw(1, 5, 2, 3, 4, 4)
        table.throw(1, 1, 1, 3, 4, take=[5, 2, 3, 4, 4])
        table.throw(*ONE)
        assert (table.game.turns, table.follower.assumed, table.asked) == ([[1100], [1100]], {2}, [])


class TestCorrections:
    def test_the_camera_does_not_overwrite_a_fix(self):
        table = Table()
        unsure = table.throw(1, 2, 3, 4, 6, die(6, other=2))[-1]
        table.mend("A, 1, throw, 1, 123456")
        unsure.die = die(2)
        table.look()
        assert table.game.moves == (Throw(STRAIGHT),)

    def test_a_fixed_die_can_be_the_keeper_in_view(self):
        table = Table()
        table.throw(1, 3, 2, 4, 6, 6)
        table.mend("A, 1, throw, 1, 124566")
        table.throw(1, 2, 3, 4, 4, take=[1, 2, 4, 6, 6])
        assert (table.game.moves[1], table.asked) == (Keep((5,)), [])

    def test_undo_does_not_read_the_lying_dice_again(self):
        table = Table()
        table.throw(*BUST)
        table.undo()
        table.look()
        table.wait(15)
        assert table.game.moves == ()

    def test_taps_and_the_camera_mix(self):
        table = Table()
        table.throw(1, 5, 2, 3, 4, 4)
        table.tap(Keep((5,)))
        table.throw(1, 1, 1, 2, 3)
        table.tap(Keep((1, 1, 1)), Throw((5, 6)))
        table.throw(*ONE)
        assert table.game.turns == [[1100], []]

    def test_a_throw_that_was_typed_first_is_not_taken_twice(self):
        table = Table()
        table.tap(Throw(BUST))
        table.throw(*BUST)
        assert table.game.turns == [[0], []]

    def test_with_following_off_a_throw_waits_for_the_tap(self):
        table = Table(following=False)
        table.throw(*THREE_FIVES)
        table.throw(*ONE)
        assert (table.asked, throws(table)) == (["tap_first"], [THREE_FIVES])
        table.tap(Keep((5, 5, 5)), Bank())
        assert (table.asked, throws(table)) == ([], [THREE_FIVES, ONE])

    def test_each_throw_knows_its_picture(self):
        table = Table()
        table.throw(*ONE)
        first = table.time
        table.throw(*FIVE_OTHERS, take=FIVE_OTHERS)
        assert [proposal.seen_at for proposal in table.proposals] == [{0: first}, {2: table.time}]
