"""The courses that come with wordgrid. Each is a folder here, and has these:

    __init__  its record, `ASSIGNMENT`, which is all that the marker is handed
    handout   the facts that its handout lays down
    answers   what a program printed, read apart from its format
    rubric    the share of each part that those answers earn
    feedback  what went wrong, in words for the student
    staff     fresh cases and their outputs; no checker or autograder carries this

Any other assignment needs no code: `own` reads its record from a file. The other
modules beside this one serve both courses.
"""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from wordgrid.courses import own
from wordgrid.marker import cases
from wordgrid.marker.assignment import Assignment
from wordgrid.marker.cases import Case


def assignments() -> list[Assignment]:
    """Return the records of the courses that are here. A checker has only its own."""
    folders = sorted(each.name for each in iter_modules(__path__) if each.ispkg)
    return [import_module(f"{__name__}.{name}").ASSIGNMENT for name in folders]


def cases_in(folder: Path) -> list[Case]:
    """Return a folder's cases, each with its assignment."""
    if (folder / own.FILE).exists():
        return cases.load(folder, [own.read(folder / own.FILE)])
    return cases.load(folder, assignments())
