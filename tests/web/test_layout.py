"""The page at four sizes, with 2, 6 and 10 players, in both languages. TITUSEN_SHOTS names a folder for screenshots."""

import pytest

from app.play import commands as do
from app.text.language import _, speaking
from app.views.view import CameraView, ChoiceView, QuestionView
from scorer import Bank, Game, Handicap, Keep, Rules, Throw, Turn
from tests.support import dice_picture
from tests.web.accessibility import serious_faults
from tests.web.browser import IN_FRONT, needs_chromium

pytestmark = needs_chromium
SIZES = [(320, 454), (390, 664), (844, 390), (1920, 1080)]
NAMES = ["Anne-Margrethe Østby", "Bestefar", "Åse", "Wilhelmine", "Tor Håkon", "Per", "Mormor", "Ola", "Kari", "Ida"]
FAULTS = f"""() => {{
  const front = {IN_FRONT};
  const shown = (selector) => [...front.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const name = (node) => `${{node.tagName}} ${{(node.ariaLabel ?? node.textContent).slice(0, 30)}}`;
  const box = (node) => node.getBoundingClientRect();
  const isOnTop = (node, x, y) => node.contains(document.elementFromPoint(x, y));
  const inSight = (node, {{ left, right, top, bottom }} = box(node)) =>
    [top + 2, bottom - 2].every((y) => isOnTop(node, (left + right) / 2, y)) && left >= 0 && right <= innerWidth;
  const overlap = (one, other) => Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1
    && Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1;
  const textOf = (node, range = document.createRange()) => (range.selectNodeContents(node), box(range));
  const sticksOut = (node, place) => textOf(node).left < box(place).left - 1
    || textOf(node).right > box(place).right + 1
    || box(node).top < box(place).top - 1 || box(node).bottom > box(place).bottom + 1;
  const page = document.documentElement;
  return [
    ...(page.scrollWidth > innerWidth || page.scrollHeight > innerHeight + 1 ? ["the page scrolls"] : []),
    ...shown("button, input").filter((node) => Math.min(box(node).width, box(node).height) < 43.9)
      .map((node) => `${{name(node)}} is too small to tap`),
    ...shown("button:not(.totals), h1, h2, h3, p:not(.one-line), td, .body:not(:has(.sheet))")
      .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => `${{name(node)}} is cut`),
    ...shown(".player b, .cell b, .cell .change").filter((node) => sticksOut(node, node.closest(".player, .cell")))
      .map((node) => `${{name(node)}} sticks out`),
    ...shown(".player, :is(footer, #questions) button, #menu, #stake b, .foot button, .pad button")
      .filter((node) => !inSight(node))
      .map((node) => `${{name(node)}} is out of sight`),
    ...shown(".player, .place:first-child, #questions button")
      .filter((node) => overlap(box(node), box(document.getElementById("moment"))))
      .map((node) => `the banner covers ${{name(node)}}`),
  ];
}}"""


def long_game(players):
    """Five-digit totals, a head start, a bust, and a turn in play with dice set aside."""
    game = Game.start(NAMES[:players], Rules(target=50_000, bust_penalty=500)).play(Handicap(NAMES[1], 2000))
    game = game.play(*(Turn(10_550 + 650 * seat) for seat in range(players)), *[Turn(0)] * players)
    thrown = [Throw((1, 1, 3, 4, 5, 6)), Keep((1, 1, 5)), Throw((2, 5, 6)), Keep((5,)), Bank()]
    return game.play(*thrown * players, *[Turn(10_000)] * players, *[Turn(50)] * 4 * players)


class Tour:
    def __init__(self, table, phone, language, players):
        self.table, self.phone, self.name = table, phone, f"{language}-{players}"
        self.faults, self.examined = [], False

    def rest(self):
        self.phone.rest(self.table.runtime.view().serial)

    def look(self, stop, sizes=SIZES):
        for width, height in sizes:
            self.rest()
            self.phone.page.set_viewport_size({"width": width, "height": height})
            self.faults += [f"{stop}, {width}x{height}: {fault}" for fault in self.phone.page.evaluate(FAULTS)]
            self.phone.shoot(f"{width}-{self.name}-{stop.replace(' ', '-')}")
        if self.examined:
            self.faults += [f"{stop}: {fault}" for fault in serious_faults(self.phone.page)]


@pytest.fixture
def tour(table, visit, language, players):
    table.runtime.open_game(long_game(players))
    with speaking(language):
        yield Tour(table, visit(locale={"en": "en-GB", "nb": "nb-NO"}[language]), language, players)


def ask(table, monkeypatch):
    import cv2

    def questions(match):
        labels = _("Not a throw"), _("The next player threw it"), "1-1-5: 350", _("Bust")
        text = _("A die is hard to read.") + " " + _("Bust for {name}.", name=NAMES[0])
        return [QuestionView(1, "unsure", text, tuple(ChoiceView(each, each) for each in labels), (1, 4, 5), (2,), "1")]

    jpeg = cv2.imencode(".jpg", dice_picture()[::3, ::3])[1].tobytes()
    monkeypatch.setattr("app.play.match.Match.questions", questions)
    monkeypatch.setattr("app.play.match.Match.picture", lambda match, name: jpeg)
    table.runtime.refresh()


@pytest.mark.parametrize("players", [2, 6, 10])
@pytest.mark.parametrize("language", ["en", "nb"])
def test_the_board_fits_and_every_total_and_button_is_in_sight(tour, table, monkeypatch, language, players):
    tour.examined = players == 6
    tour.look("keypad")
    table.tap(do.TypeThrow((1, 2, 3, 4, 5, 6)), do.TypeThrow((1, 3, 3, 3, 6, 6)))
    tour.look("throw")
    table.tap(do.ChangeTotal(0, 1, 0), do.PickKeep((1, 3, 3, 3)), do.TypeThrow((2, 3)))
    tour.look("bust")
    with monkeypatch.context() as patch:
        patch.setattr(table.runtime._camera, "view", lambda _, on, __: CameraView("0", "working", scoring=on))
        table.tap(do.Undo(), do.SetScoring(False))
        tour.look("paused")
        table.tap(do.SetScoring(True))
        ask(table, patch)
        tour.phone("#questions img").to_be_visible()
        tour.look("question", [*SIZES, (375, 553)])
    table.tap(do.ChangeTotal(1, 3, 50_000))
    tour.look("podium")
    assert tour.faults == []


@pytest.mark.parametrize("players", [2, 6, 10])
@pytest.mark.parametrize("language", ["en"])
def test_a_television_shows_the_totals_large_and_a_scrolled_sheet_keeps_its_names(tour, players):
    page = tour.phone.page
    tour.look("keypad", SIZES[-1:])
    sizes = page.locator(".player b").evaluate_all(
        "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert (len(sizes), min(sizes) >= 72) == (players, True)
    tour.look("keypad", SIZES[1:2])
    top = page.locator("#sheet").evaluate(
        "sheet => (sheet.scrollTop = 60, sheet.scrollTop && sheet.getBoundingClientRect().top)"
    )
    assert top
    assert page.locator("#sheet thead th").first.bounding_box()["y"] == pytest.approx(top, abs=1)


@pytest.mark.parametrize(("language", "players"), [("en", 2), ("nb", 10)])
def test_every_kind_of_form_fits(tour, table, players):
    phone, tour.examined = tour.phone, players == 2

    def visit(stop, *labels, stay=False):
        tour.rest()
        phone.press(*labels)
        phone("dialog >> nth=-1").not_to_contain_text(_("Working it out…"))
        tour.look(stop)
        if not stay:
            phone.page.keyboard.press("Escape")

    visit("dice pad", _("Type the dice"))
    phone.tap("[data-turn='0-3']")
    visit("turn", stay=True)
    visit("totals", _("Change the total"), stay=True)
    visit("number pad", _("Another number"))
    visit("two effects", _("Remove the turn"))
    phone.press(_("Back"))
    visit("menu", _("Menu"), stay=True)
    for label in ("Rules", "Family records", "Look back", "Backup", "Camera", "Phones"):
        visit(label.lower(), _(label))
    visit("new game", _("New game"), stay=True)
    visit("house rules", _("{name}, with changes", name=_("Standard")))
    phone.press(_("Back"), _("Players and game"))
    visit("join", _("Add a player"))
    visit("player", "2. ")
    phone.press(_("Back"))
    visit("history", _("Past games"), stay=True)
    visit("past game", NAMES[players - 1], stay=True)
    visit("export", _("Print or share"), stay=True)
    phone.press(_("Open"))
    phone("dialog .printout").to_be_visible()
    visit("printout")
    assert tour.faults == []


@pytest.mark.parametrize(("language", "players"), [("en", 2)])
def test_the_look_finds_what_is_cut_small_or_unlabelled(tour):
    tour.rest()
    tour.phone.page.evaluate("""() => {
      document.querySelector(".player b").style.fontSize = "200px";
      Object.assign(document.querySelector("#bust").style, { minHeight: "30px", height: "30px" });
      document.querySelector("#menu").ariaLabel = null;
    }""")
    tour.examined = True
    tour.look("spoilt", SIZES[:1])
    assert all(any(word in fault for fault in tour.faults) for word in ("sticks out", "too small", "button-name"))
