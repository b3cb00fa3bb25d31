"""What the tests run briefly, and the benchmark in full."""

import json
import random

import cv2

from app.text.phrases import doubt_text
from tests.support import DICE
from vision import open_photo

# The page's own way from a file to a reading, without its dialog.
READ_PHOTO = """async (address) => {
  const { ask, packPicture } = await import("./page/link.js");
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const body = packPicture(document.createElement("canvas"), image, image.naturalWidth, image.naturalHeight, 2048);
  return ask("/photo", { body }).then((seen) => [seen.dice, seen.warning], (error) => [[], error.message]);
}"""
_SHOW_FRAMES = """async ([width, height, count, times]) => {
  const { ask, state } = await import("./page/link.js");
  if (state.view.camera.source !== "phone") await ask("/camera", { method: "POST" });
  const frames = [];
  for (const [place, time] of times.entries()) {
    frames[place % count] ??= await (await fetch(`frame-${place}?fresh`)).arrayBuffer();
    const rgba = new Uint8Array(frames[place % count].slice());
    await ask("/frame", { body: { width, height, rgba }, query: { time } });
  }
}"""
# Notes in `sent` the second at which each frame goes to the worker, and makes it wait for `heldUpMs`.
TIME_FRAMES = """() => {
  const post = Worker.prototype.postMessage;
  window.sent = [];
  Worker.prototype.postMessage = function (...message) {
    if (message[0].path === "/frame") sent.push(performance.now() / 1000);
    if (message[0].path === "/frame" && window.heldUpMs) setTimeout(() => post.apply(this, message), heldUpMs);
    else post.apply(this, message);
  };
}"""
# Whatever total is drawn has been shown.
_PLAY_ON = """() => {
  const tell = () => console.log(`shown ${document.querySelector("#totals .figure").textContent.replace(/\\D/g, "")}`);
  new MutationObserver(tell).observe(document.getElementById("totals"), { childList: true });
  (async () => { for (;;) { await titusen.move("turn 1000"); await titusen.move("turn 0"); } })();
}"""


def check_photos():
    return [DICE / "check" / photo["file"] for photo in json.loads((DICE / "check" / "photos.json").read_bytes())]


def is_as_native(reader, path, dice, doubt):
    native = reader.read(open_photo(path).image)
    return dice == list(native.values) and (not dice or doubt == doubt_text(native.doubts))


def differing_photos(phone, host, reader, paths):
    differing = []
    for place, path in enumerate(paths):
        host.replaced[name := f"photo-{place}{path.suffix}"] = path.read_bytes()
        if not is_as_native(reader, path, *(read := phone.page.evaluate(READ_PHOTO, name))):
            differing.append((path.name, *read))
    return differing


def show_frames(phone, host, frames, times):
    """As the camera's, but at their own times, so that the result does not depend on the machine's speed.

    With more times than frames, the frames are shown over again.
    """
    for place, frame in enumerate(frames):
        host.replaced[f"frame-{place}"] = cv2.cvtColor(frame, cv2.COLOR_BGR2RGBA).tobytes()
    phone.page.evaluate(_SHOW_FRAMES, [*frames[0].shape[1::-1], len(frames), times])


def play_until_killed(phone, address, seed):
    """Gives how many of the first player's turns were shown before the kill, and how many are there after it."""
    phone.open(f"{address}?players=Killed,{seed}")
    phone.move("target 100000")
    shown = []
    phone.page.on("console", lambda said: said.text.startswith("shown ") and shown.append(int(said.text[6:])))
    phone.page.evaluate(_PLAY_ON)
    while not any(shown):
        phone.page.wait_for_timeout(10)
    phone.page.wait_for_timeout(random.Random(seed).uniform(0, 400))
    phone.kill()
    phone.start()
    phone.open(address)
    return max(shown) // 1000, phone.game()["totals"][0] // 1000
