"""Read a case folder."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from wordgrid.grading import courses, settings
from wordgrid.grading.marker import cases
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Case


def assignments() -> list[Assignment]:
    """Return the records of the courses that are here. A checker has only its own."""
    folders = sorted(each.name for each in iter_modules(courses.__path__) if each.ispkg)
    return [import_module(f"{courses.__name__}.{name}").ASSIGNMENT for name in folders]


def cases_in(folder: Path) -> list[Case]:
    """Return a folder's cases, each with its assignment."""
    if (folder / settings.FILE).exists():
        return cases.load(folder, [settings.read(folder / settings.FILE)])
    return cases.load(folder, assignments())
