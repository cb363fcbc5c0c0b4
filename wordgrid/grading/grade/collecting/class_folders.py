"""One folder or zip, with a folder or a zip in it for each student."""

from __future__ import annotations

from pathlib import Path

from wordgrid.grading.grade.collecting.paths import (
    check_undamaged,
    is_zip_file,
    own_name,
    zip_entries,
)
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.grade.roster.enrolment import Roster
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.work import contents, copies
from wordgrid.grading.marker.work.contents import Listing


def _has_several_programs(files: Listing, assignment: Assignment) -> bool:
    """Tell whether folders or zips that lie side by side each hold the program."""
    depths = [path.count("/") for path in copies.exact_paths(files, assignment)]
    return depths.count(min(depths, default=0)) > 1


def doubt(
    path: Path, files: Listing, assignment: Assignment, roster: Roster | None
) -> str:
    """Return a note if what is taken for one submission may be a whole class."""
    is_own = (path / ".git").exists() or (roster and roster.by_folder(own_name(path)))
    if is_own or not _has_several_programs(files, assignment):
        return ""
    each = path / "*" if path.is_dir() else "what it unpacks to"
    return (
        f"{path} is graded as one student's, by its best copy; if it is a whole class, "
        f"add --roster, or grade {each}"
    )


def holds_a_class(
    path: Path, files: Listing, assignment: Assignment, roster: Roster
) -> bool:
    """Tell a folder or a zip of students from one student's own."""
    if not (path.is_dir() or is_zip_file(path)):
        return False
    inside = zip_entries(path) if is_zip_file(path) else files
    if assignment.program in inside:
        return False
    top = _past_wrappers(inside, roster)
    enrolled = [name for name in _children(inside, top) if roster.by_folder(name)]
    # Unless it holds several, otter7.zip is one student's, and so is a clone.
    if roster.by_folder(own_name(path)) or (path / ".git").exists():
        return len(enrolled) > 1
    return bool(enrolled) or _has_several_programs(files, assignment)


def _children(files: Listing, top: str) -> list[str]:
    """Return the folders and zips below a path, which is empty or ends in a slash."""
    below = (name.removeprefix(top) for name in files if name.startswith(top))
    heads = (name for name in below if "/" in name or contents.is_zip(name))
    return sorted({name.partition("/")[0] for name in heads})


def _past_wrappers(files: Listing, roster: Roster) -> str:
    """Return the path past a lone folder that is nobody's, as p4-submissions/ is."""
    top = ""
    while len(children := _children(files, top)) == 1:
        if contents.is_zip(children[0]) or roster.by_folder(children[0]):
            break
        top += f"{children[0]}/"
    return top


def members_of_folder(
    path: Path, files: Listing, assignment: Assignment, roster: Roster
) -> tuple[dict[Path, Submission], list[str]]:
    """Return the submissions in a class's folder, and the other files there."""
    top = path / _past_wrappers(files, roster)
    members, strays = {}, []
    for child in sorted(top.iterdir()):
        if child.name.startswith((".", "__MACOSX")):
            continue
        if child.is_dir() or is_zip_file(child):
            # Each is listed by itself, so that no link leads from one to another.
            folder = child if child.is_dir() else None
            members[child] = Submission(
                "", contents.of_path(child, assignment), folder=folder
            )
        else:
            strays.append(str(child))
    return members, strays


def members_of_zip(
    path: Path, roster: Roster
) -> tuple[dict[Path, Submission], list[str]]:
    """Return the submissions in a class's zip, and the other files there."""
    files = zip_entries(path)
    check_undamaged(list(files.values()))
    top = _past_wrappers(files, roster)
    own_files: dict[str, Listing] = {name: {} for name in _children(files, top)}
    strays = []
    for name, entry in files.items():
        child, _, rest = name.removeprefix(top).partition("/")
        if child in own_files and not name.endswith("/"):
            own_files[child][rest or child] = entry
        elif not name.endswith("/"):
            strays.append(name)
    return {path / name: Submission("", own) for name, own in own_files.items()}, strays
