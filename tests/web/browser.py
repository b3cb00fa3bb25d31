"""The page in Chromium, at a phone's size. TITUSEN_SHOTS names a folder for screenshots."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_SHELL = shutil.which("chromium-headless-shell")  # the same engine with no window round it, at half the cost
needs_chromium = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on the path")
expect.set_options(timeout=30_000)
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
LIGHT = ["--disable-gpu", "--disable-software-rasterizer"]  # a graphics card in software is slower than none
# A test taps faster than any double tap, so a second is made to pass before each touch and key. It also notes which
# requests are on their way, and the stamp of the game that the page is waiting to get past.
UNHURRIED = """
const [real, times] = [Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get, new WeakMap()];
let passed = 0;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return times.get(this) ?? real.call(this); } });
for (const type of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(type, (event) => {
    if (type !== "pointerup" && !window.hurried) passed += 1000;
    times.set(event, real.call(event) + passed);
  }, true);
}
const fetchAsIs = fetch;
Object.assign(window, { onTheirWay: 0, drawn: "" });
window.fetch = async (address, options) => {
  const after = new URL(address, location).searchParams.get("after");
  if (after) window.drawn = after;
  if (after !== null || String(address).includes("/aim")) return fetchAsIs(address, options);
  onTheirWay++;
  return fetchAsIs(address, options).finally(() => setTimeout(() => onTheirWay--, 10));
};
"""
_AWAKE = "if (navigator.wakeLock) navigator.wakeLock.request = async () => ({ released: false });"  # it has no screen
# What a node says, with drawn dice spelt out as they are in the window.
WORDS = """(node) => {
  const words = (each) => {
    if (each.nodeType === Node.TEXT_NODE) return each.data;
    if (!each.checkVisibility()) return "";
    if (each.matches(".small-dice")) return [...each.children].map((die) => die.ariaLabel).join("-");
    const inside = [...each.childNodes].map(words).join("");
    return getComputedStyle(each).display === "inline" ? inside : ` ${inside} `;
  };
  return words(node).replace(/\\s+/g, " ").trim();
}"""
IN_FRONT = "([...document.querySelectorAll('dialog')].at(-1) ?? document.body)"
# Marks the button with a label, and marks it anew if it is redrawn.
FIND = f"""(label) => {{
  const nameOf = (button) => button.ariaLabel ?? ({WORDS})(button.querySelector(".label") ?? button);
  const mark = () => {{
    const all = [...{IN_FRONT}.querySelectorAll("button:not(.cell, .totals, :has(> .die))")];
    const shown = all.filter((each) => each.checkVisibility());
    const found = shown.find((each) => nameOf(each) === label) ?? shown.find((each) => nameOf(each).startsWith(label));
    document.querySelector("[data-found]")?.removeAttribute("data-found");
    return found?.toggleAttribute("data-found", true);
  }};
  window.marking?.disconnect();
  window.marking = new MutationObserver(mark);
  marking.observe(document.body, {{ childList: true, subtree: true }});
  return mark();
}}"""


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_SHELL or CHROMIUM, args=[*QUIET, *LIGHT, *flags])
        yield browser
        browser.close()


class Phone:
    def __init__(self, browser, address, size=(360, 640), script=None, locale="en-GB"):
        viewport = {"width": size[0], "height": size[1]}
        self.page = browser.new_page(
            ignore_https_errors=True, viewport=viewport, has_touch=True, is_mobile=True, locale=locale
        )
        self.page.set_default_timeout(30_000)
        self.errors, self.fetched = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.add_init_script(f"{{ {UNHURRIED} }} {_AWAKE} {script or ''}")
        self.page.goto(address)

    def __call__(self, selector):
        return expect(self.page.locator(selector))

    @property
    def dialog(self):
        return self.page.locator("dialog").last

    def rest(self, serial=0):
        """Until every tap is answered, and the view with this serial is drawn."""
        still = "!onTheirWay && document.body.getAttribute('aria-busy') !== 'true'"
        self.page.wait_for_function(f"() => {still} && (drawn.split('.')[1] ?? 0) >= {serial}", polling=10)

    def tap(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).tap()
            self.rest()

    def press(self, *labels):
        """Buttons of the dialog on top, or of the page where there is none."""
        for label in labels:
            self.button(label).tap()
            self.rest()

    def button(self, label):
        """The one with just that label, or else the first that begins with it."""
        self.page.wait_for_function(FIND, arg=label, polling=10)
        return self.page.locator("[data-found]")

    def faces(self, dice):
        for face in dice:
            self.page.locator(f"[data-face='{face}']").last.tap()
        self.rest()

    def settled(self):
        self("dialog").to_have_count(0)

    def throw(self, dice):
        self.tap("#throw-on")
        self.faces(dice)
        self.settled()

    def total(self, points):
        self("#bank").to_be_visible()
        if self.page.locator("#total").count():
            self.tap("#total")
            self.press(*str(points), "OK")
        else:
            self.press(*str(points), "Write")
        self.settled()

    def shoot(self, name):
        if folder := os.environ.get("TITUSEN_SHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png")
