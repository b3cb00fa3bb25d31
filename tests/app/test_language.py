import ast
import re
import string
from pathlib import Path

import polib
import pytest

from app.text import language
from app.text.language import _, explain, number
from app.text.phrases import dice_text
from scorer import BadWrittenGame, Bank, Game, Keep, Throw, read_game

ROOT = Path(__file__).parents[2]
COMMAND_LINE_ONLY = "scorer/advice/position.py"


PACKAGES = [
    "scorer",
    "vision",
    *(f"app/{name}" for name in ["capture", "following", "forms", "play", "storage", "text", "views", "window", "web"]),
]


def calls_in(path):
    """In a kv file, each line's `_(...)` and `ngettext(...)` stand in the expression after its colon."""
    text = path.read_text("utf-8")
    pieces = [text] if path.suffix == ".py" else re.findall(r"^\s+\w+: *(.*\b(?:_|ngettext)\(.*)$", text, re.MULTILINE)
    return [node for piece in pieces for node in ast.walk(ast.parse(piece)) if isinstance(node, ast.Call)]


def texts_in_source(package):
    """What is passed to `_`, `later` or `ngettext`, and the wording of the errors that the window can show.

    Each text comes with its plural, or with an empty one.
    """
    import scorer
    import vision.errors

    errors = {name for module in (scorer.errors, vision.errors) for name in vars(module) if name[0].isupper()}
    found = set()
    for path in [*(ROOT / package).rglob("*.py"), *(ROOT / package).rglob("*.kv")]:
        if path.relative_to(ROOT).as_posix().startswith(COMMAND_LINE_ONLY):
            continue
        for call in calls_in(path):
            name = getattr(call.func, "id", "")
            if name in {"_", "later", "ngettext", *errors} and call.args and isinstance(call.args[0], ast.Constant):
                found.add((call.args[0].value, call.args[1].value if name == "ngettext" else ""))
    return found


def fields(*texts):
    """A count may be written in digits or in words."""
    named = {field for text in texts for _, field, _, _ in string.Formatter().parse(text) if field}
    return {"count" if field == "word" else field for field in named}


def catalogue(package):
    return polib.pofile(str(language.CATALOGUES / "nb" / f"{Path(package).name}.po"))


@pytest.mark.parametrize("package", PACKAGES)
def test_the_catalogue_has_every_text_and_no_others(package):
    entries = catalogue(package)
    assert {(entry.msgid, entry.msgid_plural) for entry in entries} == texts_in_source(package)
    for entry in entries:
        norwegian = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
        assert all(norwegian), entry.msgid
        assert len(norwegian) == (2 if entry.msgid_plural else 1), entry.msgid
        assert fields(entry.msgid, entry.msgid_plural) == fields(*norwegian), entry.msgid


def test_a_text_in_two_catalogues_has_one_translation():
    """Only the first would be shown."""
    translations = {}
    for entry in (entry for path in language.CATALOGUES.glob("nb/*.po") for entry in polib.pofile(str(path))):
        translations.setdefault(entry.msgid, set()).add((entry.msgstr, *entry.msgstr_plural.values()))
    assert {text: found for text, found in translations.items() if len(found) > 1} == {}


@pytest.mark.parametrize(
    ("code", "expected"),
    [("en", ["one die", "five dice", "7 dice"]), ("nb", ["én terning", "fem terninger", "7 terninger"])],
)
def test_a_count_takes_the_form_that_the_language_has_for_it(code, expected):
    language.use(code)
    assert [dice_text(count) for count in (1, 5, 7)] == expected


def test_errors_are_explained_in_the_chosen_language():
    refusal = Game.start(["A"]).refusal(Throw((1, 1, 3, 4, 5, 6)), Keep((1, 1, 5)), Bank())
    language.use("nb")
    assert explain(refusal) == "250 er for lite: du mangler 750 på åpningskravet, som er 1000."
    language.use("en")
    assert explain(refusal) == "250 is 750 short of the opening, 1000."


def test_the_cause_of_an_error_in_a_file_is_translated_too():
    with pytest.raises(BadWrittenGame) as raised:
        read_game("players A\nundo")
    language.use("nb")
    assert explain(raised.value) == "Linje 2: det er ingenting å angre."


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
