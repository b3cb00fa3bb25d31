"""How soon a move reaches eight phones, on loopback: `python -m tests.benchmarks.phones`."""

import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.web.browser import Phone, chromium
from tests.web.client import Client, running

PHONES, MOVES = 8, 30
NOTE_CHANGES = """() => {
  window.changed = [];
  new MutationObserver(() => changed.push(Date.now())).observe(document.getElementById("totals"), { childList: true });
}"""


def play(address):
    """When each move was sent, in ms."""
    sender, sent = Client(address), []
    sender.command("NewGame", players=list("ABCD"))
    for _ in range(MOVES):
        time.sleep(0.7)
        sent.append(1000 * time.time())
        sender.move("turn 1000")
    time.sleep(2)
    return sent


def listen(address, name):
    client, heard = Client(address, name), []
    game = client.game
    while sum(map(len, game["turns"])) < MOVES:
        game = client.get("/game", f"&after={game['stamp']}")[1]
        heard += [1000 * time.time()] * (sum(map(len, game["turns"])) - len(heard))
    return heard


def report(what, sent, heard):
    waits = [max(times) - began for began, *times in zip(sent, *heard, strict=True)]
    print(f"the last of {PHONES} {what}: median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TITUSEN_HOME"] = home
        with running("serve", "--camera", "") as process, ThreadPoolExecutor(PHONES) as pool:
            listening = [pool.submit(listen, process.address, name) for name in range(PHONES)]
            report("connections has it", play(process.address), [each.result() for each in listening])
        with running("serve", "--camera", "") as process, chromium() as browser:
            phones = [Phone(browser, process.address) for _ in range(PHONES)]
            for phone in phones:
                phone("#bank").to_be_visible()
                phone.page.evaluate(NOTE_CHANGES)
            sent = play(process.address)
            report("pages in Chromium has it", sent, [phone.page.evaluate("changed")[-MOVES:] for phone in phones])


if __name__ == "__main__":
    main()
