"""Pick a program and its modules out of whatever a student handed in."""

from __future__ import annotations

import re
from difflib import get_close_matches
from itertools import accumulate
from pathlib import PurePosixPath

from wordgrid.console import abridged
from wordgrid.grade.handed_in.contents import MIB, Listing, Unusable, is_zip, opened

_MOST_SOURCE = 16 * MIB
_MOST_DATA, _MOST_DATA_FILES = 4 * MIB, 200
_MOST_NESTING = 3  # zips within zips

Sources = dict[str, bytes]  # Python files, by their path from the program's folder


class Missing(Unusable, FileNotFoundError):
    """The submission does not hold one clear copy of the program."""


def sources(listing: Listing, program: str) -> Sources:
    """Return the Python files at and below the copy of a program nearest the top.

    Other files stay behind, as they may hold answers.
    """
    files = around(listing, program)
    chosen = {name: entry for name, entry in files.items() if name.endswith(".py")}
    if sum(entry.size for entry in chosen.values()) > _MOST_SOURCE:
        raise Unusable(f"its Python files are over {_MOST_SOURCE // MIB} MiB")
    return {name: entry.read() for name, entry in chosen.items()}


def data_files(files: Listing) -> dict[str, bytes]:
    """Return the smallest of the other files, for a student's own tests to open."""
    others = sorted((files[n].size, n) for n in files if not n.endswith(".py"))
    totals = accumulate(size for size, _ in others[:_MOST_DATA_FILES])
    fitting = [name for (_, name), total in zip(others, totals) if total <= _MOST_DATA]
    return {name: files[name].read() for name in fitting}


def around(listing: Listing, program: str) -> Listing:
    """Return the files in a program's folder, having opened zips to find it."""
    nesting = 0
    while not _copies(listing, program) and any(map(is_zip, listing)):
        if nesting == _MOST_NESTING:
            raise Unusable(f"its zips are nested past the limit of {nesting} deep")
        listing, nesting = opened(listing), nesting + 1

    copies = _copies(listing, program)
    if not copies:
        raise Missing(lack(listing, program))
    if len(copies) > 1:
        shown = " and ".join(copies[:5])
        raise Missing(f"the submission has {shown}; keep just one of them")
    home = copies[0].removesuffix(program)
    folders = {str(up) for name in listing for up in PurePosixPath(name).parents}
    files = (name for name in listing if name not in folders and name[-1:] != "/")
    return {n.removeprefix(home): listing[n] for n in files if n.startswith(home)}


def lack(listing: Listing, wanted: str) -> str:
    """Say that a file is missing, and what was handed in instead."""
    names = {_gist(name.rpartition("/")[2]): name for name in listing}
    if near := get_close_matches(_gist(wanted), names, 1, cutoff=0.75):
        action = "move" if names[near[0]].endswith(f"/{wanted}") else "rename"
        hint = f"{action} {names[near[0]]} if that is it"
    elif listing:
        hint = f"it holds {abridged(sorted(listing), 5)}"
    else:
        hint = "no file was handed in"
    return f"the submission has no {wanted}; {hint}"


def _copies(listing: Listing, program: str) -> list[str]:
    """Return the paths of those copies of a program that are nearest the top."""
    paths = [name for name in listing if name.rpartition("/")[2] == program]
    least = min((name.count("/") for name in paths), default=0)
    return sorted(name for name in paths if name.count("/") == least)


def _gist(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
