"""Reading the files that users name."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from wordgrid.common.console import Notes
from wordgrid.common.course_files import funcs


def read(name: str) -> str:
    """Return a file's text, less what nobody can see; "-" is standard input."""
    return funcs.decode(read_bytes(name))


def read_list(name: str) -> str:
    """Return the text of a word list, which may be a workbook."""
    if not is_workbook(name):
        return read(name)
    from wordgrid.common import workbooks  # Its imports would slow every other run.

    notes = Notes()
    text = workbooks.as_text(read_bytes(name), notes, name)
    notes.say()
    return text


def is_workbook(name: str) -> bool:
    """Tell whether a file is named as Excel's are."""
    return name.lower().endswith(".xlsx")


def read_exactly(name: str) -> str:
    """Return a file's text with every character kept, to be written back."""
    data = read_bytes(name)
    funcs.decode(data)  # for its refusals
    return data.decode()


def read_bytes(name: str) -> bytes:
    """Return a file, or just enough of it to show that it is too large."""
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
