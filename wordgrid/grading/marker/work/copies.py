"""Every copy of the work in a version. Nothing here chooses: each is marked.

A copy is a file that may be the program, with the folder that it is in, and with a
file that may be each of its companions.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from itertools import chain, islice, product, zip_longest
from pathlib import PurePosixPath
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.work import sources
from wordgrid.grading.marker.work.contents import (
    Listing,
    Unusable,
    is_zip,
    with_zips_opened,
)
from wordgrid.grading.marker.work.sources import Missing, Sources, base_name, gist

_MOST_COMPARED = 32  # programs, and pairs of companions for each
_MOST_READ, _LARGEST_READ = 300, 100_000  # files, and bytes, to see what is imported
_MOST_NESTING = 3  # zips within zips
# From src/, the files just above it, and any file in the tests/ next to it
_NEXT_DOOR = re.compile(r"(?i)(test[^/]*/)?[^/]+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")  # in my_lab, myLab or MY_LAB
# test_a, testing, unittest and mytests; but not latest or contest
_OF_TESTS = re.compile(r"test.*|.*tests|(unit|py|doc|conf)test")
_UNLIKE = ""  # the role of a file such as main.py, whose name is near none that we want


class Copy(NamedTuple):
    """One way to take a submission. Its paths are from the program's folder."""

    folder: str = ""  # in the submission; it is empty, or ends in a slash
    files: Listing = {}
    sources: Sources = {}
    names: dict[str, str] = {}  # the student's file for each of the assignment's
    fault: Unusable | None = None  # why it cannot be run, if it cannot

    @property
    def label(self) -> str:
        """Its program's path, and any companion that is not where it is expected."""
        if not self.names:
            return self.folder
        (_, program), *companions = self.names.items()
        others = " and ".join(own for name, own in companions if own != name)
        path = self.folder + program
        return f"{path} with {others}" if others else path

    def reached(self) -> list[bytes]:
        """Return the program, and each of its other files that it may import."""
        found = [self.sources[next(iter(self.names.values()))]]
        spare = dict(self.sources)
        for text in found:
            names = sources.imported_names([text])
            found += [spare.pop(x) for x in list(spare) if _module_name(x) in names]
        return found


class Copies(NamedTuple):
    """Those that differ, the likeliest first. There is always one, if only a fault."""

    to_mark: list[Copy]
    left_out: list[str] = []  # the labels of any past the limit


def copies(
    listing: Listing, assignment: Assignment, forgives_names: bool, usual: str = ""
) -> Copies:
    """Return a version's copies, with any in the `usual` place first.

    If it `forgives_names`, a near name will do.
    """
    listing, damage = unzipped(listing)
    programs = _programs(listing, assignment, forgives_names)
    if not programs:
        others = _not_programs(listing, assignment)
        fault = damage or Missing(sources.lack(listing, assignment.program, others))
        return Copies([Copy(fault=fault)])

    programs.sort(key=lambda path: place_of(path) != usual)
    of_each = [
        _copies_of(path, listing, assignment, forgives_names)
        for path in programs[:_MOST_COMPARED]
    ]
    distinct: list[Copy] = []
    # Each program has its turn before any is tried with other companions.
    for copy in filter(None, chain.from_iterable(zip_longest(*of_each))):
        if len(distinct) == _MOST_COMPARED:
            break
        if not any(_is_same(copy, other) for other in distinct):
            distinct.append(copy)
    return Copies(distinct, programs[_MOST_COMPARED:])


def candidates(
    listing: Listing, assignment: Assignment, forgives_names: bool
) -> dict[str, list[str]]:
    """Return the paths that may be taken for each of the assignment's files."""
    found = {assignment.program: _programs(listing, assignment, forgives_names)}
    for wanted in assignment.companions:
        found[wanted] = [path for path in listing if base_name(path) == wanted]
        if forgives_names:
            scripts = _other_scripts(listing, wanted)
            found[wanted] += [x for x in scripts if _role(x, assignment) == wanted]
    return found


def place_of(path: str) -> str:
    """Return a path less its zip, and less any folder that the zip is named after."""
    archive, _, inside = path.rpartition(".zip/")
    folder, slash, rest = inside.partition("/")
    # as in otter.zip/p4-otter-main/
    is_wrapper = archive and slash and gist(archive) in gist(folder)
    return rest if is_wrapper else inside


def copy_at(path: str, listing: Listing, assignment: Assignment) -> Copy:
    """Return the copy whose program is known to be at some path."""
    return next(_copies_of(path, listing, assignment, forgives_names=False))


def exact_paths(listing: Listing, assignment: Assignment) -> list[str]:
    """Return the path of each file that has the program's very name, in zips too."""
    opened, _ = unzipped(listing)
    return [path for path in opened if base_name(path) == assignment.program]


def _is_same(one: Copy, other: Copy) -> bool:
    """Tell whether two copies have the same Python files in the same roles."""
    return one.sources == other.sources and one.names == other.names


def unzipped(listing: Listing) -> tuple[Listing, Unusable | None]:
    """Return a listing with its zips opened, and why any could not be."""
    nesting = 0
    try:
        while any(map(is_zip, listing)):
            if nesting == _MOST_NESTING:
                raise Unusable(f"its zips are nested past the limit of {nesting} deep")
            listing, nesting = with_zips_opened(listing), nesting + 1
    except Unusable as error:
        return listing, error
    return listing, None


def _programs(
    listing: Listing, assignment: Assignment, forgives_names: bool
) -> list[str]:
    """Return the files that may be the program, the likest and least deep first."""
    wanted = assignment.program
    paths = [path for path in listing if base_name(path) == wanted]
    if forgives_names:
        others = _not_programs(listing, assignment)
        scripts = [x for x in _other_scripts(listing, wanted) if x not in others]
        paths += [path for path in scripts if _role(path, assignment) == wanted]
        # Any name at all will do only where no file has the right one, or a near one.
        paths = paths or [x for x in scripts if _role(x, assignment) == _UNLIKE]
    return _likest_first(paths, wanted)


def _not_programs(listing: Listing, assignment: Assignment) -> set[str]:
    """Return the files that are tests, or are modules that a script imports."""
    scripts = _other_scripts(listing, assignment.program)
    if not scripts:
        return set()
    tests = {path for path in scripts if _is_of_tests(path, assignment)}
    code = [x for x in listing if sources.is_python(x) and x not in tests]
    code = [x for x in code if listing[x].size <= _LARGEST_READ][:_MOST_READ]
    try:
        imports = {x: sources.imported_names([listing[x].read()]) for x in code}
    except Unusable:  # That is told if the file is ever needed.
        return tests
    used = {name for x in imports for name in imports[x] if name != _module_name(x)}
    return tests | {path for path in scripts if _module_name(path) in used}


def _other_scripts(files: Listing, wanted: str) -> list[str]:
    return [
        path
        for path, entry in files.items()
        if sources.is_python(path) and entry.size and base_name(path) != wanted
        if not base_name(path).startswith("-")  # Python would take it for an option.
    ]


def _likest_first(paths: list[str], wanted: str) -> list[str]:
    def distance(path: str) -> tuple[bool, float, int, str]:
        likeness = SequenceMatcher(None, gist(path), gist(wanted)).ratio()
        return base_name(path) != wanted, -likeness, path.count("/"), path

    return sorted(paths, key=distance)


def _role(path: str, assignment: Assignment) -> str | None:
    """Return which of the assignment's files a name is nearest to.

    None is for one that is surely something else, as lab2.py is beside lab3.py.
    """
    code = [name for name in (assignment.program, assignment.module) if name]
    if _is_of_tests(path, assignment):
        return None if base_name(path) == "conftest.py" else assignment.tests or None
    wanted = {gist(name): name for name in code}
    near = get_close_matches(gist(path), wanted, n=1, cutoff=sources.LEAST_LIKENESS)
    # However much is added to it, lab3_final_version.py is near to lab3.py.
    near = near or [x for x in wanted if gist(path).startswith(x.removesuffix("py"))]
    if not near:
        return _UNLIKE
    ours, theirs = (
        re.findall(r"[1-9]\d*", base_name(x)) for x in (wanted[near[0]], path)
    )
    return None if ours and theirs and ours[0] not in theirs else wanted[near[0]]


def _is_of_tests(path: str, assignment: Assignment) -> bool:
    """Tell whether a name speaks of tests, the assignment's own names aside."""
    name = base_name(path)
    for own in filter(None, (assignment.program, assignment.module)):
        name = re.sub(
            re.escape(own.removesuffix(".py")), " ", name, flags=re.IGNORECASE
        )
    return any(_OF_TESTS.fullmatch(word.lower()) for word in _WORD.findall(name))


def _copies_of(
    path: str, listing: Listing, assignment: Assignment, forgives_names: bool
) -> Iterator[Copy]:
    """Yield the copies that one file is the program of, the likeliest first."""
    program = base_name(path)
    folder = path.removesuffix(program)
    files = within(listing, folder)
    nearby = _nearby(listing, folder, files, program)
    names = {assignment.program: program}
    try:
        texts = sources.python_files(files)
        if program not in texts:
            raise Missing(f"{path} is a folder, not a file")
        sources.check_is_script(program, texts[program])
        choices = {
            wanted: _companions(
                wanted, nearby, assignment, texts[program], forgives_names
            )
            for wanted in assignment.companions
        }
        present = {wanted: paths for wanted, paths in choices.items() if paths}
        # Without a rubric only the program's output counts, and that is the same.
        most = _MOST_COMPARED if forgives_names else 1
        for chosen in islice(product(*present.values()), most):
            outside = {name: nearby[name] for name in chosen if name not in files}
            own = texts | sources.python_files(outside)
            yield Copy(
                folder,
                files,
                sources=own | _imported_from_outside(own, listing, folder),
                names=names | dict(zip(present, chosen)),
            )
    except Unusable as error:
        yield Copy(folder, files, names=names, fault=error)


def _imported_from_outside(own: Sources, listing: Listing, folder: str) -> Sources:
    """Return the modules outside a folder that its files import, like ../util.py."""
    spare = {
        posixpath.relpath(f"/{path}", f"/{folder}"): entry
        for path, entry in listing.items()
        if path.endswith(".py") and not path.startswith(folder)
    }
    found: Sources = {}
    unread = own
    while unread and spare:
        # A module beside the program comes first, so another lab's is not wanted.
        names = sources.imported_names(unread.values()) - {x[:-3] for x in own}
        wanted = [path for path in spare if _module_name(path) in names]
        unread = sources.python_files({path: spare.pop(path) for path in wanted})
        found |= unread
    return found


def _module_name(path: str) -> str:
    return base_name(path.removesuffix(".py").removesuffix("/__init__"))


def within(listing: Listing, folder: str) -> Listing:
    """Return the files below a folder, whose path is empty or ends in a slash."""
    below = {
        name.removeprefix(folder): entry
        for name, entry in listing.items()
        if name.startswith(folder) and not name.endswith("/")
    }
    # A zip may have one name for both a file and a folder.
    folders = {str(up) for name in below for up in PurePosixPath(name).parents}
    return {name: entry for name, entry in below.items() if name not in folders}


def _nearby(listing: Listing, folder: str, files: Listing, program: str) -> Listing:
    """Return the files that may be a program's companions, less another copy's own."""
    others = tuple(x.removesuffix(program) for x in files if x.endswith(f"/{program}"))
    nearby = {
        name: entry
        for name, entry in files.items()
        if name != program and not name.startswith(others)
    }
    above = "".join(f"{part}/" for part in folder.split("/")[:-2])
    if folder and above + program not in listing:
        for name, entry in within(listing, above).items():
            is_outside = not (above + name).startswith(folder)
            is_new = is_outside and base_name(name) not in files
            if is_new and _NEXT_DOOR.fullmatch(name):
                nearby[f"../{name}"] = entry
    return nearby


def _companions(
    wanted: str,
    nearby: Listing,
    assignment: Assignment,
    program: bytes,
    forgives_names: bool,
) -> list[str]:
    """Return the files that may be one of the companions, the likest first."""
    paths = [path for path in nearby if base_name(path) == wanted]
    if not forgives_names:
        return _likest_first(paths, wanted)
    used = {f"{name}.py" for name in sources.imported_names([program])}
    # A module of any name will do, if the program uses that and not the right one.
    is_replaced = wanted == assignment.module and not (paths and wanted in used)
    for path in _other_scripts(nearby, wanted):
        if _role(path, assignment) == wanted or (is_replaced and path in used):
            paths.append(path)
    return _likest_first(paths, wanted)
