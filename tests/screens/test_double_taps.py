"""The second tap of a double tap does nothing, in the window and on the page."""

from app.views.view import ChoiceView, QuestionView

OPEN = "players A, B, C / rules opening = 0"


def state_of(screen):
    screen.rest()
    return screen.game.lines, screen.runtime.view().game.id, screen.runtime.view().revision, screen.front()


def is_harmless(screen):
    """Taps again where the last tap was, and says whether all is as it was."""
    before = state_of(screen)
    for seconds in (0.15, 0.25):  # which makes the second of them come 400 ms after the first tap
        screen.tap_again(seconds)
    return state_of(screen) == before


def test_nothing_falls_through_a_dialog_that_closes(screen):
    screen.open(f"{OPEN} / turn 100")
    screen.tap("Type the dice")
    for dice in ("123345", "23351", "2235"):
        screen.faces(dice)
        assert is_harmless(screen)
        screen.tap("Throw on")
    screen.tap("Cancel")
    assert is_harmless(screen)
    screen.tap("Type a total", "5", "00", "OK")
    assert is_harmless(screen)
    screen.tap_turn(1, 1)
    screen.tap("Change the total", "200", "Change it")
    assert is_harmless(screen)
    assert screen.game.turns == [[200], [500], []]


def test_nothing_lands_on_the_screen_that_a_tap_opens(screen):
    screen.open(f"{OPEN} / turn 10000 / bust")
    for label in ("Menu", "Players and game", "2. B", "Leave the game", "Cancel", "Back", "Back", "Back", "Bust"):
        screen.tap(label)
        assert is_harmless(screen), label
    screen.tap("Rematch")
    assert is_harmless(screen)
    assert screen.game.winners == [1]


def test_an_answer_does_not_answer_the_next_question(screen, monkeypatch):
    choices = ChoiceView("yes", "Yes"), ChoiceView("no", "No")
    waiting = [QuestionView(number, "unsure", f"Question {number}", choices, (), (), None) for number in (1, 2, 3)]
    monkeypatch.setattr("app.play.match.Match.questions", lambda match: list(waiting))
    monkeypatch.setattr("app.play.match.Match._answer", lambda match, command: waiting.pop(0) and [])
    screen.open(OPEN)
    screen.tap("Yes")
    screen.sees("Question 2")
    assert is_harmless(screen)
    screen.tap_again(0.7)
    screen.sees("Question 3")


def test_keys_that_are_meant_to_be_tapped_twice_count_twice(screen):
    seconds = 0.15
    screen.open(f"{OPEN} / turn 100 / turn 200")
    screen.tap("Undo")
    screen.tap_again(seconds)
    screen.tap("1")
    screen.tap_again(seconds)
    screen.tap("0")
    screen.tap_again(seconds)
    screen.tap("Write", "Type the dice")
    screen.faces("5")
    screen.tap_again(seconds)
    screen.faces("2346")
    assert (screen.game.totals, screen.game.state.hand.throw) == ([1100, 0, 0], (2, 3, 4, 5, 5, 6))
