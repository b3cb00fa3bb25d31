import pytest

from app.web.server import PhoneServer
from tests.play.conftest import no_win_table_is_built, table  # noqa: F401
from tests.web.client import Client


@pytest.fixture
def server(table):  # noqa: F811
    return PhoneServer(table.runtime, ("127.0.0.1", 0))


@pytest.fixture
def phone(server):
    client = Client(server.addresses[0])
    yield client
    client.connection.close()
