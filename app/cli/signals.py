"""Ending in good order when told to."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def on_stop(action: Callable[[int], None]) -> Iterator[None]:
    """For Ctrl-C, `kill` and a closed terminal. Later signals are ignored, so that none cuts a rescue short."""

    def stop(number: int, _frame: object) -> None:
        for each in before:
            signal.signal(each, signal.SIG_IGN)
        action(number)

    main = threading.current_thread() is threading.main_thread()  # no other may take signals
    # One that is ignored already stays so, as `nohup` asks. Ctrl-C is taken anyway: scripts start background jobs so.
    taken = [each for each in _STOPS if main and (each == signal.SIGINT or signal.getsignal(each) != signal.SIG_IGN)]
    before = {each: signal.getsignal(each) for each in taken}
    for each in before:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each, handler in before.items():
            if signal.getsignal(each) is stop:
                signal.signal(each, handler)


def leave(number: int) -> None:
    raise SystemExit(128 + number)
