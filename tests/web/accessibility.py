"""axe-core, which npm fetches into build/ the first time."""

import hashlib
import os
import shutil
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests.support import ROOT

VERSION, SHA256 = "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 80)}`))"""


@cache
def _script():
    package = ROOT / "build" / f"axe-core-{VERSION}.tgz"
    if not package.exists():
        if not (npm := shutil.which("npm")) and not os.environ.get("CI"):
            pytest.skip("npm is not on the path")
        package.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=package.parent) as folder:
            subprocess.run([npm, "pack", "--silent", f"axe-core@{VERSION}"], cwd=folder, check=True)
            Path(folder, package.name).replace(package)
    assert hashlib.sha256(package.read_bytes()).hexdigest() == SHA256
    with tarfile.open(package) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def serious_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_script()} }}")
    return page.evaluate(_SERIOUS)
