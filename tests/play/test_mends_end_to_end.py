"""A mend from a phone, through a restart, an export and another machine."""

from app import main
from tests.support import json_lines
from tests.web.client import Client, running


def test_turns_that_a_mend_strikes_out_survive_a_restart_and_an_export(tmp_path, monkeypatch, capsys):
    with running("serve", "--players", "A,B") as process:
        phone = Client(process.address)
        for move in ("turn 1000", "turn 1000", "turn 250", "turn 300", "turn 400", "mend A, 2, 25000"):
            assert phone.move(move)[0] == 200
        assert (phone.game["turns"], phone.game["winners"]) == ([[1000, 25_000], [1000, 300]], [1])
    assert main(["games", "--export", str(tmp_path / "out")]) == 0
    monkeypatch.setenv("TITUSEN_HOME", str(tmp_path / "another machine"))
    capsys.readouterr()
    assert main(["games", "--import", str(tmp_path / "out"), "--json"]) == 0
    [game] = json_lines(capsys.readouterr().out)
    assert game["struck_out"] == ["A, round 3: 400 is struck out. It came after the end of the game."]
    with running("serve") as process:
        phone = Client(process.address)
        assert phone.move("mend A, 2, 250")[1]["turns"] == [[1000, 250, 400], [1000, 300]]
        assert phone.move("undo")[1]["winners"] == [1]
