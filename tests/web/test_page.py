"""The page, by taps."""

from urllib.parse import urlsplit

import cv2

from app.play import commands as do
from tests.following.table import die
from tests.screens.hands import OnThePage
from tests.support import dice_picture, wait_for
from tests.web.browser import needs_chromium
from tests.web.client import running

pytestmark = needs_chromium
MARKUP = "<img src=x onerror=alert(1)>"
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voice = (voiceURI, lang, localService = true) => ({ voiceURI, lang, localService });
window.voices = [voice("far", "en-US", false), voice("listed", "en_AU"), voice("here", "en-GB")];
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({ voice, lang, text, onerror }) =>
  voice.voiceURI === "listed" ? onerror({ error: "synthesis-failed" }) : spoken.push(`${lang} ${text}`);
"""
STILL_CAMERA = """
window.asked = 0;
navigator.mediaDevices.getUserMedia = async () => {
  if (asked++ < busyTimes) throw new DOMException("busy", "NotReadableError");
  const canvas = document.createElement("canvas");
  setInterval(() => canvas.getContext("2d").fillRect(0, 0, 300, 150), 100);
  return canvas.captureStream();
};"""


def test_a_first_game_is_started_and_called_aloud_with_a_voice_that_the_phone_really_has(table, visit):
    phone = visit(script=VOICES)
    phone.press("New game")
    phone.page.locator("dialog input").evaluate("field => field.addEventListener('blur', () => (window.left = true))")
    for name in ("Åse", MARKUP):
        phone.page.fill("dialog input", name)
        phone.page.keyboard.press("Enter")
        phone("dialog input").to_have_value("")
    assert not phone.page.evaluate("window.left")  # which would close a phone's keyboard after each name
    phone.press("Start the game", "Menu", "Call the game aloud", "Back")
    phone.page.keyboard.type("10350\n")
    phone.press("Yes")
    phone("#title").to_have_text(f"{MARKUP} to throw")
    phone("img").to_have_count(0)
    assert any(call.startswith("en-GB Åse banks 10350, and has 10350.") for call in phone.page.evaluate("spoken"))
    assert "Last round: 10350 to beat!" in phone.page.evaluate("spoken.at(-1)")
    phone.page.evaluate("voices.pop()")
    phone.press("Menu", "Call the game aloud", "Call the game aloud")
    phone("dialog [role=alert]").to_contain_text("This phone has no voice")
    phone("[role=switch][aria-checked=true]").not_to_contain_text(["Call the game aloud"])


def test_each_phone_starts_in_the_language_of_its_locale_and_keeps_its_own_choice(table, visit):
    table.open("players A, B")
    english, norwegian = visit(), visit(locale="nn-NO")
    norwegian("#title").to_have_text("A sin tur")
    english.press("Menu", "Norsk bokmål")
    norwegian.press("Meny", "English")
    english.page.reload()
    english("#bust").to_have_text("Bom")
    norwegian("dialog h2").to_have_text("Menu")
    assert table.runtime.view().language == "en"


def test_the_browsers_back_closes_one_dialog_at_a_time_and_then_is_the_browsers_again(table, visit):
    table.open("players A, B")
    phone = visit()
    phone.press("Menu", "Players and game", "Back", "New game", "1. A")
    for title in ("New game", "Menu"):
        phone.page.go_back()
        phone("dialog >> nth=-1").to_have_accessible_name(title)
    phone.press("Back")
    phone.page.wait_for_function("() => history.state.dialogs === 0")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_a_page_that_has_long_had_no_contact_offers_to_load_itself_again(table, visit):
    table.open("players A, B")
    phone = visit()
    phone("#bank").to_be_visible()
    phone.page.clock.install()
    phone.page.route("**/game?*", lambda route: route.abort())
    table.tap(do.TypeTotal(1000), do.TypeTotal(1000))
    phone("#trouble").to_contain_text("No contact")
    phone.page.clock.fast_forward(15_000)
    phone("#reload").to_contain_text("told to proceed again")
    with phone.page.expect_navigation():
        phone.button("Load the page again").tap()


def test_a_screen_that_may_only_be_kept_awake_after_a_tap_asks_for_one(table, visit):
    lock = """navigator.wakeLock.request = async () => {
      if (!window.tapped) throw new DOMException("", "NotAllowedError");
      return { released: false };
    };
    addEventListener("touchend", () => (window.tapped = true));"""
    phone = visit(script=lock)
    phone("#awake").to_contain_text("Tap the screen once")
    phone.tap("#title")
    phone("#awake").to_be_hidden()


def test_the_sheet_is_printed_and_shared_as_a_picture(table, visit):
    table.open("players A, B / turn 10000 / bust")
    sharing = """window.print = () => (window.printed = true);
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => (window.shared = files.map((file) => file.type));"""
    phone = visit(script=sharing)
    phone.press("Print or share", "Share")
    assert phone.page.wait_for_function("() => window.shared").json_value() == ["image/png"]
    phone.press("Print")
    phone.page.wait_for_function("() => window.printed")
    phone.page.emulate_media(media="print")
    phone("#printout img").to_be_visible()
    phone("dialog").to_be_hidden()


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


def test_a_take_over_with_taps_that_overlap(table, visit):
    table.open("players A, B / rules preset = zilch, piggyback = true, combinations = 234:700")
    phone = visit()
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
    phone("[data-turn='0-1']").to_have_text("+10001000")
    phone("#questions .asks").to_have_count(0)


def test_a_tap_whose_reply_is_lost_counts_once(table, visit):
    table.open("players A, B")
    phone = visit()
    phone.page.route("**/form/tap?*", lambda route: (route.fetch(), route.abort()), times=1)
    phone.total(1000)
    phone("#title").to_have_text("B to throw")
    assert (table.game.turns, sum("/form/tap?" in url for url in phone.fetched)) == ([[1000], []], 2)


def test_a_photo_is_shown_before_it_counts_and_a_bad_one_says_why(table, visit, tmp_path):
    table.open("players A, B / throw 1 2 3 3 4 6")
    cv2.imwrite(str(tmp_path / "throw.jpg"), dice_picture())
    (tmp_path / "notes.txt").write_text("milk")
    phone = visit()
    phone("#bank").to_be_visible()
    phone.page.set_input_files("#photo", tmp_path / "throw.jpg")
    phone("dialog .use").to_have_count(3)
    phone("dialog .scoring").to_have_count(4)
    phone.shoot("photo")
    phone.page.set_input_files("#photo", tmp_path / "notes.txt")
    phone("dialog >> nth=-1").to_contain_text("cannot be read as a photo")
    phone("dialog .use").to_have_count(0)
    assert len(table.game.moves) == 1
    phone.page.route("**/photo?*", lambda route: route.abort(), times=1)  # so it has to try again
    phone.page.set_input_files("#photo", tmp_path / "throw.jpg")
    phone("dialog .use").to_have_count(3)
    hands = OnThePage(phone, table.runtime, tmp_path)
    hands.tap("A kept a 1 and threw")
    phone.settled()
    hands.tap_again(0.4)
    phone("#stake b").to_have_text("500")
    assert (len(table.game.moves), table.view.hand.picked) == (3, (1, 2, 3))


def test_a_new_code_shuts_the_other_phones_out(table, server, visit):
    table.open("players A, B")
    mine, other = visit(), visit()
    other("#bank").to_be_visible()
    mine.tap("#menu")
    mine.press("Phones")
    mine("dialog .code").to_be_visible()
    mine.shoot("code")
    mine.press("New code", "Make a new code")
    other("h1").to_have_text("This code does not work any more")
    other.shoot("wrong-key")
    table.tap(do.TypeTotal(1000))
    mine("#title").to_have_text("B to throw")
    mine.press("Back", "Back")
    mine.page.wait_for_function("() => history.state.dialogs === 0")
    assert mine.page.url == server.addresses[0]


def test_a_camera_that_fails_once_comes_back_and_a_frozen_one_is_mentioned(table, visit, monkeypatch):
    monkeypatch.setattr("vision.sources.frames.FROZEN_S", 0.3)
    table.tap(do.UseCamera("phone"))
    phone = visit(script=f"window.busyTimes = 1; {STILL_CAMERA}")
    phone.press("Start the camera")
    phone("#line").to_contain_text("The camera does not start")
    wait_for(lambda: table.runtime.frame_loop.frame)
    phone("#line").to_contain_text("The picture froze")


def test_a_phone_says_why_before_it_films_and_all_are_told_when_it_stops(table, visit, monkeypatch):
    monkeypatch.setattr("vision.sources.frames.FROZEN_S", 600)
    table.open("players A, B")
    table.tap(do.UseCamera("phone"))
    script = f"window.busyTimes = 0; {STILL_CAMERA}"
    held = (
        "const wait = setTimeout; setTimeout = (job, ms) => (ms === 5000 ? (window.onward = job, 1) : wait(job, ms));"
    )
    first = visit(script=script + held)
    first("#invitation").to_contain_text("Titusen needs a camera")
    assert first.page.evaluate("asked") == 0
    first.page.evaluate("onward()")
    first("#advice .side").to_have_text("Pause")
    second = visit(script=script)
    second.press("Menu", "Camera", "Use this phone as the camera")
    first("#line").to_have_text("Another phone is the camera now.")
    second("dialog .aim h3").to_contain_text("I see no dice")
    second.press("Stop being the camera", "Done")
    for phone in (first, second):
        phone("#messages").to_contain_text("No phone is filming")
        phone("#lens").to_be_hidden()
