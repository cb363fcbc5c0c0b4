"""Pick a program and its modules out of whatever a student handed in."""

from __future__ import annotations

import re
from difflib import get_close_matches
from pathlib import PurePosixPath

from wordgrid.grade.listing import MIB, Listing, Unusable, is_zip, opened

_MOST_SOURCE = 16 * MIB
_MOST_NESTING = 3  # zips within zips

Sources = dict[str, bytes]  # Python files, by their path from the program's folder


class Missing(Unusable, FileNotFoundError):
    """The submission does not hold one clear copy of the program."""


def sources(listing: Listing, program: str) -> Sources:
    """Return the Python files at and below the copy of a program nearest the top.

    Other files stay behind, as they may hold answers.
    """
    nesting = 0
    while not _copies(listing, program) and any(map(is_zip, listing)):
        if nesting == _MOST_NESTING:
            raise Unusable(f"its zips are nested past the limit of {nesting} deep")
        listing, nesting = opened(listing), nesting + 1

    home = _home(listing, program)
    folders = {str(up) for name in listing for up in PurePosixPath(name).parents}
    chosen = {
        name.removeprefix(home): entry
        for name, entry in listing.items()
        if name.startswith(home) and name.endswith(".py") and name not in folders
    }
    if sum(entry.size for entry in chosen.values()) > _MOST_SOURCE:
        raise Unusable(f"its Python files are over {_MOST_SOURCE // MIB} MiB")
    return {name: entry.read() for name, entry in chosen.items()}


def _copies(listing: Listing, program: str) -> list[str]:
    """Return the paths of those copies of a program that are nearest the top."""
    paths = [name for name in listing if name.rpartition("/")[2] == program]
    least = min((name.count("/") for name in paths), default=0)
    return sorted(name for name in paths if name.count("/") == least)


def _home(listing: Listing, program: str) -> str:
    """Return the start that the paths in a program's folder share."""
    copies = _copies(listing, program)
    if len(copies) == 1:
        return copies[0].removesuffix(program)
    if copies:
        shown = " and ".join(copies[:5])
        raise Missing(f"the submission has {shown}; keep just one of them")
    if not listing:
        raise Missing(f"the submission has no {program}; no file was handed in")
    names = {_gist(name.rpartition("/")[2]): name for name in listing}
    near = get_close_matches(_gist(program), names, 1, cutoff=0.75)
    hint = f"; rename {names[near[0]]} if that is it" if near else ""
    raise Missing(f"the submission has no {program}{hint}")


def _gist(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
