import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in voice is eSpeak's")


@pytest.fixture
def voice(tmp_path, monkeypatch):
    """An eSpeak that knows only English, writes down what it is given, and does not finish until it is let go."""
    program = tmp_path / "espeak-ng"
    program.write_text(
        f'#!/bin/sh\nPATH=/usr/bin:/bin\n[ "$2" = en ] || exit 1\ntext=$(cat)\n[ -z "$text" ] && exit 0\n'
        f'echo "$text" >> {tmp_path}/said\nuntil [ -e {tmp_path}/go ]; do sleep 0.05; done\n'
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "said").touch()
    return tmp_path


def test_the_game_is_called_and_never_waits_for_the_voice(start, voice):
    app = start(players=("[[A]]", "B"))
    app.taps_on("Menu", "Call the game aloud", "Back")
    app.type_dice(1, 1, 1, 2, 3, 4)
    app.until(lambda: (voice / "said").read_text())
    app.tap("Bank")
    app.type_dice(2, 2, 3, 3, 4, 6)
    assert app.game.turns == [[1000], [0]]
    (voice / "go").touch()
    app.until(lambda: "Bust" in (voice / "said").read_text())
    # The bank's call was out of date before the voice was free.
    assert [" ".join(line.split()) for line in (voice / "said").read_text().splitlines()] == [
        "1000.",
        "Bust for B. A to throw.",
    ]


def test_nothing_is_said_until_it_is_switched_on(start, voice):
    app = start(players=("A", "B"))
    (voice / "go").touch()
    app.type_total(1000)
    app.taps_on("Menu", "Call the game aloud", "Back")
    app.type_total(1500)
    app.until(lambda: (voice / "said").read_text())
    assert (voice / "said").read_text().startswith("B banks 1500, and has 1500.")


def test_a_missing_voice_is_said(start, voice):
    app = start(players=("A",))
    app.taps_on("Menu", "Call the game aloud")
    app.until(lambda: app.screen.link.has_voice("en"))
    assert "no English voice" not in app.text
    app.tap("Norsk bokmål")
    app.until(lambda: "ingen norsk stemme" in app.text)
