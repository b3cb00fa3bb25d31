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

    from app.play import commands as do
    from app.text.language import _
    from app.views.view import CameraView, ChoiceView, QuestionView
    from scorer import Bank, Game, Keep, Throw, Turn
    from tests.support import film_frames
    from vision import Reading
    from vision.sources.frames import Frame

    image = film_frames(count=61)[-1]
    jpeg = cv2.imencode(".jpg", image[::2, ::2])[1].tobytes()
    link = app.app.navigator.link
    link.picture, seen = (lambda name: jpeg), (Frame(image, 0), Reading())

    def tap(*labels):
        """Scrolling to a button and tapping it is slow, and is tested elsewhere."""
        from app.window.widgets.buttons import Tap

        for label in labels:
            next(button for button in app.widgets(Tap) if button.text.startswith(label)).dispatch("on_release")
            app.settle()

    def dialog(name):
        yield name
        app.press("\x1b")

    yield "welcome"
    tap(_("By hand"))
    for name in NAMES[:players]:
        app.screen.add(name)
    app.screen.ids.field.text = "李"
    app.screen.rules = long_game(players).rules
    app.settle()
    yield "new game"
    tap(_("House rules"))
    yield "house rules"
    tap(_("Add a combination"))
    yield from dialog("own combination")
    tap(_("equal turns"))
    yield from dialog("one rule")
    app.home()

    app.runtime.apply(do.NewGame(tuple(NAMES[:players])))
    app.settle()
    yield "first throw"
    app.press("113")
    yield from dialog("dice pad")
    app.press("t1250")
    yield from dialog("number pad")

    game = long_game(players)
    app.open(game.before(game.state.hand.first_move))
    yield "take over"
    app.open(game)
    app.runtime.apply(do.TypeThrow((1, 4, 4, 4, 5)))
    app.settle()
    yield "by hand"
    app.press("a")
    yield from dialog("advice")
    app.screen.actions.fix(0)
    app.settle()
    yield from dialog("fix a die")

    working = CameraView("0", "working")
    text = _("I see six dice, but am unsure.") + " " + _("Bust for {name}.", name=NAMES[0])
    choices = _("Not a throw"), _("The next player threw it"), _("Threw on, did not bank"), _("Bust")
    choices = tuple(ChoiceView(label, label) for label in choices)
    asked = QuestionView(1, "unsure", text, choices, (1, 4, 4, 4, 5), (2,), "1")
    first, *others = app.runtime.view().game.players
    marked = tuple(replace(turn, unsettled=turn.round == 4, revised=turn.round == 3) for turn in first.turns)
    link.sight = lambda: seen
    app.pretend(working, notes=(replace(asked, dice=(), choices=choices[:2]),))
    yield "camera on"
    app.pretend(working, questions=(asked,), players=(replace(first, turns=marked), *others))
    yield "question"
    app.screen.actions.open_question(asked)
    app.settle()
    yield from dialog("whole question")
    app.go("camera")
    yield "camera"
    tap(_("Reader: the usual one"))
    app.write("/no/such/folder/my-reader")
    tap(_("OK"))
    yield from dialog("no such reader")
    app.home()
    long_trouble = (
        _("The camera is too slow to follow the game. More light often helps.") + " " + _("Type the dice") * 2
    )
    app.pretend(CameraView("0", "trouble", f"{long_trouble} {long_trouble}"), unsaved=long_trouble)
    yield "trouble"
    app.pretend()
    app.runtime.apply(do.TypeThrow((2, 3, 4, 6, 6, 4)[: app.runtime.view().game.hand.dice_left]))
    app.settle()
    yield "bust"

    for place in ("menu", "sheet", "players", "how to play", "phones"):
        app.go(place)
        yield place
        app.home()
    app.go("turn", player=1, in_round=4)
    yield "turn"
    tap(_("Change the total"))
    yield "totals"
    tap("0")
    yield from dialog("effect")
    tap(_("Remove the turn"))
    yield from dialog("two effects")
    app.home()
    app.runtime.apply(do.ChangeTotal(1, 2, 25_000))
    app.runtime.apply(do.SetScoring(False))
    app.go("sheet")
    yield "struck out"
    app.runtime.apply(do.SetScoring(True))
    app.go("turn", player=1, in_round=4)
    yield "struck turn"
    app.home()

    game = Game.start(NAMES[:players]).play(*game.moves[: game.state.players[-1].entries[1].moves.stop])
    game = game.play(Throw((1, 1, 1, 1, 1, 1)), Keep((1, 1, 1, 1, 1, 1)), Bank(), Turn(12_500))
    app.open(game.play(*[Turn(8000)] * (players - 2)))
    yield "podium"
    app.go("review")
    app.until(lambda: app.screen.ready)
    yield "look back"
    app.go("records")
    app.until(lambda: app.screen.family)
    yield "records"
    app.go("backup")
    tap(_("Make a backup"))
    app.until(lambda: _("Saved") in app.text)
    yield from dialog("backed up")
    app.until(lambda: ".zip" in app.text)
    yield "backup"
    app.go("history")
    yield "history"
    app.screen.ids.games.children[0].dispatch("on_release")
    app.settle()
    yield "past game"
    tap(_("Export"))
    yield from dialog("export")
    tap(_("Delete"), _("Delete"), _("Deleted games"))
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
