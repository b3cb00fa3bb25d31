"""The examples in the docs run, and their links hold."""

import doctest
import re

from app.storage.files import load_rules
from scorer import read_game
from tests.support import ROOT, titusen


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_python_example():
    result = doctest.testfile(str(ROOT / "docs" / "architecture.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_link_between_pages_leads_somewhere():
    for page in (ROOT / "README.md", ROOT / "models" / "MODEL_CARD.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (page.name, anchor)


def test_the_written_game():
    game = read_game(example("formats.md", "text"))
    assert (game.players, game.totals, game.rules.target) == (["C", "D", "B, the elder"], [0, 1100, 0], 5000)
    assert game.winners == [2]


def test_the_sheet():
    assert read_game(example("formats.md", "csv")).turns == [[500, 350], [0, 1200]]


def test_the_rules_file(tmp_path):
    (tmp_path / "r.toml").write_text(example("rules.md", "toml"))
    assert load_rules(str(tmp_path / "r.toml")).settings() == {"opening": 500, "target": 15_000, "finish": "exact"}


def test_the_advise_example():
    command, output = example("commands.md", "console").split("\n", 1)
    assert titusen(*command.split()[2:]).stdout == output
