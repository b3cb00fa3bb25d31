"""Whether a stream is behind a password. OpenCV says only that it could not be opened."""

from __future__ import annotations

import socket
import ssl
from contextlib import suppress
from urllib.parse import quote, urlsplit

_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}


def asks_for_password(address: str, timeout: float) -> bool:
    """It asks once, without the name and password before the host, so that no camera locks the user out."""
    with suppress(OSError, ValueError):
        parts = urlsplit(address)
        if not parts.hostname or address.count("@") != parts.netloc.count("@"):  # no telling which part is the host
            return False
        host = parts.netloc.rpartition("@")[2]
        path = quote((parts.path or "/") + (parts.query and f"?{parts.query}"), safe="/?&=%:;,+")
        request = (
            f"GET {path} HTTP/1.0\r\nHost: {host}"
            if parts.scheme.startswith("http")
            else f"DESCRIBE {parts.scheme}://{host}{path} RTSP/1.0\r\nCSeq: 1"
        )
        with _connect(parts.hostname, parts.port or _PORTS[parts.scheme], parts.scheme.endswith("s"), timeout) as link:
            link.sendall(f"{request}\r\n\r\n".encode())
            return link.recv(64).split()[1:2] in ([b"401"], [b"403"])
    return False


def _connect(host: str, port: int, secure: bool, timeout: float) -> socket.socket:
    link = socket.create_connection((host, port), timeout)
    if not secure:
        return link
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # cameras sign their own, and FFmpeg takes any
    return context.wrap_socket(link, server_hostname=host)
