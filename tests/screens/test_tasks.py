"""What a family does with Titusen. Each task is done once in the window, and once on the page."""

import random
import zipfile

from bs4 import BeautifulSoup
from PIL import Image

from app.play import commands as do
from app.storage.store import Store
from app.storage.transfer import backups
from scorer import PRESETS, Game, Rules, Turn, read_game
from tests.following.table import die
from tests.support import play_casually

OPEN = "players A, B, C / rules opening = 0"


def test_start_a_game_with_names_that_are_corrected_and_reordered(screen):
    screen.tap("Menu", "New game", "Remove A")
    for name in ("Kari", "<b>[b]Olla", "kari"):
        screen.write(name)
        screen.tap("Add")
    screen.sees("Two players are called kari")
    screen.write("Per")
    screen.tap("2. <b>[b]Olla")
    screen.write("<b>[b]Ola")
    screen.tap("OK", "Add", "Move Per up", "Start the game")
    assert screen.game.players == ["Kari", "Per", "<b>[b]Ola"]
    screen.sees("Kari starts.", "<b>[b]Ola")


def test_keep_score_by_totals_with_no_step_before(screen):
    screen.open("players A, B")
    screen.keys("1200\r")
    screen.tap("3", "5", "0")
    assert screen.points == "350"
    screen.tap("Write 350")
    screen.sees("350 is 650 short of the opening")
    screen.tap("+", "1", "00", "0", "Write")
    screen.keys("-500\r")
    screen.tap("Bust")
    assert screen.game.turns == [[1200, -500], [1350, 0]]
    screen.keys("113456")
    assert screen.game.state.hand.throw == (1, 1, 3, 4, 5, 6)


def test_play_a_turn_die_by_die(screen):
    screen.open("players A, B")
    screen.tap("Type the dice")
    screen.faces("133366")
    assert (screen.points, screen.marked) == ("400", [1, 3, 3, 3])
    screen.sees("600 more to open", "Bank: 600 short of opening", "Throw on with 100")
    screen.tap_die(1)
    screen.tap("Throw on")
    screen.faces("23")
    screen.sees("Bust! A loses 400.")
    screen.fix(0, 1)
    screen.fix(1, 1)
    screen.tap("Throw on")
    screen.faces("223344")
    screen.tap("Bank 2100")
    screen.sees("A has opened!", "Undo: A's bank of 2100")
    screen.tap("Undo")
    assert screen.game.totals == [0, 0]
    screen.tap("Redo")
    assert screen.game.totals == [2100, 0]


def test_a_total_with_a_0_too_many_is_confirmed_before_it_wins(screen):
    screen.open("players A, B / turn 1000")
    screen.keys("15000\r")
    screen.sees("Did B get 15 000 in one turn?")
    screen.keys("\r")
    assert screen.game.totals == [1000, 0]
    screen.tap("No, 1500")
    screen.keys("9000\r")
    screen.tap("Yes, 9000")
    assert screen.game.totals == [10_000, 1500]


def test_what_was_begun_for_one_player_is_not_written_for_the_next(screen):
    screen.open(OPEN)
    screen.tap("3", "5")
    screen.elsewhere(do.TypeTotal(100))
    assert screen.points == "0"
    screen.tap("Type the dice")
    screen.faces("11")
    screen.elsewhere(do.TypeTotal(200))
    screen.lacks("What did B throw?", "What did C throw?")
    screen.sees("moved on")
    assert screen.game.turns == [[100], [200], []]


def test_mend_a_turn_and_see_it_marked_and_announced(screen):
    screen.open("players A, B / throw 1 1 1 2 3 4 / keep 1 1 1 / bank / turn 1000 / turn 300")
    screen.tap_turn(2, 1)
    screen.tap("Change the total", "1200")
    screen.sees("B, round 1: 1200, not 1000.")
    assert screen.game.totals == [1300, 1000]
    screen.tap("Change it")
    screen.sees("The sheet is changed. B, round 1: 1200, not 1000.", "+1200*", "* was changed afterwards.")
    screen.tap_turn(1, 1)
    screen.tap_die(0)
    screen.faces("6")
    screen.tap("Change it")
    screen.back()
    screen.sees("is struck out")
    assert screen.game.totals == [0, 1200]


def test_a_mend_does_not_outlive_its_game(screen):
    screen.open("players A, B / turn 1000")
    screen.tap_turn(1, 1)
    screen.tap("Change the total", "1200")
    screen.elsewhere(do.NewGame(("A", "B")), do.TypeTotal(2000))
    screen.lacks("Change it", "Change the total")
    assert screen.game.totals == [2000, 0]


def test_join_in_one_step_without_taking_the_turn(screen):
    screen.open(f"{OPEN} / turn 2000 / turn 500")
    screen.tap("Menu", "Players and game", "Add a player")
    screen.write("D")
    screen.tap("After A", "Another number", "7", "5", "0", "OK", "Join the game")
    assert (screen.game.players, screen.game.totals, screen.game.seat) == (list("ADBC"), [2000, 750, 500, 0], 4)
    screen.sees("D joins the game.", "head start 750")
    screen.tap("Undo")
    assert screen.game.players == list("ABC")


def test_life_at_a_table(screen):
    screen.open(OPEN)
    screen.tap("Menu", "Players and game", "1. A", "Rename")
    screen.write("Å")
    screen.tap("OK", "After B", "Leave the game")
    assert not screen.game.state.numbered(0).retired
    screen.tap("Leave")
    screen.sees("Å leaves the game.")
    screen.tap("Menu", "Players and game", "2. Å", "Come back", "Menu", "Players and game", "Skip B's turn")
    screen.sees("skipped")
    screen.tap("Menu", "Players and game", "Change the target", "5", "0", "00", "OK")
    screen.sees("The target is now 5000.")
    screen.keys("300\r")
    screen.tap("Menu", "Players and game", "End the game now", "End it")
    screen.sees("Å wins!")
    assert (screen.game.players, screen.game.rules.target) == (["B", "Å", "C"], 5000)


def test_make_house_rules_that_a_preset_does_not_wipe_and_remember_them(screen):
    screen.tap("Menu", "New game", "Standard", "Taking over", "Number of dice", "5", "Add a combination")
    screen.write("12347")
    screen.tap("OK")
    screen.sees("the nearest is '12346'")
    screen.write("11111")
    screen.tap("OK", "It wins the game", "Short game", "Opening", "Another number", "6", "0", "00", "OK")
    screen.sees("Opening cannot be 6000 here")
    screen.tap("Cancel", "Remember these rules")
    screen.write("Hytta")
    screen.tap("OK", "Done", "Start the game")
    rules = Rules(opening=500, target=5000, piggyback=True, dice=5, combinations={"11111": "win"})
    assert (screen.game.rules, screen.runtime.settings.named_rules()) == (rules, {"Hytta": rules})
    screen.tap("Menu", "New game", "Hytta", "Forget Hytta")
    assert screen.runtime.settings.named_rules()
    screen.tap("Forget them", "Done", "Back", "Back", "Type the dice")
    screen.faces("11111")
    screen.sees("A wins!")
    assert screen.runtime.settings.named_rules() == {}


def test_read_the_rules_in_play_and_change_them(screen):
    screen.runtime.open_game(Game.start("AB", PRESETS["zilch"]).play(Turn(300), *[Turn(0)] * 5))
    screen.sees("Two busts in a row: a third costs 500.")
    screen.tap("Bust")
    screen.sees("Third bust in a row! A pays a penalty of 500.", "-500", "A third bust in a row costs 500.")
    screen.tap("Menu", "Rules")
    screen.sees("Zilch", "Every bank must be worth 300 or more.", "the others get one more turn", "1-2-3-4-5-6 1500")
    screen.tap("Change the rules", "Least bank", "off", "Play on with these rules")
    screen.sees("New rules: Least bank: off.", "From B's turn in round 4")
    screen.keys("50\r")
    assert screen.game.turns[1][-1] == 50


def test_one_switch_turns_advice_off_for_all(screen):
    screen.open(f"{OPEN} / throw 1 1 2 3 5 6")
    screen.tap("Keep the 1 and throw five", "Keep the 5")
    assert screen.points == "50"
    screen.tap("Menu", "Advice", "Back")
    screen.lacks("risk", "Advise me")
    screen.tap("Bust")
    screen.keys("112356")
    screen.lacks("risk", "Advise me")


def test_answer_a_question_with_its_picture_enlarged(screen):
    screen.open("players A, B / rules opening = 0")
    dice = screen.camera()
    dice.throw(1, 1, 1, 3, 4, die(5, 6))
    dice.wait(13)
    dice.throw(2, 3, 4, 5, 6, 6)
    [question] = screen.runtime.view().game.questions
    screen.sees("+1050?", question.text)
    screen.enlarge()
    screen.tap_die(question.unsure[0])
    screen.faces("6")
    assert (screen.game.totals, screen.runtime.view().game.questions) == ([1000, 0], ())


def test_a_rematch_keeps_the_columns_asks_who_starts_and_can_be_undone(screen):
    screen.open("players A, B, C / turn 1000 / turn 10000 / bust")
    finished = screen.game
    screen.tap("Rematch")
    screen.sees("Wins tonight, in 1 game: B 1, A 0, C 0.")
    assert screen.game == finished
    screen.tap("C")
    assert (screen.game.players, screen.game.totals, screen.game.seat) == (list("ABC"), [0, 0, 0], 3)
    screen.tap("Undo")
    screen.sees("B wins!")
    assert [listing.finished for listing in screen.runtime.settings.store.listings(2)] == [True, False]


def test_a_new_game_warns_of_an_unfinished_one_which_can_be_resumed(screen):
    screen.open("players A, B / turn 1500")
    screen.tap("Menu", "New game", "Start the game")
    screen.sees("This game is not finished")
    assert screen.game.totals == [1500, 0]
    screen.tap("Start the new game")
    screen.keys("1000\r")
    screen.tap("Menu", "Past games", "A 1500", "Play on", "Switch")
    assert screen.game.totals == [1500, 0]


def test_look_at_delete_and_bring_back_a_past_game(screen):
    *_, finished = play_casually(Game.start(["Red", "Blue"]), random.Random(2))
    store, winner = screen.runtime.settings.store, finished.players[finished.winners[0] - 1]
    game_id = store.save(finished, None).id
    screen.tap("Menu", "Family records")
    screen.sees("Blue against Red", "Average turn", f"Wins tonight, in 1 game: {winner} 1")
    screen.back()
    screen.tap("Past games", winner, "Look back")
    screen.sees("Chose best", "It was better to keep")
    screen.back()
    screen.tap("Delete", "Delete it")
    assert [listing.id for listing in store.deleted()] == [game_id]
    screen.tap("Deleted games", winner, "Bring it back")
    assert (store.deleted(), screen.game.players) == ([], ["A"])


def test_luck_is_not_judged_from_typed_totals(screen):
    screen.open("players A, B / turn 1000 / turn 10000")
    screen.tap("Look back")
    screen.sees("Only totals were typed")
    screen.lacks("lucky", "None cost anything")


def test_keep_the_sheet_from_the_winners_screen(screen):
    screen.open('players "<i>", B / turn 1000 / bust / turn 9000 / bust')
    screen.tap("Print or share")
    screen.write("Påske på hytta")
    page = BeautifulSoup(screen.saved("Web page").read_bytes(), "html.parser")
    assert (page.h1.text, page.find_all("p")[1].text) == ("<i> wins!", "Påske på hytta")
    with Image.open(screen.saved("Picture")) as picture:
        assert (picture.format, picture.width > 400) == ("PNG", True)
    assert read_game(screen.saved("Written game").read_text("utf-8")) == screen.game
    assert screen.saved("Spreadsheet").read_text("utf-8-sig").splitlines()[-1] == "Total;10000;0"


def test_back_up_and_restore(screen, tmp_path):
    other = Store(tmp_path / "other")
    other.save(Game.start(["Far"]).play(Turn(1500)), None)
    screen.tap("Menu", "Backup")
    with zipfile.ZipFile(screen.saved("Make a backup")) as made:
        assert len(made.namelist()) == 2
    screen.restore(backups.back_up(other, tmp_path))
    screen.sees("1 game was added")
    assert (len(screen.runtime.settings.store.listings()), screen.game.players) == (2, ["A"])


def test_pause_the_camera_on_the_play_screen(screen, monkeypatch):
    from app.views.view import CameraView

    monkeypatch.setattr(
        screen.runtime._camera, "view", lambda on, scoring, _: CameraView("0", "working", scoring=scoring)
    )
    screen.open("players A, B")
    dice = screen.camera()
    screen.tap("Pause")
    dice.throw(1, 1, 1, 3, 4, 6)
    screen.sees("Throws do not count now")
    screen.tap("Go on scoring")
    dice.throw(1, 2, 3, 3, 4, 6)
    assert screen.game.moves[0].dice == (1, 2, 3, 3, 4, 6)


def test_switch_the_language(screen):
    screen.open("players A, B / turn 1000")
    screen.tap("Menu", "Norsk bokmål")
    screen.sees("Tidligere spill")
    screen.tap("Tilbake")
    screen.sees("Trenger 1000 i én omgang for å åpne", "Tast inn terningene")
