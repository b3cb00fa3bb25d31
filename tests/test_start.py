"""The parts of installing that need no package index."""

import os
import re

import pytest

from app import start
from tests.support import ROOT


@pytest.mark.parametrize("name", ["requirements.lock", ".ci/dev.lock", ".ci/package.lock"])
def test_a_lock_has_only_pinned_and_hashed_packages(name):
    text = (ROOT / name).read_text("utf-8")
    entries = [line for line in text.replace("\\\n", "").splitlines() if not line.startswith("#")]
    assert entries
    assert "/" not in "".join(entries)
    assert all(re.fullmatch(r"[\w.-]+==\S+ (; .*? )?( +--hash=sha256:\w{64} ?)+", entry) for entry in entries)


def test_uv_is_given_pips_settings_but_not_over_its_own(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_", "SSL_"))]:
        monkeypatch.delenv(name)
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = file:///everyone\nfind-links =\n  /one\n  /two\ncert = /Our certificates/a.pem\n"
        "[install]\nindex-url = file:///installing\nextra-index-url = file:///filed\ntrusted-host = theirs\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", "file:///a file:///b")
    monkeypatch.setenv("UV_INSECURE_HOST", "mine")
    settings = start.uv_settings()
    assert settings["UV_DEFAULT_INDEX"] == "file:///installing"
    assert settings["UV_INDEX"] == "file:///a file:///b"
    assert settings["UV_FIND_LINKS"] == "/one,/two"
    assert settings["SSL_CERT_FILE"] == "/Our certificates/a.pem"
    assert "UV_INSECURE_HOST" not in settings


def test_a_mac_that_is_too_old_is_told_so_before_anything_is_fetched(monkeypatch):
    monkeypatch.setattr(start.platform, "mac_ver", lambda: ("12.7.6", ("", "", ""), "x86_64"))
    monkeypatch.setattr(start, "ensure_environment", pytest.fail)
    with pytest.raises(SystemExit, match=r"needs macOS 13 or later, and this is 12\.7\.6"):
        start.main([])
