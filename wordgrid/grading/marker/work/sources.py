"""What kind of file each of a student's is, and which of them go with a run."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from wordgrid.common.console import abridged
from wordgrid.grading.marker.work.contents import MIB, Listing, Unusable

LEAST_LIKENESS = 0.75  # of two names: myLab.py is near to my_lab.py, and lab.py too
_MOST_SOURCE = 16 * MIB
_MOST_DATA, _MOST_DATA_FILES = 4 * MIB, 200
_PYTHON_ENDINGS = (".py", ".py.txt")  # Notepad adds the second.
_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from +[\w.]+ +)?import\b[^#\n]*")
WORK_ENDINGS = (*_PYTHON_ENDINGS, ".zip", ".ipynb")  # of a file that may hold a program
_EXPORT = "is a Jupyter notebook, so export it as a Python script"

Sources = dict[str, bytes]  # Python files, by their path from the program's folder


class Spot(NamedTuple):
    """A line in one of a student's files."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file} line {self.line}"


class Missing(Unusable, FileNotFoundError):
    """The submission does not hold the program."""


def python_files(files: Listing) -> Sources:
    """Return the Python files. The others stay behind, as they may hold answers."""
    chosen = {name: entry for name, entry in files.items() if is_python(name)}
    if sum(entry.size for entry in chosen.values()) > _MOST_SOURCE:
        raise Unusable(f"its Python files are over {_MOST_SOURCE // MIB} MiB")
    return {name: entry.read() for name, entry in chosen.items()}


def imported_names(files: Iterable[bytes]) -> set[str]:
    """Return each word in the import statements of some files, which need not parse."""
    texts = (data.decode("utf-8-sig", "replace") for data in files)
    statements = " ".join(found for text in texts for found in _IMPORT.findall(text))
    return set(re.findall(r"\w+", statements))


def check_is_script(name: str, source: bytes) -> None:
    """Refuse a notebook that has only been given the name of a script."""
    if source.lstrip().startswith(b"{") and b'"nbformat"' in source:
        raise Missing(f"{name} {_EXPORT}; renaming it is not enough")


def data_files(files: Listing) -> dict[str, bytes]:
    """Return the smallest of the other files, for a student's own tests to open."""
    others = [name for name in files if not is_python(name)]
    others.sort(key=lambda name: (files[name].size, name))
    chosen, total = {}, 0
    for name in others[:_MOST_DATA_FILES]:
        total += files[name].size
        if total > _MOST_DATA:
            break
        chosen[name] = files[name].read()
    return chosen


def lack(listing: Listing, wanted: str, others: Collection[str]) -> str:
    """Say that a file is missing, and what was handed in instead.

    The `others` have jobs of their own, so nobody is told to rename one.
    """
    real = (
        name for name, entry in listing.items() if not (entry.is_link or name in others)
    )
    names = {gist(name): name for name in real if not _is_notebook(name)}
    near = get_close_matches(gist(wanted), names, n=1, cutoff=LEAST_LIKENESS)
    notebooks = sorted(filter(_is_notebook, listing))
    if near:
        name = names[near[0]]
        action = "move" if base_name(name) == wanted else "rename"
        hint = f"{action} {name} if that is it"
    elif notebooks:
        hint = f"{notebooks[0]} {_EXPORT} of that name"
    elif listing:
        hint = f"it holds {abridged(sorted(listing), 5)}"
    else:
        hint = "no file was handed in"
    return f"the submission has no {wanted}; {hint}"


def is_python(name: str) -> bool:
    """Tell whether a file's name is that of Python source."""
    return name.lower().endswith(_PYTHON_ENDINGS)


def _is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def base_name(path: str) -> str:
    """Return a file's name without its folder."""
    return path.rpartition("/")[2]


def gist(path: str) -> str:
    """Return a file's name as only its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", base_name(path).lower())
