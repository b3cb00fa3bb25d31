"""The page, by taps."""

from urllib.parse import urlsplit

import cv2
import pytest

from app.play import commands as do
from tests.following.table import die
from tests.support import dice_picture, wait_for
from tests.web.browser import Phone, chromium, needs_chromium
from tests.web.client import running

pytestmark = needs_chromium
MARKUP = "<img src=x onerror=alert(1)>"
VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-US", localService: false }, { lang: "en-GB", localService: true }];
speechSynthesis.speak = (said) => spoken.push(`${said.lang} ${said.text}`);
"""
# Text that is cut off or outside the screen, other than a long name's ellipsis, and a page that scrolls.
CUT = """() => [document.documentElement, ...document.querySelectorAll("header *, #totals *, td *, footer button")]
  .filter((e) => e.clientWidth && !e.matches(".one-line, svg, svg *") && (e.scrollWidth > e.clientWidth + 1
    || (e.matches("html, footer button") && e.scrollHeight > e.clientHeight + 1)
    || e.getBoundingClientRect().right > innerWidth
    || (e.matches("footer button") && e.getBoundingClientRect().bottom > innerHeight)))
  .map((e) => e.tagName + " " + e.textContent.slice(0, 30))"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    phones = []

    def visit(address=None, **options):
        phones.append(Phone(browser, address or server.addresses[0], **options))
        return phones[-1]

    yield visit
    for phone in phones:
        phone.page.context.close()
        assert phone.errors == []
        assert {urlsplit(url).hostname for url in phone.fetched} <= {"127.0.0.1", None}


def test_a_game_is_played_to_its_end_by_taps_alone(table, visit):
    table.keep_time()
    phone = visit(script=VOICE)
    phone.press("New game")
    for name in ("Åse", MARKUP):
        phone.page.fill("#name", name)
        phone.press("Add")
    phone.page.select_option("#rules", label="Short game")
    phone.shoot("new-game")
    phone.press("Start the game")
    phone("#situation").to_have_text("Needs 500 in one turn to open")
    phone.tap("#menu")
    phone.shoot("menu")
    phone.press("Call the game aloud")

    phone.throw("113456")
    phone.tap("#bank")
    phone("#moment").to_have_text("250 is 250 short of the opening, 500.")
    phone.tap("[data-place='1']", "[data-place='4']")
    phone.throw("334")
    phone("#said").to_have_text("Bust! Åse loses 250.")
    phone.shoot("bust")
    phone.page.locator("#dice button.fix").last.tap()
    phone.faces("3")
    phone("#stake b").to_have_text("550")
    phone.shoot("throw")
    phone.tap("#bank")
    phone("#title").to_have_text(f"{MARKUP} to throw")
    phone.total(700)
    phone.tap("#undo", "#redo", "[data-turn='0-1']")
    phone.dialog.locator(".dice button").nth(2).tap()
    phone.faces("1")
    phone("dialog >> nth=-1").to_contain_text("What this changes")
    phone.shoot("effect")
    phone.press("Change it")
    phone.settled()
    phone("#totals b").to_have_text(["1300", "700"])

    phone.tap("#menu")
    phone.press("Players", "Add a player")
    phone.dialog.locator("input").fill('Per "P", jr')
    phone.press("OK")
    phone.settled()
    phone.tap("#menu")
    phone.press("Players", f"2. {MARKUP}", "Leave the game")
    phone.settled()
    phone.total(5000)
    phone("#situation").to_have_text("Last round: 6350 more to win")
    phone.tap("#bust")
    phone("#title").to_have_text("Åse wins!")
    phone("#podium .place").to_have_text(["1. Åse6300", '2. Per "P", jr0', f"3. {MARKUP}700"])
    phone("img").to_have_count(0)
    phone("#moment").to_be_hidden()
    phone.shoot("podium")
    assert f"en-GB Åse banks 550, and has 550. Åse has opened! {MARKUP} to throw." in phone.page.evaluate("spoken")
    phone.press("Rematch")
    phone("#title").to_have_text('Per "P", jr to throw')


def test_a_server_that_is_killed_in_mid_turn_loses_nothing_and_needs_no_new_scan(visit):
    with running("serve", "--players", "A,B") as first:
        phone = visit(first.address)
        phone.total(1000)
        phone.throw("111234")
        phone.throw("523")
        phone("#stake b").to_have_text("1050")
    phone("#trouble").to_contain_text("No contact")
    phone.shoot("no-contact")
    with running("serve", "--players", "A,B", port=urlsplit(first.address).port) as second:
        phone("#trouble").to_be_hidden()
        phone.tap("#bank")
        phone("#totals b").to_have_text(["1000", "1050"])
        assert second.address == first.address


def test_own_combinations_and_a_take_over_with_taps_that_overlap(table, visit):
    phone = visit()
    phone.press("New game")
    phone.page.fill("#name", "A")
    phone.press("Add")
    phone.page.fill("#name", "B")
    phone.page.select_option("#rules", label="Zilch")
    phone.page.check("#piggyback")
    phone.page.fill("#combinations", "239:700")
    phone.press("Start the game")
    phone("dialog [role=alert]").to_contain_text("nearest")
    phone.page.fill("#combinations", "234:700")
    phone.press("Start the game")
    phone.throw("223466")
    phone.tap("#bank")
    phone("#take-over").to_have_text("Take over 700 with three dice")
    phone.shoot("take-over")
    table.now += 1
    phone.tap("#take-over")
    phone("#aside").to_contain_text("700")
    phone.tap("#throw-on")
    boxes = [phone.page.locator(f"[data-face='{face}']").bounding_box() for face in "12"]
    fingers = [{"x": box["x"] + 20, "y": box["y"] + 20, "id": finger} for finger, box in enumerate(boxes)]
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, points in (("Start", fingers[:1]), ("Start", fingers), ("End", fingers[:1]), ("End", [])):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    phone.faces("6")
    phone("#stake b").to_have_text("800")
    assert table.view.hand.dice == (1, 2, 6)


def test_an_unsettled_turn_is_marked_and_its_die_is_fixed_in_the_question(table, visit):
    table.open("players A, B")
    dice, phone = table.camera(), visit()
    dice.throw(1, 1, 1, 3, 4, die(5, 6))
    dice.wait(13)
    dice.throw(2, 3, 4, 5, 6, 6)
    phone("[data-turn='0-1']").to_contain_text("1050?")
    phone("#questions img").to_be_visible()
    phone.shoot("unsure")
    phone.tap("#questions .unsure")
    phone.faces("6")
    phone("[data-turn='0-1']").to_have_text("10001000")
    phone("#questions .asks").to_have_count(0)


def test_a_tap_whose_reply_is_lost_counts_once(table, visit):
    table.open("players A, B")
    phone = visit()
    phone.page.route("**/command?*", lambda route: (route.fetch(), route.abort()), times=1)
    phone.total(1000)
    assert (table.game.turns, sum("/command?" in url for url in phone.fetched)) == ([[1000], []], 2)


@pytest.mark.parametrize("language", ["en", "nb"])
def test_six_players_with_long_names_fit_upright_and_on_its_side(table, visit, language):
    names = ", ".join(f"Bjørnstjerne Bjørnson {number}" for number in range(6))
    table.open(
        f"players {names} / rules target = 50000 / {'turn 10550 / ' * 13} throw 1 1 2 3 4 6 / keep 1 1 / throw 1 2 5 5"
    )
    phone = visit()
    phone("#bank").to_have_text("Bank 400")
    table.tap(do.SetLanguage(language))
    phone("#undo").to_have_text({"en": "Undo", "nb": "Angre"}[language])
    for width, height in ((320, 568), (568, 320), (390, 750), (1366, 768)):
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.shoot(f"six-{language}-{width}")
        assert phone.page.evaluate(CUT) == [], (width, height)


def test_a_photo_is_shown_before_it_counts_and_a_bad_one_says_why(table, visit, tmp_path):
    table.open("players A, B / throw 1 2 3 3 4 6")
    cv2.imwrite(str(tmp_path / "throw.jpg"), dice_picture())
    (tmp_path / "notes.txt").write_text("milk")
    phone = visit()
    phone("#bank").to_be_visible()
    phone.page.set_input_files("#photo", tmp_path / "throw.jpg")
    phone("dialog .use").to_have_count(2)
    phone.shoot("photo")
    phone.page.set_input_files("#photo", tmp_path / "notes.txt")
    phone("dialog >> nth=-1").to_contain_text("cannot be read as a photo")
    phone("dialog .use").to_have_count(0)
    assert len(table.game.moves) == 1
    phone.page.set_input_files("#photo", tmp_path / "throw.jpg")
    phone.page.locator(".use", has_text="A kept 1 and threw").tap()
    phone("#stake b").to_have_text("500")


def test_a_new_code_shuts_the_other_phones_out(table, server, visit):
    table.open("players A, B")
    mine, other = visit(), visit()
    other("#bank").to_be_visible()
    mine.tap("#menu")
    mine.press("Show the code")
    mine("dialog .code").to_be_visible()
    mine.shoot("code")
    mine.press("Make a new code", "Yes")
    other("h1").to_have_text("This code does not work any more")
    other.shoot("wrong-key")
    table.tap(do.TypeTotal(1000))
    mine("#title").to_have_text("B to throw")
    assert mine.page.url == server.addresses[0]


def test_a_camera_that_fails_once_comes_back_and_a_frozen_one_is_mentioned(table, visit, monkeypatch):
    monkeypatch.setattr("vision.sources.frames.FROZEN_S", 0.3)
    table.tap(do.UseCamera("phone"))
    busy_then_still = """
    let tries = 0;
    navigator.mediaDevices.getUserMedia = async () => {
      if (tries++ === 0) throw new DOMException("busy", "NotReadableError");
      const canvas = document.createElement("canvas");
      setInterval(() => canvas.getContext("2d").fillRect(0, 0, 300, 150), 100);
      return canvas.captureStream();
    };"""
    phone = visit(script=busy_then_still)
    phone("#line").to_contain_text("The camera does not start")
    wait_for(lambda: table.runtime.frame_loop.frame)
    phone("#line").to_contain_text("The picture froze")
