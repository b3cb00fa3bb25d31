"""Calls the game aloud with the system's own voices, on a thread of its own."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

LONGEST_CALL_S = 30  # a program that takes longer has hung
Voice = Callable[[str], object]  # says a text, and returns when it is said

# Windows keeps its Norwegian voice among the "OneCore" ones, which SAPI lists only when it is told where they are.
_WINDOWS = """
$ErrorActionPreference = 'Stop'
$found = foreach ($kind in 'Speech_OneCore', 'Speech') {{ try {{
  $all = New-Object -ComObject SAPI.SpObjectTokenCategory
  $all.SetId('HKEY_LOCAL_MACHINE\\SOFTWARE\\Microsoft\\' + $kind + '\\Voices')
  $all.EnumerateTokens() | Where-Object {{ $_.GetAttribute('Language') -match '{languages}' }}
}} catch {{}} }}
if (-not $found) {{ exit 1 }}
$speaker = New-Object -ComObject SAPI.SpVoice
$speaker.Voice = @($found)[0]
$text = (New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)).ReadToEnd()
[void]$speaker.Speak($text, 16)
"""  # 16: the text is not XML
_WINDOWS_LANGUAGES = {"nb": "^414", "en": "^[0-9A-F]+09(;|$)"}


class Speaker:
    """No method waits for a voice."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "caller")
        self._voices: dict[str, Future[Voice | None]] = {}
        self._waiting: Future[None] | None = None
        self._lock = threading.Lock()
        self._speaking: subprocess.Popen[bytes] | None = None
        self._closed = False

    def has_voice(self, language: str) -> bool | None:
        """None until it is known."""
        voice = self._voice(language)
        return voice.result() is not None if voice.done() else None

    def say(self, text: str, language: str) -> None:
        """A call that is still waiting is out of date, and is dropped."""
        if self._waiting:
            self._waiting.cancel()
        self._waiting = self._worker.submit(self._speak, self._voice(language), text)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            if self._speaking:
                self._speaking.kill()

    def _voice(self, language: str) -> Future[Voice | None]:
        if language not in self._voices:
            self._voices[language] = self._worker.submit(self._find, language)
        return self._voices[language]

    def _speak(self, found: Future[Voice | None], text: str) -> None:
        if voice := found.result():
            voice(re.sub(r"[\[\]]", " ", text))  # say and eSpeak take [[...]] in a name as a command

    def _find(self, language: str) -> Voice | None:
        if "ANDROID_ARGUMENT" in os.environ:
            return _android_voice(language)
        if sys.platform == "darwin":
            listed = re.findall(rf"^(.+?)\s+{language}_\w+\s+#", self._run(["say", "-v", "?"]) or "", re.MULTILINE)
            usual = [name for name in listed if name.startswith(("Samantha", "Daniel", "Nora"))]  # others are jokes
            return partial(self._run, ["say", "-v", (usual or listed)[0], "-f", "-"]) if listed else None
        script = _WINDOWS.format(languages=_WINDOWS_LANGUAGES.get(language, "^$"))
        commands = (
            [["powershell", "-NoProfile", "-NonInteractive", "-Command", script]]
            if sys.platform == "win32"
            else [[program, "-v", language, "--stdin"] for program in ("espeak-ng", "espeak")]
        )
        return next((partial(self._run, command) for command in commands if self._run(command) is not None), None)

    def _run(self, command: list[str], text: str = "") -> str | None:
        """What the program printed, or None if it is missing or failed. The text goes in as data alone."""
        with self._lock, suppress(OSError):
            self._speaking = None
            if not self._closed and (program := shutil.which(command[0])):
                self._speaking = subprocess.Popen(
                    [program, *command[1:]],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        if not (process := self._speaking):
            return None
        with process:
            try:
                printed = process.communicate(text.encode(), LONGEST_CALL_S)[0]
            except subprocess.TimeoutExpired:
                process.kill()
                return None
        return printed.decode(errors="replace") if process.returncode == 0 else None


def _android_voice(language: str) -> Voice | None:
    from jnius import autoclass

    speech: Any = autoclass("android.speech.tts.TextToSpeech")
    speaker = speech(autoclass("org.kivy.android.PythonActivity").mActivity, None)
    for _attempt in range(20):  # the engine starts in the background, and knows no language until then
        if speaker.setLanguage(autoclass("java.util.Locale")(language)) >= speech.LANG_AVAILABLE:
            return lambda text: speaker.speak(text, speech.QUEUE_FLUSH, None)
        time.sleep(0.25)
    return None
