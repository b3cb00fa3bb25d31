"""The sheet that is kept."""

import io
import time
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

from bs4 import BeautifulSoup
from PIL import Image, ImageColor

from app.text.language import speaking
from app.views.printout.content import INKS, printout
from app.views.printout.picture import as_png, as_svg
from app.views.printout.web_page import as_html
from scorer import Rules, read_game

EASTER = time.mktime((2026, 4, 5, 21, 0, 0, 0, 0, -1))
GAME = read_game(
    'players "<b>Åse</b>", =Ola\nrules opening = 500, piggyback = true\nhandicap =Ola, 2000\nturn 1500\nturn 600\n'
    "bust\nturn 50\nmend =Ola, 2, 100\nskip\nend"
)
SHEET = printout(GAME, EASTER, "Easter &\n<i>eggs", {})


def test_the_page_has_the_date_the_note_the_rules_and_every_turn_and_keeps_text_as_text():
    page = BeautifulSoup(as_html(SHEET), "html.parser")
    assert [node.text for node in page.find_all(["h1", "p"])] == [
        *("=Ola wins!", "2026-04-05", "Easter & <i>eggs"),
        *(
            "House rules. Target: 10\u00a0000; Opening: 500; Taking over: on.",
            "Ended early",
            "* was changed afterwards.",
        ),
    ]
    assert [[cell.get_text(" ") for cell in row.children] for row in page.find_all("tr")] == [
        ["", "<b>Åse</b>", "=Ola"],
        ["Head start", "", "2000"],
        ["1", "+1500 1500", "+600 2600"],
        ["2", "bust 1500", "+100* 2700"],
        ["3", "skipped 1500", ""],
        ["Total", "1500", "2700"],
    ]
    assert [node.text for node in page.select(".lost")] == ["bust"]


def test_it_is_in_the_language_of_whoever_asks_and_names_the_familys_rules():
    with speaking("nb"):
        above = printout(GAME, EASTER, "", {"Hytta": Rules(opening=500, piggyback=True)}).above
    assert above == ("05.04.2026", "Hytta. Mål: 10\u00a0000; Åpningskrav: 500; Overta: på.")


def test_the_two_pictures_say_the_same_with_ruled_columns_and_a_red_bust():
    drawing = ElementTree.fromstring(as_svg(SHEET))
    texts = {node.text: node for node in drawing.findall("{*}text")}
    assert ({"<b>Åse</b>", "Easter & <i>eggs", "2700"} <= set(texts), texts["bust"].get("fill")) == (True, INKS["loss"])
    font = str(Path(find_spec("kivy").origin).parent / "data" / "fonts" / "Roboto-Regular.ttf")
    picture = Image.open(io.BytesIO(as_png(SHEET, font)))
    assert picture.size == (int(drawing.get("width")), int(drawing.get("height")))
    across = [picture.getpixel((x, int(texts["bust"].get("y")) + 8)) for x in range(picture.width)]
    assert across.count(ImageColor.getrgb(INKS["muted"])) == 4
    assert ImageColor.getrgb(INKS["loss"]) in {colour for _count, colour in picture.getcolors(10_000)}
