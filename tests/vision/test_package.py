import subprocess
import sys

import pytest

import vision
from tests.support import ROOT


def test_what_a_game_by_hand_imports_needs_no_opencv():
    modules = "vision.errors, vision.evidence, vision.reading, vision.sources.names"
    script = f"import sys, {modules}; print('cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"


def test_every_public_name_loads():
    assert [getattr(vision, name).__name__ for name in vision.__all__] == vision.__all__
    with pytest.raises(AttributeError):
        vision.Nothing  # noqa: B018
