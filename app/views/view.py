"""What a screen draws. All of it is frozen and made of JSON's types, and its texts are already translated."""

from __future__ import annotations

import json
from dataclasses import dataclass

from app.views.events import Event
from scorer.keeps import Dice


@dataclass(frozen=True)
class TurnView:
    """A finished turn on the sheet."""

    round: int
    points: int
    total: int
    outcome: str  # as the scorer has it
    text: str  # such as "+350" or "bust"
    tone: str  # the name of its colour in the theme
    mark: str = ""  # follows the text; the game's `remarks` explain it
    unsettled: bool = False  # a question about it is open
    revised: bool = False  # the follower changed it afterwards
    mended: bool = False
    struck: int | None = None  # what it was said to be worth, if the rules refuse it; `points` is then 0
    after_the_end: bool = False  # struck out, and not one of the game's turns at all


@dataclass(frozen=True)
class PlayerView:
    number: int  # outlasts a new name or seat
    name: str
    total: int
    handicap: int
    opened: bool
    retired: bool
    throwing: bool
    leading: bool
    winner: bool
    turns: tuple[TurnView, ...]  # an unchanged turn is the same object in the next view
    colour: int  # in the theme's series, the same in every chart
    note: str  # such as "not opened"
    advice: str = "always"  # or "on_request" or "off"


@dataclass(frozen=True)
class KeepView:
    dice: Dice
    points: int


@dataclass(frozen=True)
class HandView:
    """The turn in play."""

    dice: Dice = ()  # the throw that waits for a keep, or else the bust that ended the last turn
    waits: bool = False  # for a keep
    picked: tuple[int, ...] = ()  # places in `dice`
    scoring: tuple[int, ...] = ()  # the places of all that can be kept
    kept: tuple[KeepView, ...] = ()
    taken_over: int = 0  # the points that a piggyback began with
    points: int = 0  # the turn's, with the most that lies on the table unless a player has picked less
    dice_left: int = 6  # to throw next, once the picked dice are kept
    hot: bool = False
    remark: str = ""  # what is easy to get wrong about this throw, or why the picked dice cannot be kept
    unsettled: bool = False


@dataclass(frozen=True)
class BustView:
    """The last turn, if it was lost and nobody has thrown since."""

    name: str
    lost: int
    text: str


@dataclass(frozen=True)
class OptionView:
    dice: Dice
    action: str  # "bank" or "throw"
    text: str  # the whole sentence
    then: str  # only what follows the keep, for beside drawn dice
    cost: str  # against the best


@dataclass(frozen=True)
class AdviceView:
    options: tuple[OptionView, ...] = ()  # the best first; none before a throw
    text: str = ""  # the best option, or whether to take over
    note: str = ""  # the chance of winning, or the turn's worth
    take_over: bool = False


@dataclass(frozen=True)
class Button:
    label: str
    allowed: bool
    advised: bool = False


@dataclass(frozen=True)
class Buttons:
    throw_on: Button  # KeepDice while a throw waits, and otherwise TypeThrow
    bank: Button
    take_over: Button | None = None  # only where a piggyback can be played
    ask_advice: bool = False
    undo: str = ""  # such as "Undo: B's bank of 450"; empty if there is nothing to take back
    redo: str = ""
    draw_starter: bool = False
    then_type: bool = False  # no camera will read the next throw, so Throw on asks for its dice
    optional: bool = False  # the camera follows the game, and nothing needs a tap


@dataclass(frozen=True)
class Keypad:
    """Each key adds its own text to what is typed, and a screen adds one that deletes."""

    keys: tuple[str, ...]
    longest: int
    signs: tuple[str, ...] = ()  # further keys, for sums and penalties
    faces: bool = False  # the keys, and what is typed, are drawn as dice
    complete: str = ""  # a regular expression; what matches it whole is sent at once
    hint: str = ""  # stands there until something is typed
    other_key: str = ""  # said of a digit on the keyboard that is no key


@dataclass(frozen=True)
class ChoiceView:
    key: str  # what an Answer names it by
    label: str  # unlike the others'


@dataclass(frozen=True)
class QuestionView:
    id: int
    kind: str
    text: str
    choices: tuple[ChoiceView, ...]
    dice: Dice  # in question; ConfirmDice says what they really show
    unsure: tuple[int, ...]  # places in `dice`
    picture: str | None  # for `Runtime.picture`
    may_add: bool = False  # a die that the camera missed


@dataclass(frozen=True)
class Trace:
    name: str
    colour: int
    values: tuple[float | None, ...]  # None while the player was not in the game


@dataclass(frozen=True)
class Graph:
    """A line for each player, through the game."""

    traces: tuple[Trace, ...]
    levels: tuple[tuple[float, str], ...]  # the lines across it from the lowest, each with its figure
    along: str  # what the other axis counts


@dataclass(frozen=True)
class Place:
    place: int  # from 1; equal totals share one
    label: str  # such as "1st place"
    name: str
    total: int
    colour: int


@dataclass(frozen=True)
class Feat:
    label: str
    points: int
    who: str
    tone: str


@dataclass(frozen=True)
class Podium:
    places: tuple[Place, ...]  # the winners first, and those who retired last
    feats: tuple[Feat, ...]
    graph: Graph
    ended_early: bool


@dataclass(frozen=True)
class GameView:
    id: str | None  # in the store
    players: tuple[PlayerView, ...]  # in seat order
    seat: int | None  # the thrower's, from 1; None when the game is over
    round: int
    rounds: int  # rows on the sheet
    target: int
    opening: int
    last_round: bool
    over: bool  # nobody is declared the winner while a question is open: see `podium`
    headline: str  # whose turn it is, or who won
    situation: str  # how far it is to the opening or the leader, or what it takes to win
    hand: HandView
    bust: BustView | None
    buttons: Buttons
    advice: AdviceView | None = None
    questions: tuple[QuestionView, ...] = ()  # open, the oldest first
    notes: tuple[QuestionView, ...] = ()  # what was assumed, with other choices
    podium: Podium | None = None
    remarks: tuple[str, ...] = ()  # for under the sheet: what is struck out and why, new rules, what the marks mean
    round_in_play: int = 0  # the row of the sheet that the turn in play goes on
    progress: str = ""  # the round and the target
    last_turn: str = ""  # for whoever looked away
    warning: str = ""  # what a bust would cost beyond the turn's points
    keypad: Keypad | None = None  # what may be typed with no step before, until the turn has begun
    shows_keypad: bool = False  # in place of the dice, since no camera will fill those in


@dataclass(frozen=True)
class CameraView:
    source: str = ""  # empty for none; a stream's address without its password
    state: str = "off"  # "off", "opening", "working", "trouble" or "ended"
    trouble: str = ""  # a sentence; a camera that is too slow has one while it is working
    rotation: int = 0
    following: bool = True
    scoring: bool = True
    model: str = ""  # the folder of the reader in use; empty for the shipped one
    missing: str = ""  # says that throws are not being read, although a camera is chosen

    @property
    def reads(self) -> bool:
        return self.state == "working" and self.scoring


@dataclass(frozen=True)
class View:
    revision: int  # what a command is made for
    serial: int  # changes whenever anything here does
    language: str
    game: GameView | None
    camera: CameraView
    unsaved: str  # why the game is not in the store
    notices: tuple[str, ...]  # each stays until DismissNotice
    events: tuple[Event, ...]  # the latest, the oldest first
    advising: bool = True


@dataclass(frozen=True)
class ThrowView:
    line: int
    dice: Dice
    kept: KeepView | None
    keeps: tuple[KeepView, ...]  # all that could be kept; none in a bust
    picture: str | None
    unsettled: bool
    revised: bool
    struck: str  # why it does not count, if it does not


@dataclass(frozen=True)
class TurnDetail:
    revision: int
    player: int
    round: int
    title: str
    points: int
    outcome: str  # as in TurnView, "open" for the turn in play, or "struck"
    throws: tuple[ThrowView, ...]  # none in a turn typed as its total
    struck: str  # why it does not count, if it does not
    summary: str


@dataclass(frozen=True)
class MendPreview:
    """What a mend would do."""

    revision: int  # apply it for this one, and the effect is the one shown
    lines: tuple[str, ...]  # none if it changes nothing
    totals: tuple[int, ...]  # in seat order


def as_json(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"))
