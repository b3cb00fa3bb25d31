"""The examples in the docs run, their links hold, and they call things what the screens call them."""

import doctest
import re

import polib
import pytest

from app.forms.context import Device
from app.forms.menu import menu
from app.forms.trail import Forms, Trail
from app.storage.files import load_rules
from app.text import language
from scorer import read_game
from tests.play.conftest import table  # noqa: F401
from tests.support import ROOT, titusen

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "models" / "MODEL_CARD.md", *DOCS.rglob("*.md")]
ABOUT_SCREENS = ["guide", "veiledning", "advice", "camera", "games", "install", "phone", "rules", "window"]


def example(page, kind):
    return re.search(rf"```{kind}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_python_example():
    result = doctest.testfile(str(DOCS / "contributing" / "architecture.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (page.name, anchor)


def test_every_page_and_picture_is_linked_to():
    linked = {
        (page.parent / path).resolve()
        for page in PAGES
        for path in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    }
    assert {path.resolve() for path in DOCS.rglob("*.*")} - linked == set()


def in_bold(page):
    return re.findall(r"\*\*(.+?)\*\*", " ".join((DOCS / f"{page}.md").read_text("utf-8").split()))


def buttons_of(holder):
    for part in (*getattr(holder, "parts", ()), *getattr(holder, "foot", ())):
        yield from [part] if hasattr(part, "label") else buttons_of(part)


@pytest.mark.parametrize("page", ABOUT_SCREENS)
def test_every_name_in_bold_is_on_a_screen(page):
    """The catalogues hold the screens' texts and no others. A button may go on with a number, as in Write 350."""
    entries = [entry for path in language.CATALOGUES.glob("nb/*.po") for entry in polib.pofile(str(path))]
    texts = {entry.msgstr if page == "veiledning" else entry.msgid for entry in entries}
    names = {name for path in in_bold(page) for name in path.split(" > ")}
    assert {name for name in names if not {name, f"{name} {{points}}"} & texts} == set()


@pytest.mark.parametrize(("code", "pages"), [("en", set(ABOUT_SCREENS) - {"veiledning"}), ("nb", ["veiledning"])])
def test_every_path_through_the_menu_can_be_tapped(table, code, pages):  # noqa: F811
    table.open("players A, B")
    language.use(code)
    forms = Forms(table.runtime, Device(dict.fromkeys(["speech", "filming", "phones"], False)))
    paths = {path for page in pages for path in in_bold(page) if " > " in path}
    assert paths
    for path in paths:
        shown = forms.open(Trail(), menu())
        first, *steps, last = path.split(" > ")
        assert shown.form.title == first, path
        for step in steps:
            taps = {button.label: button.tap for button in buttons_of(shown.form)}
            shown = forms.show(forms.tap(shown.trail, shown.stamp, taps[step]).trail, wait=True)
        assert last in [button.label for button in buttons_of(shown.form)], path


def test_the_norwegian_guide_names_the_same_buttons_as_the_english():
    with language.speaking("nb"):
        translated = {" > ".join(map(language._, path.split(" > "))) for path in in_bold("guide")}
    assert translated - {"Write"} == set(in_bold("veiledning"))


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
