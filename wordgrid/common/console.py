"""How a command speaks on stderr, and how it ends."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

# Being killed, or losing the terminal, must clean up as Ctrl-C does.
_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP")
    if hasattr(signal, name)
]
_INTERRUPTED, _CLOSED_PIPE = 130, 141  # the statuses that a shell gives

# Persian, the Indic scripts and emoji are spelled with these.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"

_was_interrupted = False
_is_deferring = False


def printable(text: str) -> str:
    """Return a text with escapes for whatever could upset a terminal."""
    return "".join(c if _is_text(c) else ascii(c)[1:-1] for c in text)


def visible(text: str) -> str:
    """Return a program's output with escapes for all that cannot be seen."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def without_controls(text: str) -> str:
    """Return a text with spaces for whatever could upset a terminal or a page."""
    return "".join(c if _is_text(c) else " " for c in text)


def _is_text(character: str) -> bool:
    return character.isprintable() or character in _JOINERS


def abridged(parts: Sequence[str], most: int) -> str:
    """Return the first few of some texts, between commas."""
    shown = ", ".join(parts[:most])
    return f"{shown}, ..." if len(parts) > most else shown


def counted(count: int, noun: str) -> str:
    """Return "1 case" or "2 cases"."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def last_line(text: str) -> str:
    """Return the last line that is not blank. In a traceback, that is the error."""
    return text.strip().rpartition("\n")[2]


def say(notes: Iterable[str]) -> None:
    """Print notes on stderr, a line each."""
    for note in notes:
        print(f"wordgrid: {printable(note)}", file=sys.stderr)


class Notes:
    """What the steps of a command have to tell, kept until it is time to say it."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.about: dict[str, list[str]] = {}  # by name; these are never forgotten

    def add(self, line: str, about: Iterable[str] = ()) -> None:
        """Keep a note, which may be about some things that have names."""
        self.lines.append(line)
        for name in about:
            self.about.setdefault(name, []).append(line)

    def say(self) -> None:
        """Print the notes so far, and forget them."""
        say(self.lines)
        self.lines = []


@contextmanager
def tidy(name: str) -> Iterator[None]:
    """Print UTF-8, and turn whatever goes wrong into a line and a status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding="utf-8", errors="backslashreplace", write_through=False
        )
    try:
        _listen()
        try:
            yield
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        for number in _SIGNALS:  # Python drops our handler before it has quite ended.
            signal.signal(number, signal.SIG_IGN)
        sys.exit(_INTERRUPTED)
    except MemoryError:
        sys.exit(f"{name}: out of memory")
    except ValueError as error:
        sys.exit(printable(f"{name}: {error}"))
    except OSError as error:
        # Discard what is unwritten, or Python complains about it on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if _is_closed_pipe(error):
            sys.exit(_CLOSED_PIPE)
        file = f"{error.filename}: " if error.filename else ""
        sys.exit(f"{name}: {file}{error.strerror or error}")


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back any Ctrl-C until the end, so that it cannot cut a clean-up short."""
    global _is_deferring
    was_deferring, _is_deferring = _is_deferring, True
    try:
        yield
    finally:
        _is_deferring = was_deferring
        if _was_interrupted and not _is_deferring:
            raise KeyboardInterrupt


def was_interrupted() -> bool:
    """Tell whether a Ctrl-C or the like has come. Long work must look for it."""
    return _was_interrupted


def _listen() -> None:
    global _was_interrupted
    _was_interrupted = False
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, _interrupt)


def _interrupt(*_: object) -> None:
    """Raise KeyboardInterrupt for the first signal only, however long a key is held."""
    global _was_interrupted
    is_first, _was_interrupted = not _was_interrupted, True
    if is_first and not _is_deferring:
        raise KeyboardInterrupt


def _is_closed_pipe(error: OSError) -> bool:
    is_windows_pipe = os.name == "nt" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (
        is_windows_pipe and not error.filename
    )
