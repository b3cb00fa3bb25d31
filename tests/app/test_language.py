import ast
import string
from pathlib import Path

import polib
import pytest

from app.text import language
from app.text.language import _, explain, number
from scorer import Bank, Game, Keep, Throw

ROOT = Path(__file__).parents[2]
COMMAND_LINE_ONLY = ("app/storage/files.py", "scorer/written.py", "vision/photo.py", "scorer/advice/position.py")


PACKAGES = [
    "scorer",
    "vision",
    *(f"app/{name}" for name in ["capture", "following", "play", "storage", "text", "ui", "web"]),
]


def texts_in_source(package):
    """What is passed to `_` or `later`, and the wording of the errors that the window can show."""
    import scorer
    import vision

    errors = {name for module in (scorer.errors, vision.errors) for name in vars(module) if name[0].isupper()}
    found = set()
    for path in (ROOT / package).rglob("*.py"):
        if path.relative_to(ROOT).as_posix().startswith(COMMAND_LINE_ONLY):
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            called = isinstance(node, ast.Call) and getattr(node.func, "id", "") in {"_", "later", *errors}
            if called and isinstance(node.args[0], ast.Constant):
                found.add(node.args[0].value)
    return found


@pytest.mark.parametrize("package", PACKAGES)
def test_the_catalogue_has_every_text_and_no_others(package):
    path = language.CATALOGUES / "nb" / f"{Path(package).name}.po"
    entries = {entry.msgid: entry.msgstr for entry in polib.pofile(str(path))}
    assert set(entries) == texts_in_source(package)
    for english, norwegian in entries.items():
        fields = [
            {field for _, field, _, _ in string.Formatter().parse(text) if field} for text in (english, norwegian)
        ]
        assert norwegian
        assert fields[0] == fields[1], english


def test_errors_are_explained_in_the_chosen_language():
    refusal = Game.start(["A"]).refusal(Throw((1, 1, 3, 4, 5, 6)), Keep((1, 1, 5)), Bank())
    language.use("nb")
    assert explain(refusal) == "250 er 750 under åpningskravet, 1000."
    language.use("en")
    assert explain(refusal) == "250 is 750 short of the opening, 1000."


def test_a_name_is_never_read_as_a_template():
    assert _("Bust for {name}.", name="{x} %s") == "Bust for {x} %s."


@pytest.mark.parametrize(
    ("variable", "expected"), [("nb_NO.UTF-8", "nb"), ("nn_NO", "nb"), ("nl_NL", "en"), ("C", "en")]
)
def test_the_language_comes_from_the_system(monkeypatch, variable, expected):
    monkeypatch.setenv("LANGUAGE", variable)
    assert language.system_language() == expected


def test_totals_are_written_with_a_space():
    assert [number(n) for n in (950, 2050, 10_000, -500)] == ["950", "2050", "10\u00a0000", "-500"]
