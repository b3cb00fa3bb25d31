import errno
import socket

import pytest

from app.web.joining import bind
from vision import BadSource


def test_ports_that_windows_has_reserved_are_passed_over(monkeypatch):
    def create_server(address, family):
        if 8400 <= address[1] < 8500:
            raise PermissionError(errno.EACCES, "An attempt was made to access a socket in a way forbidden")
        return address

    monkeypatch.setattr(socket, "create_server", create_server)
    assert bind(None) == ("0.0.0.0", 18443)
    with pytest.raises(BadSource, match=r"127\.0\.0\.1:8443: An attempt was made"):
        bind(("127.0.0.1", 8443))
