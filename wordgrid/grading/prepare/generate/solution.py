"""The files of a lecturer's own solution, which may lie among much else."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.work import contents, copies
from wordgrid.grading.marker.work.contents import Entry, Listing
from wordgrid.grading.marker.work.copies import Copy
from wordgrid.grading.marker.work.sources import is_python

_WORD = re.compile(r"[\w-]+")


def copy_at(program: Path, assignment: Assignment, others: Collection[Path]) -> Copy:
    """Return a program with the files beside it, and the subfolders that it names.

    The `others` are folders that are no part of it, such as that of the cases.
    """
    folder = program.absolute().parent.resolve()
    files = _files_in(folder)
    skipped = {path.resolve() for path in others}
    spare = {x.name: x for x in folder.iterdir() if x.is_dir() and x not in skipped}
    unread = files
    while named := sorted(_words_in(unread) & spare.keys()):
        unread = {
            f"{name}/{path}": entry
            for name in named
            for path, entry in contents.of_folder(spare.pop(name)).items()
        }
        files = files | unread
    own = f"{folder.name or 'solution'}/"
    above = _files_in(folder.parent)
    listing = above | {own + name: entry for name, entry in files.items()}
    return copies.copy_at(own + program.name, listing, assignment)


def _files_in(folder: Path) -> Listing:
    paths = (x for x in folder.glob("[!.]*") if x.is_file())
    return {path.name: Entry(path.stat().st_size, path.read_bytes) for path in paths}


def _words_in(files: Listing) -> set[str]:
    code = (entry.read() for name, entry in files.items() if is_python(name))
    return {
        word for text in code for word in _WORD.findall(text.decode(errors="replace"))
    }
