import os
import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the victims are forked")
def test_kills_during_saves_imports_migration_and_repair_lose_nothing():
    """In a process of its own, since forking is unsafe among the threads that other tests leave."""
    command = [sys.executable, "-m", "tests.storage.kills", "24"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert result.stdout.startswith("24 kills lost nothing"), result.stderr
