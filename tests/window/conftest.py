import pytest


@pytest.fixture
def start():
    """Opens the app. Opening it again closes the one before, as a restart does."""
    from tests.window.driver import Driver

    drivers = []

    def start(**launch):
        while drivers:
            drivers.pop().close()
        drivers.append(Driver(**launch))
        return drivers[0]

    yield start
    while drivers:
        drivers.pop().close()
