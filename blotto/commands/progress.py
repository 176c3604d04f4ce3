"""A status line on stderr, for runs that turn out to be long."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from proofs.shell import note

_DELAY, _LOG_EVERY = 1.0, 5.0


@contextmanager
def status(text: str) -> Iterator[Callable[[str], None]]:
    """Yields a function that sets the line. A terminal gets a spinner; a log, a few lines."""
    latest, done, began = [text], threading.Event(), monotonic()

    def line() -> str:
        return f"{latest[0]} ({monotonic() - began:.0f} s)"

    def show() -> None:
        if done.wait(_DELAY):
            return
        if not sys.stderr.isatty():
            note(line())
            while not done.wait(_LOG_EVERY):
                note(line())
            return
        from rich.console import Console

        with Console(stderr=True).status(line()) as spinner:
            while not done.wait(0.2):
                spinner.update(line())

    painter = threading.Thread(target=show, daemon=True)
    painter.start()
    try:
        yield lambda text: latest.__setitem__(0, text)
    finally:
        done.set()
        painter.join()
