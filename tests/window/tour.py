"""Visits every screen and dialog. `python -m tests.window.tour FOLDER [WIDTHxHEIGHT...]` takes a screenshot of each."""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

NAMES = ["Anne-Margrethe Østby", "Bestefar Kristoffer", "Åse", "Wilhelmine", "Tor Håkon den yngre", "Per"]
SIZES = [(360, 640), (640, 360), (1366, 768)]


def long_game(players):
    """Five-digit totals, a bust, and a turn in play with dice set aside."""
    from scorer import Bank, Game, Keep, Rules, Throw, Turn

    rules = Rules(target=20_000, piggyback=True, combinations={"111111": 10_000, "aaabb": 1500})
    game = Game.start(NAMES[:players], rules)
    game = game.play(*(Turn(1000 + 650 * seat) for seat in range(players)))
    game = game.play(Throw((1, 1, 1, 2, 3, 4)), Keep((1, 1, 1)), Throw((2, 3, 4)), *[Turn(0)] * (players - 1))
    game = game.play(*(Turn(10_250 - 150 * seat) for seat in range(players)))
    thrown = [Throw((1, 1, 3, 4, 5, 6)), Keep((1, 1, 5)), Throw((2, 5, 6)), Keep((5,)), Bank()]
    game = game.play(*thrown * players)
    return game.play(Throw((1, 2, 3, 4, 5, 6)), Keep((1, 2, 3, 4, 5, 6)), Throw((1, 2, 3, 3, 4, 6)), Keep((1,)))


def tour(app, players):
    """Yields the name of each stop, with the app showing it."""
    import cv2

    from app.forms.context import message
    from app.forms.game import players as seats
    from app.forms.game.turn import turn
    from app.forms.past.history import history
    from app.forms.setup.new_game import new_game
    from app.play import commands as do
    from app.text.language import _
    from app.views.view import CameraView, ChoiceView, QuestionView
    from scorer import Bank, Game, Handicap, Keep, Throw, Turn
    from tests.support import film_frames
    from vision import Reading
    from vision.sources.frames import Frame

    image = film_frames(count=61)[-1]
    jpeg = cv2.imencode(".jpg", image[::2, ::2])[1].tobytes()
    link = app.app.navigator.link
    link.picture, seen = (lambda name: jpeg), (Frame(image, 0), Reading())

    def tap(*labels):
        """Scrolling to a button and tapping it is slow, and is tested elsewhere."""
        for label in labels:
            app.button(label).dispatch("on_release")
            app.until(lambda: _("Working it out…") not in app.text)

    def visit(name, *labels):
        tap(*labels)
        yield name
        app.press("\x1b")

    yield "welcome"
    tap(_("By hand"))
    app.show(new_game(tuple(NAMES[:players]), long_game(players).rules))
    app.write("李")
    yield "new game"
    tap(_("{name}, with changes", name=_("Standard")))
    yield "house rules"
    yield from visit("own combination", _("Add a combination"))
    yield from visit("one rule", _("Finish"))
    app.home()

    app.runtime.apply(do.NewGame(tuple(NAMES[:players])))
    app.runtime.apply(do.PlayMove(Handicap(NAMES[1], 2000)))
    app.settle()
    yield "first throw"
    app.press("1000+1250")
    yield "a typed sum"
    app.press("\x1b 113")
    yield from visit("dice pad")
    app.press("t15000")
    yield "number pad"
    yield from visit("far out", _("OK"))

    game = long_game(players)
    app.open(game.before(game.state.hand.first_move))
    yield "take over"
    app.open(game)
    app.runtime.apply(do.TypeThrow((1, 4, 4, 4, 6)))
    app.settle()
    yield "by hand"
    app.press("a")
    yield from visit("advice")
    yield from visit("fix a die", _("change"))

    working = CameraView("0", "working")
    text = _("A die is hard to read.") + " " + _("Bust for {name}.", name=NAMES[0])
    choices = _("Not a throw"), _("The next player threw it"), _("Threw on, did not bank"), _("Bust")
    choices = tuple(ChoiceView(label, label) for label in choices)
    asked = QuestionView(1, "unsure", text, choices, (1, 4, 4, 4, 5), (2,), "1", may_add=True)
    first, *others = app.runtime.view().game.players
    marked = tuple(replace(turn, unsettled=turn.round == 4, revised=turn.round == 3) for turn in first.turns)
    link.sight = lambda: seen
    app.pretend(working, notes=(replace(asked, dice=(), choices=choices[:2]),))
    yield "camera on"
    app.pretend(replace(working, scoring=False))
    yield "paused"
    app.pretend(working, questions=(asked,), players=(replace(first, turns=marked), *others))
    yield "question"
    yield from visit("whole question", _("More…"))
    app.go("camera")
    yield "camera"
    tap(_("Use your own training…"))
    app.write("/no/such/folder/my-reader")
    yield from visit("no such reader", _("OK"))
    app.home()
    trouble = _("The camera is too slow to follow the game. More light often helps.") + " " + _("Type the dice") * 2
    app.pretend(CameraView("0", "trouble", trouble, missing=_("No picture, so throws are not read.")), unsaved=trouble)
    yield "trouble"
    app.pretend()
    app.runtime.apply(do.TypeThrow((2, 3, 4, 6, 6, 4)[: app.runtime.view().game.hand.dice_left]))
    app.settle()
    yield "bust"

    for place in ("sheet", "phones"):
        app.go(place)
        yield from visit(place)
    tap(_("Menu"))
    yield "menu"
    yield from visit("rules", _("Rules"))
    tap(_("Players and game"))
    yield "players"
    yield from visit("join", _("Add a player"))
    app.show(seats.player(1))
    yield "player"
    app.home()
    app.show(turn(1, 4))
    yield "turn"
    tap(_("Change the total"))
    yield "totals"
    yield from visit("effect", "0")
    yield from visit("two effects", _("Remove the turn"))
    app.home()
    app.runtime.apply(do.ChangeTotal(1, 2, 25_000))
    app.runtime.apply(do.SetScoring(False))
    app.go("sheet")
    yield "struck out"
    app.runtime.apply(do.SetScoring(True))
    app.show(turn(1, 4))
    yield "struck turn"
    app.home()

    game = Game.start(NAMES[:players]).play(*game.moves[: game.state.players[-1].entries[1].moves.stop])
    game = game.play(Throw((1, 1, 1, 1, 1, 1)), Keep((1, 1, 1, 1, 1, 1)), Bank(), Turn(12_500))
    app.open(game.play(*[Turn(8000)] * (players - 2)))
    yield "podium"
    yield from visit("rematch", _("Rematch"))
    yield from visit("look back", _("Look back"))
    yield from visit("export", _("Print or share"))
    yield from visit("records", _("Menu"), _("Family records"))
    yield from visit("backed up", _("Backup"), _("Make a backup"))
    yield "backup"
    yield from visit("backups found", _("Choose a file"))
    app.show(message(_("Restore"), text))
    yield from visit("message")
    app.show(history())
    yield "history"
    tap(NAMES[1])
    yield "past game"
    tap(_("Delete"), _("Delete it"), _("Deleted games"))
    yield "deleted"


def main(folder, *sizes):
    os.environ["TITUSEN_HOME"] = tempfile.mkdtemp()
    from tests.window.driver import Driver
    from tests.window.faults import faults

    Path(folder).mkdir(parents=True, exist_ok=True)
    app = Driver(camera=None, listen=("127.0.0.1", 0))
    for stop in tour(app, int(os.environ.get("PLAYERS", 6))):
        for size in [tuple(map(int, size.split("x"))) for size in sizes] or SIZES:
            app.resize(*size)
            app.screenshot().save(Path(folder, f"{size[0]}-{stop.replace(' ', '-')}.png"), compress_level=1)
            for fault in faults(app):
                print(stop, size, fault)
    app.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
