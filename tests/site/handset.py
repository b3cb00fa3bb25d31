"""Chromium as a phone: it keeps its storage between starts, and can be killed. Its costs are read from /proc."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.support import wait_for
from tests.web.browser import CHROMIUM, FIND, LIGHT, QUIET, UNHURRIED

PATIENCE_MS = 120_000  # only keeps a broken test from hanging


class Handset:
    def __init__(self, playwright, profile, *flags, size=(390, 664), locale="en-GB"):
        self.errors, self.fetched = [], []
        self._flags = [
            *QUIET,
            *LIGHT,
            *flags,
            f"--user-data-dir={profile}",
            "--no-first-run",
            "--window-size={},{}".format(*size),
        ]
        self._launch = lambda: playwright.chromium.launch_persistent_context(
            profile,
            executable_path=CHROMIUM,
            args=[*QUIET, *LIGHT, *flags],
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            is_mobile=True,
            locale=locale,
        )
        self.start()

    def start(self):
        self.context = self._launch()
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.context.on("request", lambda request: self.fetched.append(request.url))
        self.context.add_init_script(f"{{ {UNHURRIED} }}")
        self.page = self.context.pages[0]
        self._browser = self.context.browser.new_browser_cdp_session()

    def close(self):
        with suppress(Error):
            self.context.close()

    def kill(self):
        """Every process at once, with no chance to write anything."""
        ids = [process["id"] for process in self.processes()]
        for each in ids:
            with suppress(ProcessLookupError):
                os.kill(each, signal.SIGKILL)
        self.close()
        wait_for(lambda: not any(_is_running(each) for each in ids))

    def open(self, address):
        self.page.goto(address)
        self.ready()

    def ready(self):
        self.page.wait_for_function("window.titusen", polling=50)

    def until(self, expression):
        """Unlike Playwright's own waiting, it awaits a promise each time."""
        wait_for(lambda: self._holds(expression), PATIENCE_MS / 1000, lambda: self.page.wait_for_timeout(100))

    def _holds(self, expression):
        with suppress(Error):  # it may be reloading
            return self.page.evaluate(f"async () => Boolean(await ({expression}))")

    def __call__(self, selector):
        return _Patient(expect(self.page.locator(selector)))

    def game(self):
        return self.page.evaluate("titusen.game()")

    def move(self, *moves):
        return [self.page.evaluate("move => titusen.move(move)", move) for move in moves][-1]

    def press(self, *labels):
        """Buttons of the dialog on top, or of the page where there is none."""
        for label in labels:
            self.until(f"({FIND})({json.dumps(label)})")
            self.tap("[data-found]")

    def download(self, *labels):
        with self.page.expect_download() as saved:
            self.press(*labels)
        return saved.value.path().read_bytes()

    def tap(self, selector):
        self.page.locator(selector).tap()

    @property
    def worker(self):
        [worker] = [each for each in self.page.workers if each.url.endswith("game.js")]
        return worker

    def python(self, code):
        """Runs in the game's worker, and gives the last expression."""
        return self.worker.evaluate("code => python.runPython(code)", code)

    def shoot(self, name):
        if folder := os.environ.get("TITUSEN_SHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png")

    def processes(self):
        return self._browser.send("SystemInfo.getProcessInfo")["processInfo"]

    def processor_seconds(self):
        return sum(process["cpuTime"] for process in self.processes())

    def worker_seconds(self):
        threads = (task for each in self.processes() for task in Path(f"/proc/{each['id']}/task").glob("*"))
        workers = [task for task in threads if _read(task / "comm").startswith("DedicatedWorker")]
        return sum(int(_read(task / "schedstat").split()[0]) for task in workers) / 1e9

    def megabytes(self):
        return megabytes([each["id"] for each in self.processes()])

    @contextmanager
    def undriven(self, address):
        """Restarts it with no driver, since one keeps a copy of all that is fetched. Gives what lists its processes."""
        self.close()
        root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [CHROMIUM, "--headless", *root, *self._flags, address]
        with subprocess.Popen(command, process_group=0, stderr=subprocess.DEVNULL) as browser:
            try:
                yield lambda: [
                    path.parent.name for path in Path("/proc").glob("*/stat") if _stat(path)[2:3] == [str(browser.pid)]
                ]
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
        self.start()


def megabytes(processes):
    """All that is resident in the largest process, which is the page's, and the sum with shared pages counted once."""
    sizes = [_read(Path(f"/proc/{each}/smaps_rollup")) for each in processes]
    return max(_field(text, "Rss") for text in sizes), sum(_field(text, "Pss") for text in sizes)


class _Patient:
    def __init__(self, assertions):
        self._assertions = assertions

    def __getattr__(self, name):
        return lambda *expected: getattr(self._assertions, name)(*expected, timeout=PATIENCE_MS)


def _read(path):
    with suppress(OSError):
        return path.read_text()
    return ""


def _field(text, name):
    return int(text.split(f"\n{name}:")[1].split()[0]) * 1024 / 1e6 if text else 0


def _stat(path):
    return _read(path).rpartition(")")[2].split()


def _is_running(process):
    return _stat(Path(f"/proc/{process}/stat"))[:1] not in ([], ["Z"])
