"""How a phone finds the page: the addresses, the key in them, and what to tell the players."""

from __future__ import annotations

import hmac
import ipaddress
import json
import re
import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import ifaddr

from app.storage.files import write_whole
from app.text.language import _
from vision.errors import BadSource

# In turn, so that a second Titusen also gets the same one each time. Windows reserves ports by the hundred.
PORTS = (*range(8443, 8448), 18443, 28443, 0)
FORMAT = 1
# Adapters that lead to containers, virtual machines and VPNs, where no phone is.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vboxnet|tun|tap|utun|wg|zt|ppp)"
    r"|hyper-v|vmware|virtualbox|vpn|wireguard|wintun|tailscale|zerotier",
    re.IGNORECASE,
)


class Key:
    """Kept between starts, so that a phone scans the code once."""

    def __init__(self, folder: Path) -> None:
        self._path, self.text = folder / "phone-key.json", ""
        with suppress(OSError, ValueError, KeyError, TypeError):
            self.text = "".join(re.findall(r"\A[\w-]{22}\Z", json.loads(self._path.read_bytes())["key"], re.ASCII))
        self.kept = bool(self.text)
        if not self.text:
            self.renew()

    def renew(self) -> None:
        self.text, self.kept = secrets.token_urlsafe(16), False
        with suppress(OSError):
            self._path.unlink(missing_ok=True)  # on a full disk too, the old key must not come back
            write_whole(self._path, json.dumps({"format": FORMAT, "key": self.text}).encode())
            self.kept = True

    def opens(self, given: str) -> bool:
        return hmac.compare_digest(ascii(given), ascii(self.text))


def bind(listen: tuple[str, int] | None) -> socket.socket:
    host, ports = (listen[0], listen[1:]) if listen else ("0.0.0.0", PORTS)
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:  # in use, or reserved, which Windows reports as a lack of permission
            failure = error
    raise BadSource(
        "the phone page cannot be served at {host}:{port}: {reason}", host=host, port=port, reason=failure.strerror
    ) from failure


def local_addresses() -> list[str]:
    found = [(adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return likeliest_first((name, ip) for name, ip in found if isinstance(ip, str))


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Of (name, address) pairs, those that a phone may reach: a home network's or hotspot's first."""
    ranked = sorted(
        (bool(_VIRTUAL.search(name)), not ip.startswith(("192.168.", "172.20.10.")), not ip.startswith("10."), ip)
        for name, ip in adapters
        if not ipaddress.ip_address(ip).is_loopback and not ipaddress.ip_address(ip).is_link_local
    )
    return [ip for *_rank, ip in ranked] or ["127.0.0.1"]


def joining_help() -> list[str]:
    """For beside the code."""
    return [
        _("The phone must be on the same network as this machine. A hotspot will do, and no internet is needed."),
        _("The browser warns that the page is not private, since its certificate was made on this machine."),
        _("iPhone: tap Show Details, then “visit this website”."),
        _("Android: tap Advanced, then Proceed."),
    ]


def terminal_help(other_addresses: list[str]) -> list[str]:
    lines = [_("Scan the code with each phone."), *joining_help()]
    if other_addresses:
        lines += [_("If the page does not load, try one of these:"), *(f"  {other}" for other in other_addresses)]
    return [*lines, _("Ctrl-C stops Titusen. The game is saved after every move.")]
