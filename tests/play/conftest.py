import pytest

from tests.play.table import Table


@pytest.fixture(autouse=True)
def no_win_table_is_built(monkeypatch):
    """Each would take a core for a minute. The presets' are bundled, and are still used."""
    monkeypatch.setattr("app.storage.win_tables.Tables._build", lambda tables, rules: None)


@pytest.fixture
def table(home):
    table = Table(home)
    yield table
    table.runtime.close()
