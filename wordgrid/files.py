"""Reading the files that users name."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from wordgrid.course import funcs


def read(name: str) -> str:
    """Return a file's text, less what nobody can see; "-" is standard input."""
    return funcs.decode(_bytes(name))


def read_exactly(name: str) -> str:
    """Return a file's text with every character kept, to be written back."""
    data = _bytes(name)
    funcs.decode(data)  # for its refusals
    return data.decode()


def _bytes(name: str) -> bytes:
    with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
        return file.read(funcs.MAX_BYTES + 1)


@contextmanager
def blame(name: str) -> Iterator[None]:
    """Put a file's name, or a place in it, in front of any complaint about that."""
    try:
        yield
    except ValueError as error:
        shown = "standard input" if name == "-" else name
        raise ValueError(f"{shown}: {error}") from None
