import pytest

from tests.screens.hands import OnThePage, OnTheWindow
from tests.web.browser import needs_chromium
from tests.web.conftest import browser, no_win_table_is_built, server, table, visit  # noqa: F401
from tests.window.conftest import start  # noqa: F401


@pytest.fixture(params=["window", pytest.param("page", marks=needs_chromium)])
def screen(request, home, tmp_path, monkeypatch):
    """The runtime's own guard against a second tap is off, so that it is the screens' that is tested."""
    for name in ("DOUBLE_TAP_S", "SAME_BUST_S", "SEEN_BUST_S"):
        monkeypatch.setattr(f"app.play.second_taps.{name}", 0)
    if request.param == "window":
        return OnTheWindow(request.getfixturevalue("start")(players=("A",)), home)
    table, phone = request.getfixturevalue("table"), request.getfixturevalue("visit")  # noqa: F811
    table.open("players A")
    return OnThePage(phone(size=(390, 664)), table.runtime, tmp_path)
