"""What is a throw, from drawn pictures through the tracker and the fitted odds. No rules help here."""

import pytest

from tests.vision.stage import LEFT, SIZE, Piece, Stage
from vision import Doubt

SIX = [1, 2, 3, 4, 6, 6]


def after_a_throw(**options):
    stage = Stage(**options)
    return stage, stage.throw(*SIX)


def test_dice_that_lie_there_from_the_start_are_no_throw():
    stage = Stage(lying=SIX)
    stage.wait(3)
    assert [(len(scene.arrivals), len(scene.lying)) for scene in stage.scenes] == [(0, 6)]


@pytest.mark.parametrize("rate", [7, 15, 30])
def test_a_throw_is_reported_once_and_soon(rate):
    stage = Stage(rate=rate)
    stage.throw(*SIX, wait=0)
    stopped = stage.time
    stage.wait(6)
    assert stage.throws == [SIX]
    assert stage.seen[0].time - stopped < 0.4


def test_a_slammed_cup_that_is_lifted_is_one_throw():
    stage = Stage()
    stage.slam(*SIX)
    assert stage.throws == [SIX]


@pytest.mark.parametrize("rate", [8, 15])
def test_dice_that_are_dropped_and_appear_as_the_hand_leaves_are_one_throw(rate):
    stage = Stage(rate=rate)
    stage.drop(*SIX)
    assert stage.throws == [SIX]


def test_a_dropped_die_that_rolls_out_first_is_of_the_same_throw():
    stage = Stage()
    stage.reach(240 + 135j)
    stage.pieces.append(Piece(5, stage.hand - 3.2 * SIZE))
    stage.drop(*SIX[:5], linger=1.0)
    assert [len(scene.arrivals) for scene in stage.scenes] == [6]


@pytest.mark.parametrize("seconds", [0.6, 1.8])
def test_dice_in_an_open_hand_are_not_on_the_table(seconds):
    stage = Stage()
    stage.reach(240 + 135j)
    places = (stage.hand + SIZE * complex(1.1 * (at % 3 - 1), 1.1 * (at // 3 - 0.5)) for at in range(6))
    stage.pieces = [Piece(value, place, in_fingers=True) for value, place in zip(SIX, places, strict=True)]
    stage.wait(seconds)
    stage.pieces = []
    stage.throw(1, 1, 2, 2, 3, 5)
    assert [sorted(each.die.value for each in scene.arrivals) for scene in stage.scenes] == [[1, 1, 2, 2, 3, 5]]


def test_dice_that_are_held_out_of_view_and_put_back_unturned_are_no_throw():
    stage = Stage()
    fours = stage.throw(1, 1, 1, 5, 4, 4)[4:]
    stage.pick_up(fours)
    stage.wait(6)
    stage.drop(4, 4, linger=0.3)
    assert stage.throws == [[1, 1, 1, 4, 4, 5]]


def test_a_die_that_is_dropped_just_as_an_old_one_lay_may_be_of_the_throw():
    stage = Stage()
    stage.drop(*SIX)
    stage.reach(240 + 135j)
    stage.pieces.clear()
    stage.drop(1, 5, 5, 5, 3, 3)
    assert sorted(each.die.value for each in stage.scenes[-1].arrivals) == [1, 3, 3, 5, 5, 5]


def test_a_die_that_lands_late_is_waited_for():
    stage = Stage()
    stage.throw(*SIX, late=1.2)
    assert stage.throws == [SIX]


def test_the_last_die_to_stop_is_waited_for_though_a_frame_misses_it():
    stage = Stage()
    stage.throw(*SIX[:5], wait=0)
    stage.pieces.append(last := Piece(6, stage.free_place()))
    stage.wait(0.2)
    last.blurred = True
    stage.wait(0.15)
    last.blurred = False
    stage.wait(1)
    assert stage.throws == [SIX]


def test_what_was_never_clearly_a_die_is_not_taken_for_one_that_was_moved():
    stage = Stage()
    stage.pieces.append(Piece(3, 60 + 60j, confidence=0.5))
    stage.wait(2)
    stage.pieces.clear()
    stage.throw(3)
    assert [arrival.twin for scene in stage.scenes for arrival in scene.arrivals] == [None, None]


def test_a_die_that_lands_beside_a_mark_in_the_cloth_is_of_its_throw():
    stage = Stage()
    stage.pieces.append(mark := Piece(3, 200 + 60j, confidence=0.5))
    stage.wait(2)
    stage.throw(*SIX[:5], wait=0)
    mark.value, mark.confidence, mark.at = 6, 0.99, mark.at + 0.27 * SIZE
    stage.wait(1)
    assert len(stage.scenes[-1].arrivals) == 6


def test_an_unsure_die_half_behind_another_is_reported():
    stage = Stage()
    front = stage.throw(*SIX[:5], wait=0)[0]
    stage.pieces.append(Piece(6, front.at - 0.45j * SIZE, confidence=0.7))
    stage.wait(2)
    assert sum(len(scene.arrivals) for scene in stage.scenes) == 6


def test_a_keeper_that_is_lost_from_sight_as_the_others_are_thrown_stays_out_of_the_throw():
    stage = Stage()
    keeper = stage.throw(1)[0]
    stage.carry(keeper, 60 + 40j)
    stage.withdraw()
    keeper.blurred = True
    stage.wait(1)
    stage.throw(*SIX[1:], wait=0)
    keeper.blurred, keeper.at = False, keeper.at + 0.2 * SIZE
    stage.wait(1)
    assert stage.throws == [[1], SIX[1:]]


def test_a_die_that_spins_on_the_spot_is_waited_for():
    stage = Stage()
    spinning = stage.throw(*SIX, wait=0)[0]
    for share in stage.during(3):
        spinning.value, spinning.confidence = round(share * 45) % 6 + 1, 0.8
        spinning.at += 1j ** round(share * 45)
    spinning.value, spinning.confidence = 5, 0.99
    stage.wait(1.5)
    assert stage.throws == [[2, 3, 4, 5, 6, 6]]


def test_a_cup_that_still_covers_some_is_waited_for():
    stage = Stage()
    stage.reach(240 + 135j)
    stage.pieces += [Piece(value, 205 + 14 * place + (120 + 30 * (place % 2)) * 1j) for place, value in enumerate(SIX)]
    stage.wait(0.8)
    stage.reach(285 + 135j, 0.3)
    stage.wait(0.4)
    assert stage.throws == []
    stage.withdraw()
    assert stage.throws == [SIX]


def test_a_hand_that_comes_to_rest_beside_the_dice_holds_them_back_only_a_while():
    stage = Stage()
    stage.reach(240 + 135j)
    stage.pieces += [
        Piece(value, 200 + 22 * (place % 2) + (110 + 24 * (place // 2)) * 1j) for place, value in enumerate(SIX)
    ]
    stage.wait(0.8)
    stage.reach(285 + 135j, 0.3)
    stage.wait(3)
    assert [len(scene.arrivals) for scene in stage.scenes] == [6]


def test_the_last_die_thrown_to_the_same_value_is_a_throw():
    stage, pieces = after_a_throw()
    stage.pick_up(pieces[2:3])
    stage.throw(3)
    assert stage.throws == [SIX, [3]]


@pytest.mark.parametrize("in_view", [True, False], ids=["slid", "carried"])
def test_keepers_that_are_moved_are_no_throw_and_are_known_again(in_view):
    stage, pieces = after_a_throw()
    stage.carry(pieces[0], in_view=in_view)
    stage.carry(pieces[3], in_view=in_view)
    stage.withdraw()
    assert stage.throws == [SIX]
    thrown, *moved = (scene.arrivals for scene in stage.scenes if scene.arrivals)
    faces = {arrival.identity: arrival.die.value for arrival in thrown}
    assert [faces.get(arrival.twin) for arrivals in moved for arrival in arrivals] == [SIX[0], SIX[3]]


def test_a_die_that_is_lifted_and_put_back_is_no_throw():
    stage, pieces = after_a_throw()
    stage.carry(pieces[2], pieces[2].at + 0.6 * SIZE)
    stage.withdraw()
    assert stage.throws == [SIX]


def test_a_die_that_is_turned_in_the_fingers_is_no_throw():
    stage, pieces = after_a_throw()
    stage.reach(pieces[2].at + 2 * SIZE)
    pieces[2].in_fingers = True
    for value in (2, 6, 5):
        stage.reach(stage.hand + 0.5j * SIZE, 0.3, pieces[2:3])
        pieces[2].value = value
        stage.wait(0.9)
    stage.withdraw()
    assert stage.throws == [SIX]


def test_dice_that_are_raked_over_are_no_throw_though_some_tumble():
    stage, pieces = after_a_throw()
    for place, piece in enumerate(sorted(pieces, key=lambda piece: -piece.at.real)):
        stage.reach(piece.at, 0.2 if place else 0.5, [piece for piece in pieces if piece.blurred])
        piece.blurred = True
    stage.reach(150 + 135j, 0.5, pieces)
    for place, piece in enumerate(pieces):
        piece.at, piece.blurred = stage.hand - SIZE * (1.3 * (place % 2) + 1.3j * (place // 2 - 1)), False
    pieces[0].value, pieces[1].value = 5, 5
    stage.withdraw()
    assert stage.throws == [SIX]


def test_keepers_under_an_arm_do_not_join_the_next_throw():
    stage, pieces = after_a_throw()
    stage.carry(pieces[0], 440 + 150j)
    stage.pick_up(pieces[1:])
    stage.throw(2, 2, 3, 4, 5)
    assert stage.throws == [SIX, [2, 2, 3, 4, 5]]
    assert stage.seen[-1].sure


def test_a_covered_place_is_not_empty():
    stage, pieces = after_a_throw()
    stage.reach(pieces[0].at)
    stage.wait(3)
    stage.withdraw()
    assert [scene for scene in stage.scenes[1:] if scene.arrivals or len([*scene.lying, *scene.covered]) != 6] == []


def test_a_thrown_die_that_is_lost_and_found_again_is_one_die():
    stage = Stage()
    stage.reach(240 + 135j)
    stage.pieces += [
        Piece(value, 200 + 22 * (place % 2) + (110 + 24 * (place // 2)) * 1j) for place, value in enumerate(SIX)
    ]
    stage.wait(0.8)
    stage.reach(280 + 135j, 0.3)
    stage.wait(0.6)
    stage.pieces[1].blurred = True
    stage.wait(0.8)
    stage.pieces[1].blurred = False
    stage.withdraw()
    *_, last = arrived = [[each.die.value for each in scene.arrivals] for scene in stage.scenes if scene.arrivals]
    assert sum(map(len, arrived)) == 6
    assert {2, 4} <= set(last)  # it stopped with its neighbour, and not by itself later


def test_a_die_under_a_cup_that_lands_as_the_last_one_lay_is_of_the_throw():
    stage = Stage()
    stage.slam(*SIX)
    stage.pick_up()
    stage.slam(1, 5, 5, 5, 3, 3)
    assert stage.throws == [SIX, [1, 3, 3, 5, 5, 5]]


def test_a_keeper_that_a_thrown_die_knocks_over_is_not_of_the_throw():
    stage, pieces = after_a_throw()
    stage.pick_up(pieces[1:])
    keeper, frame, began = pieces[0], stage.frame, stage.time

    def knocking(image=None):
        if 0.75 < stage.time - began < 0.95:
            keeper.at, keeper.value = keeper.at - 0.4 * SIZE, 3
        frame(image)

    stage.frame = knocking
    stage.throw(2, 2, 3, 4, 5)
    assert stage.throws == [SIX, [2, 2, 3, 4, 5]]


@pytest.mark.parametrize("plain", [False, True], ids=["grained", "plain"])
@pytest.mark.parametrize("change", ["drift", "bump", "light", "mug"])
def test_a_change_of_the_view_is_nothing(change, plain):
    stage, _ = after_a_throw(plain=plain)
    if change == "drift":
        for share in stage.during(3):
            stage.camera = (30 + 10j) * share
    elif change == "bump":
        stage.camera = 25 - 14j
    elif change == "light":
        stage.light = 0.5
    else:
        stage.reach(420 + 60j)
        stage.mug = stage.hand
        stage.withdraw()
    stage.wait(3)
    assert [scene for scene in stage.scenes[1:] if scene.arrivals] == []
    stage.pick_up()
    stage.throw(2, 2, 3, 4, 5, 5)
    assert stage.throws == [SIX, [2, 2, 3, 4, 5, 5]]


def test_an_unsure_die_gets_time_to_become_clear():
    stage = Stage()
    unsure = stage.throw(*SIX, wait=0)[-1]
    unsure.confidence, unsure.at = 0.5, unsure.at + SIZE / 3
    stage.wait(0.4)
    assert stage.throws == []
    unsure.confidence = 0.99
    stage.wait(1)
    assert [throw.sure for throw in stage.seen] == [True]


def test_one_that_stays_so_is_marked():
    stage = Stage()
    unsure = stage.throw(*SIX, wait=0)[-1]
    unsure.flaw, unsure.at = Doubt.COCKED, unsure.at + SIZE / 3
    stage.wait(2)
    assert [throw.doubts for throw in stage.seen] == [(Doubt.COCKED,)]


def test_the_side_that_the_dice_came_from_is_noted():
    stage, _ = after_a_throw()
    stage.home = stage.hand = LEFT
    stage.pick_up()
    stage.throw(*SIX)
    first, second = (scene.side for scene in stage.scenes if scene.throw)
    assert abs(first) < 20
    assert abs(second) > 160


class TestPoorCameras:
    def test_a_gap_over_a_throw_is_reported(self):
        stage, pieces = after_a_throw()
        stage.time += 3
        stage.pieces = [pieces[0], Piece(5, 100 + 100j)]
        stage.wait(1)
        assert [round(gap.seconds) for gap in stage.gaps] == [3]

    def test_a_gap_over_a_still_table_or_a_short_one_is_not(self):
        stage, _ = after_a_throw()
        stage.time += 3
        stage.wait(1)
        stage.reach(stage.pieces[0].at)
        stage.time += 0.5
        stage.withdraw()
        assert stage.gaps == []

    @pytest.mark.parametrize("moving", [True, False], ids=["in mid-move", "at rest"])
    def test_a_frozen_picture_is_a_gap(self, moving):
        stage, _ = after_a_throw()
        if moving:
            stage.hand = 400 + 150j
            stage.frame()
        frozen = stage.picture()
        for _ in range(45):
            stage.frame(frozen)
        stage.hand, stage.pieces = stage.home, [Piece(5, 100 + 100j)]
        stage.wait(1)
        assert [round(gap.seconds) for gap in stage.gaps] == [3]

    @pytest.mark.parametrize(("rate", "too_slow"), [(7, False), (5, True)])
    def test_under_seven_frames_a_second_is_too_slow(self, rate, too_slow):
        stage = Stage(rate=rate)
        stage.wait(3)
        assert stage.observer.too_slow is too_slow
        assert any(getattr(each, "too_slow", False) for each in stage.evidence) is too_slow
