"""What holds for every game, under any house rules."""

from dataclasses import replace
from itertools import combinations_with_replacement

from hypothesis import given
from hypothesis import strategies as st

from scorer import Bank, Game, Keep, Turn, advise, legal_keeps, read_game, write_game
from scorer.advice.position import Position
from scorer.keeps import holds, wins_at_once
from scorer.notation.lines import read_line, write_line
from tests.scorer.strategies import BONUSES, built_in_rules, examples, games, house_rules, turn_move


@examples(60)
@given(house_rules, st.integers(1, 5), st.data())
def test_whole_games(rules, players, data):
    game = Game.start("ABCDE"[:players], rules)
    while not game.state.over:
        before, player = game, game.state.player
        # Careless play can go on for very long, so a typed turn ends it.
        closing = Turn(max(rules.target - player.total, 0) + (0 if game.state.must_land else 1000 + 50 * game.seat))
        game = game.play(move := turn_move(data.draw, game) if len(game.moves) < 100 else closing)
        if isinstance(move, Keep):
            assert holds(before.state.hand.throw, move.dice)
            assert game.state.hand.points > before.state.hand.points
    assert game.totals == [sum(turns) for turns in game.turns]
    assert game.winners
    if wins_at_once(getattr(game.moves[-1], "dice", ()), rules) or game.state.play_off:
        assert len(game.winners) == 1
        return
    assert all(game.totals[seat - 1] == max(game.totals) >= rules.target for seat in game.winners)
    assert all(next((points for points in turns if points > 0), rules.opening) >= rules.opening for turns in game.turns)
    assert len({len(turns) for turns in game.turns}) <= (1 if rules.finish in ("equal_turns", "exact") else 2)


@examples(150)
@given(games())
def test_every_game_is_written_and_read_back(game):
    again = read_game(write_game(game))
    assert (again, again.state, again.first_rules) == (game, game.state, game.first_rules)


@examples(80)
@given(games())
def test_going_back_gives_the_game_as_it_stood(game):
    then = Game.start(game.first_players, game.first_rules, game.first_seat)
    for index, move in enumerate(game.moves):
        assert (game.before(index), game.before(index).state) == (then, then.state)
        assert read_line(write_line(move)) == move
        then = then.play(move)
        assert all(not then.state.numbered(number).retired for number in then.state.queue)
        assert len(set(then.state.queue)) == len(then.state.queue)
    assert game.totals == [player.handicap + sum(e.points for e in player.entries) for player in game.state.players]


@examples(30)
@given(games(longest=30))
def test_advice_lists_every_keep_and_banks_only_where_it_may(game):
    waiting = [game.before(index) for index, move in enumerate(game.moves) if isinstance(move, Keep)]
    for then in waiting[-2:]:
        options = advise(then.state.hand.throw, Position.of(then.state, then.rules))
        assert sorted(o.dice for o in options) == sorted(then.state.keeps)
        assert not any(then.refusal(Keep(o.dice), Bank()) for o in options if o.action == "bank")


@examples(10)
@given(built_in_rules)
def test_a_bonus_never_lowers_a_score_and_every_kept_die_scores(rules):
    rules = replace(rules, nothing=0)
    poorer = [replace(rules, alike="none"), *(replace(rules, **{key: 0}) for key in BONUSES)]
    for throw in combinations_with_replacement(range(1, 7), 6):
        keeps = legal_keeps(throw, rules)
        for other in poorer:
            assert all(keeps[dice] >= points for dice, points in legal_keeps(throw, other).items())
        for dice in keeps:
            assert len(dice) >= 5 or all(face in (1, 5) or dice.count(face) >= 3 for face in dice)
