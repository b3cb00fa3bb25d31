"""What the Windows program and the Mac app run."""

import ctypes
import io
import sys
import traceback

from app import main


def run_without_console() -> int:
    """A double-clicked Windows program has no streams, so what it would have said last goes in a box."""
    sys.stdout = sys.stderr = said = io.StringIO()
    try:
        status = main()
    except Exception:
        status = 1
        traceback.print_exc()
    if sys.platform == "win32" and (status or "titusen: " in said.getvalue()):
        ctypes.windll.user32.MessageBoxW(None, said.getvalue()[-2000:], "Titusen", 0x30)  # with a warning sign
    return status


sys.exit(run_without_console() if sys.stderr is None else main())
