"""A test for each case in docs/following.md, from readings through the tracker to the game."""

from dataclasses import replace

import pytest

from app.following.prompts import Kind
from scorer import Bank, Game, Keep, Rules, Throw, Turn
from tests.following.simulator import play_game
from tests.following.stage import SIZE, Piece, Stage, sighting
from vision import Box, Doubt, Reading

OPEN = Game.start(["A", "B"], Rules(opening=0))


def rethrow(stage, pieces, *values, **options):
    stage.pick_up(pieces)
    return stage.throw(*values, **options)


class TestIsItAThrow:
    def test_dice_lying_there_at_the_start_are_not_until_asked_for(self):
        stage = Stage(lying=[1, 2, 3, 4, 6, 6])
        stage.wait(3)
        assert stage.game.moves == ()
        stage.follower.read_these([sighting(piece.value, piece.at) for piece in stage.pieces], ())
        assert stage.game.moves == (Throw((1, 2, 3, 4, 6, 6)),)

    def test_a_throw_is_taken_once(self):
        stage = Stage()
        stage.throw(1, 2, 3, 4, 6, 6, wait=10)
        assert stage.throws == [[1, 2, 3, 4, 6, 6]]
        assert stage.game.moves == (Throw((1, 2, 3, 4, 6, 6)),)

    def test_a_late_die_is_waited_for(self):
        stage = Stage()
        stage.throw(2, 2, 3, 4, 6, 1, late=1.2)
        assert stage.throws == [[1, 2, 2, 3, 4, 6]]

    def test_a_die_that_spins_on_the_spot_is_waited_for(self):
        stage = Stage()
        stage.throw(2, 2, 3, 4, 6, wait=0)
        for step in range(25):
            stage.frame([(step % 6 + 1, 100 + 100j, 0.9)])
        stage.pieces.append(Piece(1, 100 + 100j))
        stage.wait()
        assert stage.game.moves == (Throw((1, 2, 2, 3, 4, 6)),)
        assert stage.prompt is None

    def test_a_hand_over_the_dice_is_waited_for(self):
        stage = Stage()
        pieces = stage.throw(2, 2, 3, 4, 6, 1, wait=0)
        pieces[-1].hidden = True
        for _ in range(20):
            stage.frame(intrusions=(Box(0, 0, 1280, 720),))
        assert stage.throws == []
        pieces[-1].hidden = False
        stage.wait()
        assert stage.throws == [[1, 2, 2, 3, 4, 6]]

    def test_a_die_uncovered_late_completes_the_throw(self):
        stage = Stage()
        stage.throw(2, 2, 3, 4, 6)
        stage.pieces.append(Piece(1, 100 + 100j))
        stage.wait()
        assert stage.game.moves == (Throw((1, 2, 2, 3, 4, 6)),)

    @pytest.mark.parametrize("same_place", [False, True])
    def test_the_last_die_showing_the_same_value_is_a_new_throw(self, same_place):
        stage = Stage()
        last = stage.throw(1, 1, 1, 5, 5, 2)[-1]
        rethrow(stage, [last], 2, at=last.at if same_place else None)
        assert stage.game.moves[1:] == (Keep((1, 1, 1, 5, 5)), Throw((2,)))

    def test_a_die_that_reappears_unseen_with_the_same_value_is_asked_about(self):
        stage = Stage()
        stage.slide(stage.throw(1, 1, 1, 5, 5, 2)[-1:], covered=True, wait=1.5)
        assert stage.prompt.kind is Kind.WAS_IT_A_THROW
        assert len(stage.game.moves) == 1
        stage.answer("Yes")
        assert stage.game.turns == [[0], []]

    def test_the_next_throw_settles_whether_dice_were_thrown_or_put_aside(self):
        stage = Stage()
        pieces = stage.throw(3, 3, 3, 4, 6, 6)
        stage.pick_up(pieces)
        stage.pieces += [Piece(3, at) for at in (100 + 100j, 200 + 300j, 100 + 500j)]
        stage.wait()
        assert stage.prompt.kind is Kind.WAS_IT_A_THROW
        stage.throw(1, 1, 2)
        assert (stage.game.moves[1:], stage.prompt) == ((Keep((3, 3, 3)), Throw((1, 1, 2))), None)

    def test_sliding_nudging_bumps_and_light_are_not_throws(self):
        stage = Stage()
        pieces = stage.throw(1, 2, 3, 4, 6, 6)
        stage.slide(pieces[:4])
        pieces[4].at += 0.4 * SIZE
        stage.wait()
        stage.bump()
        stage.wait()
        for hidden in (True, False):  # the light goes out, and comes back
            for piece in pieces:
                piece.hidden = hidden
            stage.wait(2)
        assert len(stage.throws) == len(stage.game.moves) == 1
        assert stage.prompt is None

    def test_a_keeper_that_jumps_with_a_bump_is_not_silently_part_of_the_throw(self):
        stage = Stage()
        stage.pick_up(stage.throw(1, 2, 3, 4, 4, 6)[1:])
        landing = [Piece(value, 100 + 130j * place) for place, value in enumerate((1, 2, 2, 2, 6))]
        for step in (4, 3, 2, 1):
            stage.frame([(3 + step % 3, piece.at + step * SIZE, 0.6) for piece in landing])
        stage.camera += 1.3j * SIZE
        stage.pieces += landing
        stage.wait()
        assert (stage.game.turns, stage.throws[-1]) == ([[], []], [1, 2, 2, 2, 6])

    def test_a_hand_held_camera_still_sees_dice_at_rest(self):
        stage = Stage()
        stage.sway = 1.0
        pieces = stage.throw(1, 2, 3, 4, 6, 6, wait=5)
        rethrow(stage, pieces[1:], 2, 3, 4, 5, 6, wait=5)
        assert stage.throws == [[1, 2, 3, 4, 6, 6], [2, 3, 4, 5, 6]]

    @pytest.mark.parametrize(
        ("values", "looks", "kind"),
        [
            ((2, 2, 3, 4, 6), {}, Kind.COUNT),
            ((2, 2, 3, 3, 4, 6, 6), {}, Kind.COUNT),
            ((2, 2, 3, 3, 4, 6), {"confidence": 0.5}, Kind.UNSURE),
            ((2, 2, 3, 3, 4, 6), {"flaw": Doubt.COCKED}, Kind.UNSURE),
        ],
    )
    def test_an_incomplete_or_unsure_reading_is_never_a_bust(self, values, looks, kind):
        stage = Stage()
        stage.throw(*values, wait=10, **looks)
        assert stage.game.moves == ()
        assert stage.prompt.kind is kind
        stage.follower.confirm([1, 2, 2, 3, 3, 4])
        assert stage.game.moves == (Throw((1, 2, 2, 3, 3, 4)),)

    def test_a_possible_die_stops_a_bust_when_the_count_is_not_known(self):
        stage = Stage()
        stage.throw(1, 5, 2, 3, 4, 4)
        rethrow(stage, None, 2, 3, 4, 6, 1, passed_over=True)
        assert stage.prompt.kind is Kind.UNSURE
        assert stage.game.turns == [[], []]

    @pytest.mark.parametrize("late", [0, 0.07, 0.14])
    def test_a_possible_die_that_lands_last_is_not_overlooked(self, late):
        stage = Stage()
        stage.throw(1, 5, 2, 3, 4, 4)
        rethrow(stage, None, 2, 3, 4, 6, wait=late)
        stage.pieces.append(Piece(1, 100 + 100j, passed_over=True))
        stage.wait()
        assert (stage.prompt.kind, stage.game.turns) == (Kind.UNSURE, [[], []])

    def test_a_possible_die_counts_where_a_die_was_picked_up(self):
        stage = Stage()
        place = stage.throw(1, 5, 2, 3, 4, 4)[0].at
        stage.pick_up()
        stage.pieces.append(Piece(1, place, passed_over=True))
        stage.throw(2, 3, 4, 6)
        assert (stage.prompt.kind, stage.game.turns) == (Kind.UNSURE, [[], []])

    def test_a_last_die_that_is_passed_over_is_asked_about(self):
        stage = Stage()
        rethrow(stage, stage.throw(1, 1, 1, 5, 5, 2)[-1:], 5, passed_over=True)
        assert stage.prompt.kind is Kind.COUNT
        rethrow(stage, None, 1, 2, 2, 3, 6, 6)
        stage.follower.confirm([5])
        assert stage.game.moves[1:3] == (Keep((1, 1, 1, 5, 5)), Throw((5,)))

    def test_a_new_throw_does_not_complete_a_count_in_question(self):
        stage = Stage()
        pieces = stage.throw(1, 2, 3, 3, 4, 6)
        rethrow(stage, pieces[:4], 5)
        assert stage.prompt.kind is Kind.COUNT
        rethrow(stage, pieces[4:], 1, 1, 2, 3, 3)
        assert (len(stage.game.moves), stage.follower.waiting) == (1, True)

    def test_a_cocked_die_may_be_thrown_again(self):
        stage = Stage()
        cocked = stage.throw(2, 2, 3, 3, 4, 6, flaw=Doubt.COCKED)[-1]
        rethrow(stage, [cocked], 5)
        assert stage.game.moves == (Throw((2, 2, 3, 3, 4, 5)),)


class TestWhichDiceWereKept:
    @pytest.mark.parametrize("habit", ["slid", "slid under the hand", "left", "taken away"])
    def test_the_keep_is_inferred_and_only_new_dice_are_the_throw(self, habit):
        stage = Stage()
        pieces = stage.throw(1, 5, 2, 3, 4, 4)
        if habit.startswith("slid"):
            stage.slide(pieces[:2], covered=habit != "slid")
        rethrow(stage, pieces if habit == "taken away" else pieces[2:], 1, 2, 3, 3)
        assert stage.game.moves[1:] == (Keep((1, 5)), Throw((1, 2, 3, 3)))

    def test_what_the_player_did_counts_over_the_advice(self):
        stage = Stage()
        stage.follower.tapped = (1,)
        pieces = stage.throw(5, 1, 2, 3, 4, 4)
        rethrow(stage, pieces[1:], 1, 2, 3, 3, 6)
        assert stage.game.moves[1] == Keep((5,))

    def test_an_unseen_keep_is_assumed_highest_and_one_tap_changes_it(self):
        stage = Stage()
        stage.throw(5, 1, 2, 3, 4, 4)
        rethrow(stage, None, 1, 2, 3, 3, 6)
        assert stage.game.moves[1] == Keep((1,))
        assert "Assumed" in stage.prompt.text
        stage.answer("Kept 5")
        assert stage.game.moves[1:] == (Keep((5,)), Throw((1, 2, 3, 3, 6)))

    def test_a_kept_five_in_view_does_not_save_a_bust(self):
        stage = Stage()
        rethrow(stage, stage.throw(5, 2, 2, 3, 4, 4)[1:], 2, 3, 4, 6, 6)
        assert stage.game.turns == [[0], []]

    def test_too_few_new_dice_beside_the_keepers_is_asked_about(self):
        stage = Stage()
        rethrow(stage, stage.throw(1, 5, 2, 3, 4, 4)[1:], 2, 3, 4, 6)
        assert stage.prompt.kind is Kind.COUNT
        assert stage.game.turns == [[], []]

    @pytest.mark.parametrize("throws_later", [0, 1])
    def test_a_knocked_keeper_keeps_its_value(self, throws_later):
        stage = Stage()
        pieces = stage.throw(1, 2, 2, 3, 4, 4)
        keeper = pieces[0]
        stage.slide([keeper])
        if throws_later:
            pieces = rethrow(stage, pieces[1:], 5, 2, 3, 4, 4)
        stage.knock(keeper, 6)
        stage.wait()
        rethrow(stage, pieces[1:], *(1, 2, 3, 3, 6)[: 5 - throws_later])
        assert stage.game.state.hand.points == 100 + 50 * throws_later
        assert len(stage.game.state.hand.throw) == 5 - throws_later

    def test_a_die_thrown_to_the_same_value_is_no_keeper_to_be_knocked(self):
        stage = Stage()
        stage.pick_up(stage.throw(5, 1, 3, 4, 4, 6)[1:])
        stage.pieces += [Piece(value, 100 + 130j * place) for place, value in enumerate((1, 3, 4, 4, 6))]
        stage.wait()
        stage.answer("Yes")
        stage.pick_up(stage.pieces[3:])
        three = stage.pieces[2]
        three.value, three.at = 2, three.at + SIZE
        stage.throw(5, 5, 6)
        assert stage.game.moves[3:] == (Keep((1,)), Throw((2, 5, 5, 6)))

    @pytest.mark.parametrize(("left", "rule"), [(2, "Every kept die must score"), (0, "At least one scoring die")])
    def test_an_illegal_keep_names_its_rule_and_asks(self, left, rule):
        stage = Stage(OPEN.play(Throw((1, 2, 2, 3, 4, 4)), Keep((1,))))
        pieces = stage.throw(1, 2, 3, 4, 4)
        before = stage.game
        rethrow(stage, pieces[left:], *(5, 6, 6, 6, 3)[: 5 - left])
        assert stage.prompt.kind is Kind.ILLEGAL_KEEP
        assert rule in stage.prompt.text
        assert stage.game == before

    def test_after_an_illegal_keep_one_tap_gives_the_keep_that_was_meant(self):
        stage = Stage()
        rethrow(stage, stage.throw(2, 1, 2, 3, 4, 4)[1:], 5, 6, 6, 3, 3)
        stage.answer("Kept 1")
        assert stage.game.moves[1:] == (Keep((1,)), Throw((3, 3, 5, 6, 6)))

    def test_a_die_that_lands_where_its_like_lay_does_not_explain_a_possible_die_away(self):
        stage = Stage()
        five = stage.throw(5, 2, 3, 3, 4, 4)[0]
        stage.pick_up()
        landing = [Piece(value, 100 + 130j * place) for place, value in enumerate((2, 2, 3, 4, 6))]
        stage.pieces += [five, *landing, Piece(1, 250 + 100j, passed_over=True)]
        stage.wait()
        assert (stage.prompt.kind, stage.game.turns) == (Kind.UNSURE, [[], []])


class TestWhoseTurn:
    def test_six_fresh_dice_bank_the_highest_keep(self):
        stage = Stage(OPEN)
        stage.throw(1, 5, 2, 3, 4, 4)
        rethrow(stage, None, 1, 2, 2, 3, 6, 6)
        assert stage.game.turns == [[150], []]
        assert stage.game.state.hand.throw == (1, 2, 2, 3, 6, 6)
        stage.answer("Banked 100")
        assert stage.game.turns == [[100], []]

    def test_short_of_the_opening_nothing_is_written_and_the_app_says_why(self):
        stage = Stage()
        stage.throw(1, 5, 2, 3, 4, 4)
        rethrow(stage, None, 1, 2, 2, 3, 6, 6)
        assert (stage.game.turns, stage.game.seat) == ([[0], []], 2)
        assert "850 short of the opening" in stage.prompt.text

    def test_after_hot_dice_short_of_the_opening_the_same_player_throws_on(self):
        stage = Stage()
        stage.throw(2, 2, 2, 3, 3, 3)
        rethrow(stage, None, 1, 2, 2, 3, 6, 6)
        assert (stage.game.seat, stage.game.state.hand.points, stage.prompt) == (1, 500, None)

    def test_after_hot_dice_that_could_be_banked_it_asks_and_assumes_the_same_player(self):
        stage = Stage()
        stage.throw(1, 2, 3, 4, 5, 6)
        rethrow(stage, None, 1, 2, 2, 3, 6, 6)
        assert (stage.game.seat, stage.prompt.kind) == (1, Kind.WHOSE_THROW)
        stage.answer("No, banked 2000")
        assert (stage.game.turns, stage.game.seat) == ([[2000], []], 2)

    @pytest.mark.parametrize("cleared", [False, True])
    def test_a_bank_that_reaches_the_target_is_asked_about_and_made_when_the_source_ends(self, cleared):
        stage = Stage(OPEN.play(Turn(500), Turn(9900), Turn(500)))
        stage.throw(1, 2, 2, 3, 4, 4)
        stage.pick_up() if cleared else stage.wait(5)
        assert stage.prompt.kind is Kind.FINISH
        assert stage.game.winners == []
        stage.follower.end()
        assert stage.game.winners == [2]

    def test_a_missed_throw_can_be_typed_and_the_seen_one_then_follows(self):
        stage = Stage()
        stage.throw(1, 2, 2, 3, 4, 4)
        rethrow(stage, None, 5, 2, 3, 3)
        assert "missed throw" in stage.prompt.text
        stage.follower.played(stage.game.play(Keep((1,)), Throw((1, 2, 3, 4, 6))))
        stage.answer("Yes")
        assert (stage.game.state.hand.points, stage.game.state.hand.throw) == (200, (2, 3, 3, 5))

    def test_typing_the_throw_in_question_does_not_count_it_twice(self):
        stage = Stage()
        stage.throw(2, 2, 3, 4, 6)
        stage.follower.played(stage.game.play(Throw((1, 2, 2, 3, 4, 6))))
        assert (stage.game.moves, stage.prompt) == ((Throw((1, 2, 2, 3, 4, 6)),), None)

    def test_throws_made_during_a_question_are_played_once_it_is_answered(self):
        stage = Stage(OPEN)
        stage.throw(2, 2, 3, 4, 4, 1, confidence=0.5)
        rethrow(stage, None, 5, 2, 2, 3, 6, 6)
        assert stage.game.moves == ()
        stage.follower.confirm([1, 2, 2, 3, 4, 4])
        assert (stage.game.turns, stage.game.state.hand.throw) == ([[100], []], (2, 2, 3, 5, 6, 6))

    def test_with_nobody_to_ask_the_game_is_taken_up_at_the_next_six_dice(self):
        stage = Stage(OPEN, attended=False)
        stage.throw(1, 2, 2, 3, 4, 4)
        rethrow(stage, None, 2, 3, 3)
        rethrow(stage, None, 5, 2, 2, 3, 6, 6)
        assert [prompt.kind for prompt in stage.follower.unsettled] == [Kind.COUNT]
        assert stage.game.state.players[0].entries[0].outcome == "skip"
        assert (stage.game.seat, stage.game.state.hand.throw) == (2, (2, 2, 3, 5, 6, 6))


class TestCorrections:
    def test_the_camera_does_not_overwrite_a_fix(self):
        stage = Stage()
        pieces = stage.throw(5, 2, 2, 3, 4, 4)
        stage.follower.played(stage.game.undo().play(Throw((1, 2, 2, 3, 4, 4))))
        stage.wait(3)
        rethrow(stage, pieces[1:], 5, 2, 3, 3, 6)
        assert stage.game.state.hand.kept == ((1,),)

    def test_undo_does_not_read_the_lying_dice_again(self):
        stage = Stage()
        stage.throw(2, 2, 3, 3, 4, 6)
        stage.follower.played(stage.game.undo())
        stage.wait(10)
        assert stage.game.moves == ()

    def test_taps_and_camera_mix_within_a_turn(self):
        stage = Stage(OPEN)
        pieces = stage.throw(1, 5, 2, 3, 4, 4)
        stage.follower.played(stage.game.play(Keep((1,))))
        rethrow(stage, pieces[1:], 5, 2, 3, 3, 6)
        stage.follower.played(stage.game.play(Keep((5,)), Bank()))
        rethrow(stage, None, 1, 2, 2, 3, 6, 6)
        assert (stage.game.turns, stage.game.state.hand.throw) == ([[150], []], (1, 2, 2, 3, 6, 6))

    def test_with_following_off_a_throw_waits_for_the_tapped_keep(self):
        stage = Stage(following=False)
        stage.throw(1, 5, 2, 3, 4, 4)
        rethrow(stage, None, 1, 2, 3, 3, 6)
        assert (len(stage.game.moves), stage.prompt.kind) == (1, Kind.TAP_FIRST)
        stage.follower.played(stage.game.play(Keep((5,))))
        assert stage.game.moves[1:] == (Keep((5,)), Throw((1, 2, 3, 3, 6)))

    def test_a_single_photo_is_a_throw(self):
        stage = Stage()
        dice = tuple(sighting(value, 100 * place) for place, value in enumerate((1, 2, 2, 3, 4, 4)))
        stage.follower.see(stage.tracker.snapshot(2, Reading(dice)))
        stage.follower.see(stage.tracker.snapshot(9, replace(Reading(dice), dice=dice[:5])))
        assert stage.game.moves[1:] == (Keep((1,)), Throw((1, 2, 2, 3, 4)))


@pytest.mark.parametrize("seed", range(12))
def test_simulated_games_end_in_the_right_sheet(seed):
    outcome = play_game(seed)
    assert outcome.right
    assert outcome.needless <= 1 + outcome.turns / 20


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=4000, opening=0, nothing=500, least_bank=300, bust_penalty=500, finish="one_more_turn"),
        Rules(target=4000, hot_dice="must_throw", short_straight=1000, finish="first"),
    ],
)
def test_the_follower_plays_by_the_house_rules(seed, rules):
    assert play_game(seed, rules=rules).right
