"""Any run of commands, mendings, undos, redos and restarts leaves a game that is saved and opens again the same."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from app.play import commands as do
from app.storage.store import Store
from app.views.game import GameFacts, GameViews
from app.views.view import as_json
from scorer import PRESETS, End, Handicap, Join, Rename, Reseat, Retire, Return, Rules, ScorerError, Skip, Target
from tests.play.table import Table

NAMES = st.sampled_from(["Kari\r\n", "\ufeffOla", "Åse og Bjørn", 'A, "B"', "# 1", "a\tb", "undo"]) | st.text(
    max_size=4
)
FACES = st.sampled_from([1, 1, 1, 2, 3, 4, 5, 5, 6])
POINTS = st.sampled_from([0, 50, 350, 1000, 2500, 6000])
RULES = st.sampled_from(
    [
        *PRESETS.values(),
        Rules(opening=0, piggyback=True, combinations="aabb:700 12345:500"),
        Rules(opening=0, target=3000, finish="exact", hot_dice="must_throw"),
    ]
)
TAPS = st.one_of(
    st.sampled_from(
        [do.KeepDice(), do.BankTurn(), do.BustTurn(), do.TakeOver(), do.DrawStarter(), do.Undo(), do.Redo()]
    ),
    st.builds(do.PickDie, st.integers(0, 5)),
    st.builds(do.FixDie, st.integers(0, 5), FACES),
    st.builds(do.TypeTotal, POINTS),
    st.builds(do.JoinGame, NAMES, st.integers(1, 4), POINTS),
    st.builds(do.TakeSeat, st.integers(0, 4), st.integers(1, 4)),
)


class AnyEvening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp(prefix="titusen-evening-"))
        self.table = Table(self.home)

    def teardown(self):
        self.table.runtime.close()
        shutil.rmtree(self.home)

    def attempt(self, make):
        """Whether it was allowed. What is not changes nothing, and only an undo takes away anything that was said."""
        before, game = self.table.runtime.view(), self.table.game
        try:
            self.table.tap(command := make())
        except ScorerError:
            assert self.table.runtime.view() == before
            return False
        if game and not isinstance(command, do.Undo | do.Redo | do.DrawStarter | do.NewGame):
            assert self.table.game.lines[: game.line_count] == game.lines
        return True

    @initialize(names=st.lists(NAMES, min_size=1, max_size=3), rules=RULES)
    def begin(self, names, rules):
        if not self.attempt(lambda: do.NewGame(("First", *names), rules)):
            self.table.tap(do.NewGame(("First", "Second"), rules))

    @rule(throws=st.lists(st.lists(FACES, min_size=6, max_size=6), min_size=1, max_size=3), bank=st.booleans())
    def throw(self, throws, bank):
        for faces in throws:
            self.attempt(lambda faces=faces: do.TypeThrow(tuple(faces[: self.table.view.hand.dice_left])))
        if bank:
            self.attempt(do.BankTurn)

    @rule(command=TAPS)
    def tap(self, command):
        self.attempt(lambda: command)

    @rule(data=st.data(), other=NAMES, points=POINTS, seat=st.integers(1, 4), which=st.integers(0, 8))
    def live_at_the_table(self, data, other, points, seat, which):
        name = data.draw(st.sampled_from(self.table.game.players))
        move, *arguments = [
            *((Join, other), (Rename, name, other), (Reseat, name, seat), (Retire, name), (Return, name)),
            *((Handicap, name, points), (Target, points), (Skip,), (End,)),
        ][which]
        self.attempt(lambda: do.PlayMove(move(*arguments)))

    @precondition(lambda self: self.table.view.rounds)
    @rule(data=st.data(), points=POINTS, face=FACES, shift=st.booleans())
    def mend(self, data, points, face, shift):
        players = self.table.view.players
        turn = data.draw(st.sampled_from([(player.number, t.round) for player in players for t in player.turns]))
        mends = [
            *(do.ChangeTotal(*turn, points), do.AddTurn(*turn, points, shift), do.RemoveTurn(*turn, shift)),
            *(do.GiveTurn(*turn, player.number, shift) for player in players),
            *(do.JoinTurns(*turn), do.AddThrow(*turn, 0, (1, 2, 3, 4, 6, face))),
        ]
        for throw in self.table.runtime.turn(*turn).throws:
            mends += [do.ChangeThrow(throw.line, (face, *throw.dice[1:])), do.StrikeThrow(throw.line, shift)]
            mends += [do.SplitTurn(throw.line), *(do.ChangeKeep(throw.line, keep.dice) for keep in throw.keeps[-1:])]
        mend, before = data.draw(st.sampled_from(mends)), self.table.game
        try:
            effect = self.table.runtime.preview(mend)
        except ScorerError:
            assert not self.attempt(lambda: mend)
            return
        assert self.table.game == before
        self.table.tap(mend)
        assert (tuple(self.table.game.totals), bool(effect.lines)) == (effect.totals, self.table.game is not before)
        if effect.lines:
            if shift:
                self.table.restart()
            self.table.tap(do.Undo())
            assert self.table.game == before
            self.table.tap(do.Redo())

    @precondition(lambda self: self.table.view.buttons.undo)
    @rule(most=st.integers(1, 4))
    def undo_and_redo(self, most):
        games, played = [], self.table.view.id
        while len(games) < most and self.table.view.buttons.undo:
            games.append(self.table.game)
            if self.table.tap(do.Undo()).id != played:  # before its first move, Undo takes back the rematch itself
                assert (games[-1].line_count, self.table.view.over) == (0, True)
                return
        if most % 2:
            self.table.restart()
        for game in reversed(games):
            self.table.tap(do.Redo())
            assert self.table.game == game

    @precondition(lambda self: self.table.view.over)
    @rule()
    def rematch(self):
        self.table.tap(do.Rematch())

    @rule()
    def restart(self):
        game, view = self.table.game, self.table.view
        self.table.restart()
        assert (self.table.game, self.table.view.id, self.table.view.players) == (game, view.id, view.players)
        assert (self.table.view.buttons.undo, self.table.view.buttons.redo) == (view.buttons.undo, view.buttons.redo)

    @invariant()
    def it_opens_again_the_same(self):
        saved, _slot = Store(self.home).last_played()
        assert (saved, saved.state, self.table.runtime.view().unsaved) == (self.table.game, self.table.game.state, "")
        anew, view = GameViews(self.table.runtime.settings.advice_for).view(GameFacts(saved)), self.table.view
        assert as_json([anew.players, anew.podium, anew.bust]) == as_json([view.players, view.podium, view.bust])


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(
    phases=[Phase.generate],  # shrinking a whole evening takes minutes
    max_examples=20,
    stateful_step_count=30,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
