"""Every screen but the one that is played on, as parts to draw. `app.forms` builds them, and does what is tapped."""

from __future__ import annotations

from dataclasses import dataclass, field

from app.views.view import GameView, Graph, Keypad
from scorer.keeps import Dice


@dataclass(frozen=True)
class FormPart:
    kind: str = field(init=False)  # the class's name, for JSON

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", type(self).__name__)


@dataclass(frozen=True)
class FormText(FormPart):
    text: str
    look: str = "plain"  # or "heading" or "remark"
    tone: str = ""  # the name of its colour in the theme
    dice: bool = True  # whether 1-1-5 is drawn as dice


@dataclass(frozen=True)
class FormButton(FormPart):
    label: str
    tap: int | None = None  # what a tap on it is sent as
    look: str = "plain"  # or "main", "chosen" or "quiet"
    detail: str = ""  # in smaller type under the label
    dice: bool = True
    narrow: bool = False  # in a row, it takes no more room than it needs
    local: str = ""  # in place of `tap`: one of the device's abilities, for the screen itself to carry out
    value: str = ""  # goes with `local`
    described: str = ""  # what it does, where the label is only a sign


@dataclass(frozen=True)
class FormSwitch(FormPart):
    label: str
    on: bool
    tap: int | None = None
    detail: str = ""
    local: str = ""


@dataclass(frozen=True)
class FormRow(FormPart):
    """Side by side. With `columns`, in as many rows as it takes."""

    parts: tuple[FormPart, ...]
    columns: int = 0


@dataclass(frozen=True)
class FormCard(FormPart):
    parts: tuple[FormPart, ...]
    tone: str = ""


@dataclass(frozen=True)
class FormField(FormPart):
    """A line to type in. A form has one field or one keypad at most, and every tap takes its text along."""

    label: str
    focused: bool = False


@dataclass(frozen=True)
class FormKeypad(FormPart):
    keypad: Keypad


@dataclass(frozen=True)
class FormDice(FormPart):
    dice: Dice
    taps: tuple[int, ...] = ()  # one for each die, and one more if a die can be added
    unsure: tuple[int, ...] = ()  # places
    lost: bool = False


@dataclass(frozen=True)
class FormPicture(FormPart):
    name: str  # for `Runtime.picture`
    tap: int | None = None  # enlarges it; without one it is large


@dataclass(frozen=True)
class FormTable(FormPart):
    """The first column holds words, and is `lead` times as wide as the others."""

    rows: tuple[tuple[str, ...], ...]
    titles: tuple[str, ...] = ()
    lead: float = 1
    dice: bool = False


@dataclass(frozen=True)
class FormGraph(FormPart):
    graph: Graph


@dataclass(frozen=True)
class FormSheet(FormPart):
    game: GameView


@dataclass(frozen=True)
class FormAim(FormPart):
    """What the camera sees just now, and what to change. The screen keeps it up to date."""


@dataclass(frozen=True)
class Form:
    title: str
    parts: tuple[FormPart, ...] = ()
    foot: tuple[FormButton, ...] = ()  # they stay in sight while the rest scrolls
    enter: int | None = None  # the tap that Enter makes, and a keypad that is complete
    digit: int | None = None  # the tap that a digit on the keyboard makes, where there is no keypad


@dataclass(frozen=True)
class FormFile:
    """What a tap has made, for the screen to hand over."""

    name: str
    data: bytes
    use: str = "save"  # or "open", "print" or "share"
