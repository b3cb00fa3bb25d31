"""How soon a move reaches eight pages in Chromium, on loopback: `python -m tests.benchmarks.phones`."""

import os
import statistics
import tempfile
import time

from tests.web.browser import Phone, chromium
from tests.web.client import Client, running

PHONES, MOVES = 8, 30
NOTE_CHANGES = """() => {
  window.changed = [];
  new MutationObserver(() => changed.push(Date.now())).observe(document.getElementById("totals"), { childList: true });
}"""


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TITUSEN_HOME"] = home
        with running("serve", "--players", "A,B,C,D", "--camera", "") as process, chromium() as browser:
            phones, sender, sent = [Phone(browser, process.address) for _ in range(PHONES)], Client(process.address), []
            for phone in phones:
                phone("#bank").to_be_visible()
                phone.page.evaluate(NOTE_CHANGES)
            for _ in range(MOVES):
                time.sleep(1)
                sent.append(1000 * time.time())
                sender.move("turn 1000")
            time.sleep(1)
            drawn = zip(*(phone.page.evaluate("changed") for phone in phones), strict=True)
            waits = [max(times) - began for began, times in zip(sent, drawn, strict=True)]
    print(
        f"until the last of {PHONES} pages has it: median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms"
    )


if __name__ == "__main__":
    main()
