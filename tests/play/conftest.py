import pytest

from tests.play.table import Table


@pytest.fixture
def table(home):
    table = Table(home)
    yield table
    table.runtime.close()
