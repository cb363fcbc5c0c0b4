"""Pick a program and its modules out of whatever a student handed in."""

from __future__ import annotations

import re
from difflib import get_close_matches
from pathlib import PurePosixPath

from wordgrid.console import abridged
from wordgrid.marker.assignment import Assignment
from wordgrid.marker.handed_in.contents import (
    MIB,
    Listing,
    Unusable,
    is_zip,
    with_zips_opened,
)

_MOST_SOURCE = 16 * MIB
_MOST_DATA, _MOST_DATA_FILES = 4 * MIB, 200
_MOST_NESTING = 3  # zips within zips
_LEAST_LIKENESS = 0.75  # of two names: wordFinder.py is near, and finder.py just so
_PYTHON_ENDINGS = (".py", ".py.txt")  # Notepad adds the second.
_IMPORT = re.compile(r"(?m)^[ \t]*(from +\w+|import .*)")
_EXPORT = "is a Jupyter notebook, so export it as a Python script"

Sources = dict[str, bytes]  # Python files, by their path from the program's folder


class Missing(Unusable, FileNotFoundError):
    """The submission does not hold one clear copy of the program."""


def sources(listing: Listing, assignment: Assignment) -> Sources:
    """Return the Python files at and below the copy of a program nearest the top.

    Other files stay behind, as they may hold answers.
    """
    program = assignment.program
    files, _ = program_folder(listing, assignment)
    chosen = {name: entry for name, entry in files.items() if _is_python(name)}
    if sum(entry.size for entry in chosen.values()) > _MOST_SOURCE:
        raise Unusable(f"its Python files are over {_MOST_SOURCE // MIB} MiB")
    texts = {name: entry.read() for name, entry in chosen.items()}
    if texts[program].lstrip().startswith(b"{") and b'"nbformat"' in texts[program]:
        raise Missing(f"{program} {_EXPORT}; renaming it is not enough")
    return texts


def data_files(files: Listing) -> dict[str, bytes]:
    """Return the smallest of the other files, for a student's own tests to open."""
    others = [name for name in files if not _is_python(name)]
    others.sort(key=lambda name: (files[name].size, name))
    chosen, total = {}, 0
    for name in others[:_MOST_DATA_FILES]:
        total += files[name].size
        if total > _MOST_DATA:
            break
        chosen[name] = files[name].read()
    return chosen


def program_folder(
    listing: Listing, assignment: Assignment, forgives_names: bool = False
) -> tuple[Listing, dict[str, str]]:
    """Return the files in a program's folder, having opened zips to find it.

    If it `forgives_names`, a file that can only be the program or a companion is
    there under that name too. Those are returned, as {right name: its own name}.
    """
    program = assignment.program
    listing = _unzipped(listing, program)
    wanted = [program, *assignment.companions]
    copies = _copies(listing, program)
    if len(copies) > 1:
        shown = " and ".join(copies[:5])
        raise Missing(f"the submission has {shown}; keep just one of them")
    if not copies and forgives_names:
        copies = _meant_as(program, listing, wanted) or _meant_as("", listing, wanted)
    if len(copies) != 1:
        raise Missing(lack(listing, program))

    own_name = _base_name(copies[0])
    files = _within(listing, copies[0].removesuffix(own_name))
    misnamed = {} if own_name == program else {program: own_name}
    if forgives_names:
        beside = {name: files[name] for name in files if "/" not in name}
        for companion in wanted[1:]:
            others = _meant_as(companion, beside, wanted) or _used_as(
                companion, beside, own_name
            )
            if companion not in files and len(others) == 1:
                misnamed[companion] = others[0]
    return files | {name: files[own] for name, own in misnamed.items()}, misnamed


def lack(listing: Listing, wanted: str) -> str:
    """Say that a file is missing, and what was handed in instead."""
    real = (name for name, entry in listing.items() if not entry.is_link)
    names = {_gist(name): name for name in real if not _is_notebook(name)}
    near = get_close_matches(_gist(wanted), names, n=1, cutoff=_LEAST_LIKENESS)
    notebooks = sorted(filter(_is_notebook, listing))
    if near:
        name = names[near[0]]
        action = "move" if _base_name(name) == wanted else "rename"
        hint = f"{action} {name} if that is it"
    elif notebooks:
        hint = f"{notebooks[0]} {_EXPORT} of that name"
    elif listing:
        hint = f"it holds {abridged(sorted(listing), 5)}"
    else:
        hint = "no file was handed in"
    return f"the submission has no {wanted}; {hint}"


def _unzipped(listing: Listing, program: str) -> Listing:
    """Return a listing with its zips opened, as far as it takes to find the program."""
    nesting = 0
    while not _copies(listing, program) and any(map(is_zip, listing)):
        if nesting == _MOST_NESTING:
            raise Unusable(f"its zips are nested past the limit of {nesting} deep")
        listing, nesting = with_zips_opened(listing), nesting + 1
    return listing


def _copies(listing: Listing, program: str) -> list[str]:
    """Return the paths of those copies of a program that are nearest the top."""
    paths = [name for name in listing if _base_name(name) == program]
    least = min((name.count("/") for name in paths), default=0)
    return sorted(name for name in paths if name.count("/") == least)


def _within(listing: Listing, folder: str) -> Listing:
    """Return the files below a folder, whose path is empty or ends in a slash."""
    # A zip may have one name for both a file and a folder.
    folders = {str(up) for name in listing for up in PurePosixPath(name).parents}
    return {
        name.removeprefix(folder): entry
        for name, entry in listing.items()
        if name.startswith(folder) and name not in folders and not name.endswith("/")
    }


def _meant_as(role: str, listing: Listing, wanted: list[str]) -> list[str]:
    """Return the Python files whose names are nearest to one of the wanted names.

    With no role, return those near none of them, such as main.py, but no tests.
    """

    def role_of(name: str) -> str | None:
        is_test = "test" in _gist(name)
        gists = {_gist(each): each for each in wanted if ("test" in each) == is_test}
        near = get_close_matches(_gist(name), gists, n=1, cutoff=_LEAST_LIKENESS)
        if near:
            return gists[near[0]]
        return None if is_test else ""

    return [
        name
        for name, entry in listing.items()
        if _is_python(name) and entry.size and role_of(name) == role
        if not _base_name(name).startswith("-")  # Python would take it for an option.
    ]


def _used_as(companion: str, beside: Listing, program: str) -> list[str]:
    """Return the files that do a companion's job, under names however unlike it.

    That is the one with test in its name, or the largest that the program imports.
    """
    modules = [name for name in beside if name.endswith(".py") and name != program]
    if "test" in companion:
        return [name for name in modules if "test" in _gist(name)]
    if beside[program].size > _MOST_SOURCE:
        return []
    source = beside[program].read().decode("utf-8-sig", "replace")
    words = set(re.findall(r"\w+", " ".join(_IMPORT.findall(source))))
    used = [name for name in modules if name.removesuffix(".py") in words]
    return sorted(used, key=lambda name: beside[name].size)[-1:]


def _is_python(name: str) -> bool:
    return name.lower().endswith(_PYTHON_ENDINGS)


def _is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def _base_name(path: str) -> str:
    return path.rpartition("/")[2]


def _gist(path: str) -> str:
    return re.sub(r"[\W_]", "", _base_name(path).lower())
