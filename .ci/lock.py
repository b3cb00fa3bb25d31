"""Writes the three lock files from pyproject.toml. Arguments, such as --upgrade, go on to `uv pip compile`."""

from __future__ import annotations

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
start = runpy.run_path(str(ROOT / "app" / "start.py"))
CONSTRAINTS = """
# uv would give everyone the older versions that Macs need.
cryptography>=49; sys_platform != 'darwin' or platform_machine != 'x86_64'
numpy>=2.3; sys_platform != 'darwin'
onnxruntime>=1.24; sys_platform != 'darwin'
opencv-python>=5.1; sys_platform != 'darwin'
# PyObjC's parts belong together, and its AVFoundation part is at 12.
pyobjc-core<13
pyobjc-framework-cocoa<13
pyobjc-framework-quartz<13
"""


def compile_lock(lock: str, *options: str) -> None:
    command = [start["ensure_uv"](), "pip", "compile", "pyproject.toml", "--quiet", "--output-file", lock]
    command += ["--universal", "--generate-hashes", "--python-version", "3.11", "--constraints", "-"]
    command += ["--no-annotate", "--custom-compile-command", "python3 .ci/lock.py", *options, *sys.argv[1:]]
    # Not from pip's extra indexes: a mirror's folders may hold the wheels of one platform only.
    environment = {"UV_SYSTEM_CERTS": "1", **os.environ}
    if subprocess.run(command, cwd=ROOT, env=environment, input=CONSTRAINTS, text=True, check=False).returncode:
        sys.exit(f"{lock} could not be written; uv says why above.")


if __name__ == "__main__":
    compile_lock("requirements.lock")
    playing = re.findall(r"^([\w.-]+)==", (ROOT / "requirements.lock").read_text("utf-8"), re.MULTILINE)
    on_top = ["--constraints", "requirements.lock", *(f"--no-emit-package={name}" for name in playing)]
    compile_lock(".ci/dev.lock", "--extra", "dev", *on_top)
    compile_lock(".ci/package.lock", "--group", "package", *on_top)
