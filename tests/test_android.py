"""What can be checked of the Android app without building it."""

import configparser
import subprocess
import sys
from xml.etree import ElementTree

from tests.support import ROOT

NAMESPACE = "http://schemas.android.com/apk/res/android"
WITHOUT_COMPRESSION = """
import sys
sys.modules.update(_lzma=None, _bz2=None, lzma=None, bz2=None)
import app.cli.following, app.cli.games, app.cli.serve, app.cli.window
"""


def test_titusen_loads_without_the_modules_that_the_android_build_leaves_out():
    done = subprocess.run([sys.executable, "-c", WITHOUT_COMPRESSION], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_manifest_keeps_the_back_button_and_finds_the_speech_engines():
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    entries, attributes = (
        (ROOT / spec["app"][f"android.extra_manifest_{part}"]).read_text() for part in ("xml", "application_arguments")
    )
    manifest = ElementTree.fromstring(f'<m xmlns:android="{NAMESPACE}">{entries}<application {attributes}/></m>')
    assert manifest.find("application").get(f"{{{NAMESPACE}}}enableOnBackInvokedCallback") == "false"
    assert manifest.find("queries/intent/action").get(f"{{{NAMESPACE}}}name") == "android.intent.action.TTS_SERVICE"
