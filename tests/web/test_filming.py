"""A film as the browser's camera, read by the real pipeline."""

import json
import re
import signal

import pytest

from tests.support import DEMO_THROW, wait_for
from tests.web.browser import Phone, chromium, needs_chromium
from tests.web.client import Client, running
from tests.web.fake_camera import fake_camera, one_throw

pytestmark = needs_chromium


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "dice.mjpeg"
    path.write_bytes(one_throw(empty_s=4, repeats=4))  # so slowly that a busy machine too gets enough pictures
    with chromium(*fake_camera(path)) as browser:
        yield browser
    path.unlink()


def test_one_phone_films_while_another_watches_corrects_a_die_and_answers(browser, tmp_path):
    (tmp_path / "rules.toml").write_text("opening = 0\ntarget = 500")
    with running("serve", "--players", "A", "--rules", tmp_path / "rules.toml") as process:
        camera = Phone(browser, process.address)
        camera.press("Start the camera")
        camera("#line").to_have_text("No dice in view.")
        other = Phone(browser, process.address)
        other("#stake b").to_have_text("500")
        other("#lens").to_be_hidden()
        camera.shoot("filming")
        other.page.locator("#dice button.fix").nth(1).tap()
        other.faces("5")
        camera("#stake b").to_have_text("550")
        other("#questions").to_contain_text("Does A stop at 550?")
        other.shoot("question")
        other.press("Yes")
        camera("#title").to_have_text("A wins!")
        other.tap("[data-turn='0-1']")
        other("dialog img").not_to_have_js_property("naturalWidth", 0)
        assert other.page.locator("dialog img").evaluate("picture => picture.naturalWidth") > 50
        other.shoot("turn")
        other.press("Back", "Print or share")
        with other.page.expect_download() as saved:
            other.press("Recording")
        assert (saved.value.suggested_filename[-6:], saved.value.path().read_bytes()[:1]) == (".jsonl", b"{")
        other.press("Back", "Menu", "Camera", "Use this phone as the camera")
        other("dialog .aim h3").to_contain_text("dice")
        other.press("Done")
        camera("#line").to_have_text("Another phone is the camera now.")
        other("#preview").to_be_visible()
        for phone in (camera, other):
            phone.page.context.close()
            assert phone.errors == []


def shows_the_throw(phone):
    """If a busy machine has held the pictures up, a question about that rightly takes the dice's place on the line."""

    def is_read(reply):
        dice = reply.json()["dice"] if "/frame?" in reply.url and reply.ok else []
        return sorted(int(die["label"][0]) for die in dice) == DEMO_THROW

    phone.page.wait_for_event("response", is_read, timeout=120_000)
    phone("#line").to_have_text(re.compile("^1-2-4-4-4-6$|The pictures stopped"))


def test_under_follow_the_page_is_only_a_camera(browser, tmp_path):
    seen = tmp_path / "seen.jsonl"
    with running("follow", "phone", "--players", "<i>A,B", "--json", "--record", seen) as process:
        phone = Phone(browser, process.address)
        wait_for(lambda: '"arrivals"' in seen.read_text("utf-8"), 120)  # the dice are drawn before they count as thrown
        shows_the_throw(phone)
        phone("#title").to_have_text("<i>A")
        phone.page.context.set_offline(True)
        phone("#line").to_contain_text("No contact")
        phone.page.context.set_offline(False)
        shows_the_throw(phone)
        phone.shoot("only-a-camera")
        assert [Client(process.address).get(path)[0] for path in ("/game", "/code")] == [404, 404]
        process.send_signal(signal.SIGTERM)
        sheet = json.loads(process.stdout.read())
        if not sheet["throw"] and any(question["kind"] == "too_slow" for question in sheet["questions"]):
            pytest.skip("this machine is too busy to give the pictures in time, and Titusen said so")
        assert (sheet["throw"], process.wait()) == (DEMO_THROW, 0)
