"""How a command speaks on stderr, and how it ends."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager


def printable(text: str) -> str:
    """Return a text with escapes for whatever could upset a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def without_controls(text: str) -> str:
    """Return a text with spaces for whatever could upset a terminal or a page."""
    return "".join(c if c.isprintable() else " " for c in text)


def abridged(parts: Sequence[str], most: int) -> str:
    """Return the first few of some texts, between commas."""
    shown = ", ".join(parts[:most])
    return f"{shown}, ..." if len(parts) > most else shown


def say(notes: Iterable[str]) -> None:
    """Print notes on stderr, a line each."""
    for note in notes:
        print(f"wordgrid: {printable(note)}", file=sys.stderr)


@contextmanager
def tidy(name: str) -> Iterator[None]:
    """Print UTF-8, and turn whatever goes wrong into a line and a status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding="utf-8", errors="backslashreplace", write_through=False
        )
    # Being killed, or losing the terminal, must clean up as Ctrl-C does.
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, _interrupt)
    try:
        try:
            yield
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        sys.exit(f"{name}: out of memory")
    except ValueError as error:
        sys.exit(printable(f"{name}: {error}"))
    except OSError as error:
        # Discard what is unwritten, or Python complains about it on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        is_windows_pipe = os.name == "nt" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or is_windows_pipe and not error.filename:
            sys.exit(141)
        file = f"{error.filename}: " if error.filename else ""
        sys.exit(f"{name}: {file}{error.strerror or error}")


def _interrupt(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # A repeat must not cut the clean-up short.
    raise KeyboardInterrupt
