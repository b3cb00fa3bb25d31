from urllib.parse import urlsplit

import pytest

from app.web.server import PhoneServer
from tests.play.conftest import no_win_table_is_built, table  # noqa: F401
from tests.web.browser import Phone, chromium
from tests.web.client import Client


@pytest.fixture
def server(table):  # noqa: F811
    return PhoneServer(table.runtime, ("127.0.0.1", 0))


@pytest.fixture
def phone(server):
    client = Client(server.addresses[0])
    yield client
    client.connection.close()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    phones = []

    def visit(address=None, **options):
        phones.append(Phone(browser, address or server.addresses[0], **options))
        return phones[-1]

    yield visit
    for phone in phones:
        phone.page.context.close()
        assert phone.errors == []
        assert {urlsplit(url).hostname for url in phone.fetched} <= {"127.0.0.1", None}
