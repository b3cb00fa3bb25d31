"""The built site in Chromium, at a phone's size. It is one file, so that the site is built once."""

import ast
import gzip
import hashlib
import io
import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import Error, expect, sync_playwright

from app.storage.pictures import LARGEST_PICTURE, LONGEST_SIDE
from app.web.standalone.builder.python_side import titusen_files
from app.web.standalone.stand_ins import __file__ as stand_ins
from tests.site import opencv_cases, trials
from tests.site.handset import Handset
from tests.site.host import StaticHost
from tests.support import dice_picture, film_frames, json_lines, needs_real_dice, titusen, wait_for
from tests.web.browser import needs_chromium
from tests.web.fake_camera import fake_camera, one_throw

pytestmark = [
    needs_chromium,
    pytest.mark.skipif(sys.platform != "linux", reason="the browser's processes are found in Linux's /proc"),
    pytest.mark.skipif(not shutil.which("npm") and not os.environ.get("CI"), reason="building the site needs npm"),
]
LINES_PLAYED = "from app.storage import folders, store; store.Store(folders.data()).last_played()[0].line_count"
SLOWER = 3  # the film goes at half its speed, so that a machine which runs other tests too gets enough pictures
THROWN_S = 11  # by then the film's dice lie still
LONGEST_GAP_S = 0.6


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    done = titusen("site", folder := tmp_path_factory.mktemp("site"), "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["version"] == json.loads((folder / "version.json").read_bytes())["version"]
    return folder


@pytest.fixture(scope="module")
def static_host(site):
    host = StaticHost(site)
    yield host
    host.stop()


@pytest.fixture
def host(static_host):
    yield static_host
    static_host.replaced, static_host.held = {}, set()


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "dice.mjpeg"
    path.write_bytes(one_throw(empty_s=3, repeats=SLOWER))
    yield fake_camera(path)
    path.unlink()


@pytest.fixture(scope="module")
def handset(playwright, static_host, camera, tmp_path_factory):
    """One for all the tests, as on a phone that is used evening after evening. Its first load is a test too."""
    phone, host = Handset(playwright, tmp_path_factory.mktemp("profile"), *camera), static_host
    host.held, host.replaced = {"parts/pyodide.asm.wasm"}, {"parts/opencv.wasm": None}
    phone.page.goto(f"{host.address}index.html?players=A,B")
    phone("#curtain-text").to_contain_text("Fetching Titusen")
    phone.until("document.getElementById('curtain-progress').value > 0.2")
    phone.shoot("site-fetching")
    host.held = set()
    phone("#curtain").to_have_count(0)
    phone("#installing").to_contain_text("not on the phone yet")  # the buttons lie still from then on
    phone.tap("#bust")
    phone("#title").to_have_text("B to throw")  # without the camera's parts
    assert not phone.page.evaluate("'titusen' in window")
    assert "camera's parts" in phone.page.evaluate(trials.READ_PHOTO, "icon-192.png")[1]
    host.replaced = {}
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.ready()
    yield phone
    phone.close()


@pytest.fixture
def phone(handset):
    yield handset
    handset.page.evaluate("import('./page/camera.js').then((camera) => camera.filming() && camera.stopFilming())")
    handset.page.evaluate("localStorage.removeItem('filming')")
    errors, handset.errors[:] = list(handset.errors), []
    assert errors == []


def test_the_site_is_small_holds_its_licences_and_lists_every_file(site):
    listed = json.loads((site / "version.json").read_bytes())["files"]
    there = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    assert there.keys() - listed.keys() == {"version.json", "service-worker.js", "source.zip", ".nojekyll"}
    assert all(hashlib.sha256(there[name]).hexdigest() == file["sha256"] for name, file in listed.items())
    assert sum(len(gzip.compress(data, 4)) for data in there.values()) < 25e6
    for words in ('href="source.zip"', "GNU AFFERO", "Microsoft Corporation", "NumPy Developers", "Apache License"):
        assert words in there["licences.html"].decode()
    assert {"LICENSE", "scorer/game.py"} <= set(zipfile.ZipFile(site / "source.zip").namelist())


def test_it_is_installable_and_fetches_nothing_from_elsewhere(phone, host):
    assert phone.context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert all(address.removeprefix("blob:").startswith(host.address) for address in phone.fetched)
    assert len(phone.fetched) > 30


def test_with_no_host_the_game_outlasts_a_restart_and_kills(phone, host):
    phone.move("bust", "throw 1 1 1 2 3 4", "keep 1 1 1", "bank")
    with pytest.raises(Error, match="nothing to bank"):
        phone.move("bank")
    host.stop()
    try:
        phone.close()
        phone.start()
        phone.open(host.address)
        assert phone.game()["turns"] == [[0, 1000], [0]]
        assert phone.page.evaluate("localStorage.getItem('titusen failures')").count("head start") == 0
        for seed in range(2):
            shown, kept = trials.play_until_killed(phone, host.address, seed)
            assert 0 < shown <= kept <= shown + 1
    finally:
        host.start()


def test_a_move_is_not_shown_until_it_is_stored(phone, host):
    phone.open(f"{host.address}?players=Slow,Disk")
    phone.page.evaluate(
        """() => new Promise((done) => {
          indexedDB.open(`titusen ${location.pathname}`).onsuccess = ({ target }) => {
            const files = target.result.transaction("files", "readwrite").objectStore("files");
            const hold = () => (window.letGo ? target.result.close() : (files.get("stamp").onsuccess = hold));
            done(void hold());
          };
        })"""
    )
    phone.tap("#bust")
    wait_for(lambda: phone.python(LINES_PLAYED) == 1)
    phone.page.wait_for_timeout(300)
    assert phone.page.inner_text("#title") == "Slow to throw"
    phone.page.evaluate("window.letGo = true")
    phone("#title").to_have_text("Disk to throw")


@pytest.mark.parametrize("told", [True, False])
def test_the_last_tab_to_open_has_the_game_and_the_other_cannot_write_over_it(phone, host, told):
    """A tab that sleeps is not told."""
    first, address = phone.page, f"{host.address}?players=One,{told}"
    phone.open(address)
    phone.move("turn 1000")
    phone.page = phone.context.new_page()
    if not told:
        phone.page.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    phone.open(address)
    phone.move("turn 2000")
    with pytest.raises(Error, match="open in another tab"):
        first.evaluate("titusen.move('turn 3000')")
    phone.page, second = first, phone.page
    phone.shoot("site-other-tab")
    second.close()
    phone.press("Play here instead")
    phone("#curtain").to_have_count(0)
    phone.ready()
    assert phone.game()["turns"] == [[1000], [2000]]


def test_a_store_that_is_full_or_refused_says_so_and_loses_nothing(phone, host):
    phone.open(f"{host.address}?players=Full,Store")
    phone.move("turn 1000")
    refuse = "name => { IDBObjectStore.prototype.put = () => { throw new DOMException('', name); }; }"
    phone.worker.evaluate("self.realPut = IDBObjectStore.prototype.put, 0")
    phone.worker.evaluate(refuse, "QuotaExceededError")
    with pytest.raises(Error, match="storage is full"):
        phone.move("turn 2000")
    phone("#unstored").to_contain_text("A copy of this game is kept")
    phone.shoot("site-full")
    phone.worker.evaluate("IDBObjectStore.prototype.put = realPut, 0")
    phone("#unstored").to_be_empty()
    phone.worker.evaluate(refuse, "UnknownError")
    with pytest.raises(Error, match=r"will not save games \(UnknownError\)"):
        phone.move("turn 300")
    phone.open(host.address)
    assert phone.game()["turns"] == [[1000, 300], [2000]]
    assert phone.move("undo")["turns"] == [[1000], [2000]]
    phone("#unstored").to_be_empty()


def test_a_start_that_crashes_from_the_copy_of_memory_is_made_again_without_it(phone, host):
    page = phone.context.new_page()
    page.add_init_script(
        """const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (...message) {
          if (message[0].start?.version) this.onmessage({ data: { stopped: "out of bounds" } });
          else post.apply(this, message);
        };"""
    )
    page.goto(f"{host.address}?players=Started,Twice")
    page.wait_for_function("window.titusen", polling=50)
    assert page.evaluate("titusen.game()")["players"] == ["Started", "Twice"]
    assert "out of bounds" in page.evaluate("localStorage.getItem('titusen failures')")
    page.evaluate("localStorage.clear()")
    page.close()


def test_an_update_waits_until_it_is_whole_and_the_game_is_over(phone, host, site):
    def visit():
        host.asked.clear()
        phone.open(host.address)
        return phone.page.title()

    def changed(name, data):
        newer["files"][name] |= {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
        return {name: data}

    newer = json.loads((site / "version.json").read_bytes()) | {"version": "newer"}
    files = changed("index.html", (site / "index.html").read_bytes().replace(b"<title>Titusen", b"<title>Newer"))
    files |= changed("licences.html", b"newer")
    files["version.json"] = json.dumps(newer).encode()
    ready = "import('./standalone/page/offline.js').then((offline) => offline.readyUpdate())"
    host.replaced = files | {"licences.html": b"cut"}
    phone.open(f"{host.address}?players=Old,New")
    phone.until("localStorage.getItem('titusen failures').includes('licences.html is not the file')")
    assert (visit(), phone.page.evaluate(ready)) == ("Titusen", None)

    phone.move("turn 1000")
    host.replaced = files
    visit()
    phone.until(ready)
    assert set(host.asked) <= {"version.json", "licences.html", "service-worker.js"}
    assert (visit(), phone.move("end")["winners"]) == ("Titusen", [1])
    assert (visit(), phone.game()["turns"]) == ("Newer", [[1000], []])
    host.replaced = {"version.json": None}


def test_house_rules_are_advised_by_points_until_another_worker_has_made_their_table(phone, host):
    phone.open(f"{host.address}?players=House,Rules")
    advice = phone.move("target 1500", "throw 1 1 2 3 4 5")["view"]["game"]["advice"]
    assert advice["note"].startswith("Played for points")
    phone.until("titusen.game().then((game) => game.view.game.advice.note.startsWith('Chance of winning'))")


def test_every_module_loads_and_backups_go_both_ways(phone, host, tmp_path):
    phone.open(f"{host.address}?players=Hand,Held")
    modules = [
        name[:-3].replace("/", ".") for name in titusen_files() if name.endswith(".py") and "__init__" not in name
    ]
    phone.python(f"for name in {modules}: __import__(name)")
    (tmp_path / "game.txt").write_text("players Lap, Tøp\nturn 1500\n", "utf-16")
    assert titusen("games", "--import", tmp_path / "game.txt", "--backup", tmp_path / "laptop.zip").returncode == 0
    phone.move("turn 1000")
    phone.press("Menu", "Backup")
    for name, words in (("laptop.zip", "1 game was added"), ("game.txt", "1 was already here")):
        phone("dialog >> nth=-1").to_contain_text("Choose a file")  # the one before has closed
        phone.page.set_input_files("#backup", tmp_path / name)
        phone("dialog >> nth=-1").to_contain_text(words)
        phone.press("OK")
    (tmp_path / "phone.zip").write_bytes(phone.download("Make a backup"))
    games = json_lines(titusen("games", "--import", tmp_path / "phone.zip", "--json").stdout)
    sheets = {game["players"][0]: game["turns"] for game in games}
    assert (sheets["Lap"], sheets["Hand"]) == ([[1500], []], [[1000], []])
    phone.press("Back", "Print or share")
    assert phone.download("Picture")[:4] == b"\x89PNG"
    phone.press("Back", "Look back")
    phone("dialog >> nth=-1").to_contain_text("Hand")
    phone.press("Back", "Norsk bokmål", "På denne mobilen")
    phone("dialog >> nth=-1").to_contain_text("virker uten internett")
    phone.press("Tilbake", "English", "Back")


@needs_real_dice
def test_check_photos_read_as_they_do_natively(phone, host, reader):
    assert trials.differing_photos(phone, host, reader, trials.check_photos()[::40]) == []


def test_the_stand_ins_give_what_opencv_and_pillow_give(phone, host):
    phone.page.evaluate(trials.READ_PHOTO, "icon-192.png")  # which loads the camera's parts
    source = Path(opencv_cases.__file__).read_text()
    found, expected = json.loads(phone.python(f"{source}\nimport json; json.dumps(results())")), opencv_cases.results()
    tree = ast.parse(Path(stand_ins).with_name("cv2.py").read_text())
    offered = {node.name for node in tree.body if isinstance(node, ast.FunctionDef) and node.name[0] != "_"}
    assert offered - expected.keys() == {"setNumThreads", "setLogLevel", "imencode"}
    for name, arrays in expected.items():
        slack = 1 if name in ("resize", "transform", "addWeighted", "blur") else 0.01  # processors round their own way
        assert len(found[name]) == len(arrays), name
        for got, wanted in zip(found[name], arrays, strict=True):
            np.testing.assert_allclose(got, wanted, atol=slack, err_msg=name, strict=True)

    large = cv2.imencode(".jpg", picture := dice_picture())[1].tobytes()
    small = bytes.fromhex(phone.python(f"from app.storage import pictures; pictures._small({large!r}).hex()"))
    shown = np.asarray(Image.open(io.BytesIO(small)))[..., ::-1]
    assert (len(small) <= LARGEST_PICTURE, max(shown.shape)) == (True, LONGEST_SIDE)
    assert cv2.absdiff(shown, cv2.resize(picture, shown.shape[1::-1], interpolation=cv2.INTER_AREA)).mean() < 4
    assert bytes.fromhex(phone.python(f"pictures._small({small!r}).hex()")) == small
    assert phone.python("import pathlib; pictures.Pictures(pathlib.Path('/tmp/p')).add('a', b'no picture')") is None


def begin_a_game_of_one_throw(phone, host, player):
    """The demo's first throw wins it."""
    phone.open(f"{host.address}?players={player}")
    phone.move("new rules opening = 0", "target 500")


def end_the_game_of_one_throw(phone, player):
    phone("#questions").to_contain_text(f"Does {player} stop at 500?")
    phone.press("Yes")
    phone("#title").to_have_text(f"{player} wins!")
    assert phone.game()["turns"] == [[500]]


def test_frames_give_the_right_sheet_and_a_picture_of_the_throw(phone, host):
    begin_a_game_of_one_throw(phone, host, "Framed")
    frames = film_frames(count=50)
    times = [place / 20 for place in range(len(frames))]
    trials.show_frames(phone, host, frames, times)
    resting = [cv2.add(frames[-1], (place % 2 * 2,) * 3) for place in range(2)]
    trials.show_frames(phone, host, resting, [times[-1] + place / 10 for place in range(1, 80)])
    end_the_game_of_one_throw(phone, "Framed")
    phone.tap("[data-turn='0-1']")
    phone.until("document.querySelector('dialog img')?.naturalWidth > 50")


def test_a_film_as_the_camera_gives_the_right_sheet_in_real_time(phone, host):
    begin_a_game_of_one_throw(phone, host, "Filmed")
    phone.page.evaluate(trials.TIME_FRAMES)
    phone.press("Use this phone as the camera")
    phone.until(f"sent.at(-1) - sent[0] > {THROWN_S}")
    if (gap := np.diff(phone.page.evaluate("sent"))[2:].max()) > LONGEST_GAP_S:
        pytest.skip(f"this machine is too busy to follow a film: {gap:.1f} s went by between two frames")
    end_the_game_of_one_throw(phone, "Filmed")


def test_the_camera_is_aimed_leaves_room_for_the_totals_and_comes_back(phone, host):
    def comes_back(interruption):
        old = phone.page.evaluate(f"{stream}.id")
        phone.page.evaluate(interruption)
        phone.until(f"{stream}.active && {stream}.id !== '{old}'")

    stream = "document.getElementById('video').srcObject"
    phone.open(f"{host.address}?players=Put,Aside")
    phone.move("turn 1000")
    phone.open(f"{host.address}?players=Aimed,Well")
    phone.page.evaluate(
        """() => {
          const lenses = ["Back", "Wide", "Front"].map((label) => ({ kind: "videoinput", label, deviceId: label }));
          const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
          navigator.mediaDevices.enumerateDevices = async () => lenses;
          navigator.mediaDevices.getUserMedia = ({ video }) => ((window.asked = video), open({ video: true }));
          window.lines = new Set();
          const line = document.getElementById("line");
          new MutationObserver(() => lines.add(line.textContent)).observe(line, { childList: true });
        }"""
    )
    phone.page.evaluate(trials.TIME_FRAMES)
    phone.press("Use this phone as the camera")
    phone.until("[...lines].some((line) => /^I see|^Good: I read/.test(line))")
    phone.shoot("site-filming")
    for lens, asked in (("Front camera", "facingMode?.ideal === 'user'"), ("Wide", "deviceId?.exact === 'Wide'")):
        phone.page.select_option("#lens-choice", label=lens)
        phone.until(f"asked.{asked} && {stream}.active")
    comes_back(f"{stream}.getTracks()[0].stop()")  # as another app does when it takes the camera
    comes_back(
        """for (const value of [true, false]) {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    phone.page.evaluate("window.heldUpMs = 200")
    phone("#line").to_contain_text("ake a photo of each throw")
    phone("#lens-buttons #button").to_be_in_viewport()
    phone("#messages").to_contain_text("Add light")
    phone("#messages .too_slow").to_be_hidden()
    phone.shoot("site-slow")
    sizes = ({"width": 844, "height": 390}, {"width": 390, "height": 664})
    for size in ({"width": 360, "height": 560}, *sizes):
        phone.page.set_viewport_size(size)
        expect(phone.page.locator("#messages .row", has_text="Put")).to_be_in_viewport(ratio=0.99)
    phone.press("OK")
    phone("#messages button").to_have_count(0)
    for size in sizes:
        phone.page.set_viewport_size(size)
        assert phone.page.locator("#preview").bounding_box()["height"] < 100
        assert phone.page.locator("#totals b").first.bounding_box()["height"] > 50
    phone.press("Stop being the camera")


def test_the_demo_is_read_and_leaves_the_saved_games_alone(phone, host):
    before = phone.game()["players"]
    phone.open(host.address)
    phone.press("Menu", "Show me a demo")
    phone("#stake b").to_have_text("500")
    phone.shoot("site-demo")
    phone.press("Menu", "End the demo")
    phone.until(f"titusen.game().then((game) => game.players[0] === '{before[0]}')")


def test_the_self_check_fits_one_screen_and_names_what_failed(phone, host):
    page = phone.context.new_page()
    page.add_init_script(
        "navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('no', 'NotAllowedError'))"
    )
    page.goto(f"{host.address}check.html")
    page.locator("#verdict.failed").wait_for()
    found = dict(line.split("\t", 1) for line in page.inner_text("#report").splitlines() if "\t" in line)
    assert re.search(r"right, at [\d.]+ frames a second", found["Reading"])
    assert re.match(r"\d+ MB", found["Memory"])
    assert (found["Camera"], "✗" in found["Saving"] + found["Offline"]) == ("✗ NotAllowedError: no", False)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.close()


def test_a_browser_that_lacks_something_is_told_what_in_its_own_language(phone, host):
    phone.page.evaluate("import('./page/dom.js').then((dom) => dom.remembered('language', ''))")  # a chosen one wins
    page = phone.context.new_page()
    page.add_init_script(
        "delete window.DecompressionStream; Object.defineProperty(navigator, 'languages', { value: ['no'] })"
    )
    page.goto(host.address)
    assert "mangler DecompressionStream" in page.locator("#curtain:has(button)").inner_text()
    page.close()


def test_a_phone_that_is_slow_from_the_start_or_slows_down_is_told_so(phone):
    said = """([quick, slow]) => import("./standalone/page/pace.js").then(({ Pace }) => {
      const pace = new Pace();
      let now = 0;
      return [...Array(quick).fill(66), ...Array(slow).fill(200)].map((ms) => pace.note(ms, now += ms)).at(-1);
    })"""
    assert [phone.page.evaluate(said, frames) for frames in ([3000, 7], [0, 20])] == ["", ""]
    assert "too slow" in phone.page.evaluate(said, [30, 8])
    assert "may be hot" in phone.page.evaluate(said, [3000, 8])
