"""The page in Chromium, at a phone's size. TITUSEN_SHOTS names a folder for screenshots."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on the path")
expect.set_options(timeout=30_000)
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*_QUIET, *flags])
        yield browser
        browser.close()


class Phone:
    def __init__(self, browser, address, size=(360, 640), script=None):
        viewport = {"width": size[0], "height": size[1]}
        self.page = browser.new_page(ignore_https_errors=True, viewport=viewport, has_touch=True, is_mobile=True)
        self.page.set_default_timeout(30_000)
        self.errors, self.fetched = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        if script:
            self.page.add_init_script(script)
        self.page.goto(address)

    def __call__(self, selector):
        return expect(self.page.locator(selector))

    @property
    def dialog(self):
        return self.page.locator("dialog").last

    def tap(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).tap()

    def press(self, *labels):
        """Buttons of the dialog on top, or of the page where there is none."""
        for label in labels:
            self.page.get_by_role("button", name=label, exact=True).last.tap()

    def faces(self, dice):
        for face in dice:
            self.page.locator(f"[data-face='{face}']").last.tap()

    def settled(self):
        self("dialog").to_have_count(0)

    def throw(self, dice):
        self.tap("#throw-on")
        self.faces(dice)
        self.settled()

    def total(self, points):
        self.tap("#total")
        self.press(*str(points), "OK")
        self.settled()

    def shoot(self, name):
        if folder := os.environ.get("TITUSEN_SHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png")
