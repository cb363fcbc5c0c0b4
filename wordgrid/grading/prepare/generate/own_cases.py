"""Record the cases of a lecturer's own assignment, or bring them up to date."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from wordgrid.common.console import Notes
from wordgrid.grading import own_layout, settings
from wordgrid.grading.case_files import CaseFiles, files_below
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Case, Ending
from wordgrid.grading.marker.judging.judge import judge
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.running import jobs, packages
from wordgrid.grading.marker.running.run import EVERY_NEW_FILE, Files, Outcome, as_text
from wordgrid.grading.marker.work.contents import MIB
from wordgrid.grading.marker.work.copies import Copy
from wordgrid.grading.marker.work.sources import base_name, imported_names, is_python
from wordgrid.grading.own_layout import CHECK_LIST, REQUIREMENTS
from wordgrid.grading.prepare.generate import own_checks, solution
from wordgrid.grading.prepare.generate.exercises import exercises
from wordgrid.grading.prepare.generate.ledger import Ledger
from wordgrid.grading.prepare.generate.recording import Recorder, effects

_MOST_MIB = 256  # of inputs, and likewise of data
_LARGEST_NEIGHBOUR = 16 * MIB  # that the solution is suspected of opening
_RECORDED = ("expected", "prompts", "status", "written")


class Given(NamedTuple):
    """What the command line names."""

    solution: Path
    inputs: Path | None
    data: Path | None
    checks: list[Path]


class Changes(NamedTuple):
    """The names of a folder's cases, by what has become of them."""

    added: list[str]
    updated: list[str]
    unchanged: list[str]


def record(given: Given, folder: Path, notes: Notes) -> Changes:
    """Write what a solution does with each case in a folder, and with any new ones."""
    # Take in what is given. Nothing is written until all of it has been tried.
    ledger, files = Ledger(folder), CaseFiles(folder)
    assignment = _assignment(given.solution, files)
    known = _case_names(files)
    copied = _take_in(_sources(given), files, ledger, notes)
    shared = own_layout.shared_run(files, assignment)
    packages.check(shared.packages)
    assignment = assignment._replace(packages=shared.packages)
    others = [path for path in (folder, given.inputs, given.data) if path]
    copy = solution.copy_at(given.solution, assignment, others)
    _check_data(copy, files)
    # Run the solution on every input and every check.
    recorder = Recorder(given.solution, copy, assignment)

    runs = own_layout.runs(files, shared._replace(read_back=EVERY_NEW_FILE))
    _check_arguments(files)
    blank = [Case(x, assignment, runs[x], ending=Ending.EITHER) for x in runs]
    outcomes = _outcomes(recorder, blank, copy, files) if blank else {}
    checks = own_checks.found(files, recorder.program, shared, runs, notes)
    cases = [_answered(case, outcomes[case.name]) for case in blank]

    # Work out the files that say what it did.
    recorded: Files = {}
    for name, outcome in outcomes.items():
        recorded |= own_layout.files_of(name, outcome)
    ours = {name: files.data(name) for name in copied} | _unedited(
        recorded, ledger, folder, notes
    )
    if checks:
        ours[CHECK_LIST] = own_layout.check_list(own_layout.check_files(files), checks)
    if settings.FILE not in files.paths:
        ours[settings.FILE] = _new_settings(assignment, cases, bool(checks), notes)
        assignment = settings.parse(ours[settings.FILE].decode()).assignment
    for doubt in _doubts(cases, assignment, copy, files):
        notes.add(doubt)

    # Write them, having first seen which cases that changes.
    outdated = [
        x
        for x in _recorded_for(runs, files)
        if x not in recorded and not ledger.is_edited(x)
    ]
    changed = [name for name, data in ours.items() if not ledger.holds(name, data)]
    touched = _cases_behind([*changed, *outdated], files) | {
        name for name, check in checks.items() if f"checks/{check.file}" in changed
    }
    ledger.update(ours, outdated)
    names = [*runs, *checks]
    return Changes(
        added=[name for name in names if name not in known],
        updated=[name for name in names if name in known and name in touched],
        unchanged=[name for name in names if name in known and name not in touched],
    )


# --- What is given


def _assignment(program: Path, files: CaseFiles) -> Assignment:
    if program.is_dir():
        raise ValueError(f"{program}: is a folder; name the program's own .py file")
    if not program.is_file():
        raise ValueError(f"{program}: not a folder or a file")
    if settings.FILE not in files.paths:
        if others := files.within("expected"):
            path = files.folder / "expected" / others[0]
            raise ValueError(f"{path}: exists; choose a new folder for --out")
        return settings.parse(settings.template(program.name)).assignment
    with files.reading(settings.FILE) as text:
        assignment = settings.parse(text).assignment
        if assignment.program != program.name:
            raise ValueError(f"program: is not {program.name}")
    return assignment


def _case_names(files: CaseFiles) -> set[str]:
    return {*files.within("expected"), *own_layout.listed_checks(files)[1]}


def _sources(given: Given) -> dict[str, Path]:
    """Return the staff's own files, by the names that they get in the folder."""
    sources = {}
    for part, folder in (("inputs", given.inputs), ("data", given.data)):
        for name, path in _files_in(folder).items() if folder else ():
            if part == "inputs" and "/" in name:
                raise ValueError(f"{path}: is in a folder; move it up or away")
            sources[f"{part}/{name}"] = path
    for path in given.checks:
        if not path.is_file():
            raise ValueError(f"{path}: not a file")
        sources[f"checks/{path.name}"] = path
    if given.solution.with_name(REQUIREMENTS).is_file():
        sources[REQUIREMENTS] = given.solution.with_name(REQUIREMENTS)
    return sources


def _files_in(folder: Path) -> dict[str, Path]:
    paths = files_below(folder)
    if not paths:
        raise ValueError(f"{folder}: is not a folder with files in it")
    if sum(path.stat().st_size for path in paths.values()) > _MOST_MIB * MIB:
        raise ValueError(f"{folder}: is past the limit of {_MOST_MIB} MiB")
    return paths


def _take_in(
    sources: dict[str, Path], files: CaseFiles, ledger: Ledger, notes: Notes
) -> list[str]:
    """Have new files stand for the folder's, and return the names of those that do."""
    taken = []
    for name, path in sources.items():
        own = files.folder / name
        if own.exists() and os.path.samefile(own, path):
            continue
        if ledger.is_edited(name) and not ledger.holds(name, path.read_bytes()):
            notes.add(f"{own} has been edited, so it stays; delete it to take {path}")
        else:
            files.paths[name] = path
            taken.append(name)
    return taken


def _check_data(copy: Copy, files: CaseFiles) -> None:
    for name in files.within("data"):
        if name in copy.sources:
            raise ValueError(
                f"{files.paths[f'data/{name}']}: is one of the solution's own modules, "
                "and would replace each student's; if all are to be given it, "
                "take it out of the solution's folder"
            )


def _check_arguments(files: CaseFiles) -> None:
    """Refuse a.args beside a.txt, which may be one case or two."""
    inputs = own_layout.inputs(files)
    for name in inputs:
        stem = name.rpartition(".")[0]
        if stem in inputs and not (inputs[stem].stdin or inputs[name].arguments):
            path = files.paths[f"inputs/{inputs[name].stdin}"]
            raise ValueError(
                f"{path}: name it {stem}.in if it is the input for {stem}.args; "
                "if the program opens it, it is for --data"
            )


# --- What the solution does


def _outcomes(
    recorder: Recorder, cases: list[Case], copy: Copy, files: CaseFiles
) -> dict[str, Outcome]:
    neighbours = _neighbours(copy, files)
    code = "\n".join(map(as_text, copy.sources.values()))

    def with_data(case: Case, data: Files) -> Outcome:
        run = case.run._replace(data=data)
        return recorder.program.attempt(case._replace(run=run)).outcome

    def missed_file(attempt: Attempt) -> str:
        """Return the fault of doing otherwise once it has a file that lies near it."""
        case, outcome = attempt.case, attempt.outcome
        told = [
            code,
            *case.run.arguments,
            as_text(case.run.stdin),
            attempt.printed,
            outcome.stderr,
        ]
        for name, read in neighbours.items():
            is_named = any(base_name(name) in text for text in told)
            if is_named and name not in outcome.written:
                other = with_data(case, case.run.data | {name: read()})
                if effects(other) != effects(outcome):
                    return (
                        f"looks for {name}, which no run is given; put that in --data"
                    )
        return ""

    outcomes = recorder.outcomes(cases, missed_file)
    if not any(x.stdout or x.status or x.written for x in outcomes):
        raise recorder.refusal(cases[0], "prints nothing")
    if cases[0].run.data and not files.within("checks"):
        without = jobs.results(cases, lambda case: effects(with_data(case, {})))
        if without == list(map(effects, outcomes)):
            raise recorder.refusal(
                cases[0], "prints the same without its data, as on all"
            )
    return {case.name: outcome for case, outcome in zip(cases, outcomes)}


def _neighbours(copy: Copy, files: CaseFiles) -> dict[str, Callable[[], bytes]]:
    """Return the files that the solution would find at home, and no run is given."""
    beside = {
        name: entry.read
        for name, entry in copy.files.items()
        if not is_python(name) and entry.size <= _LARGEST_NEIGHBOUR
    }
    among_inputs = {
        name: files.paths[f"inputs/{name}"].read_bytes
        for name in files.within("inputs")
        if "." in name
    }
    near = among_inputs | beside
    return {name: near[name] for name in near if f"data/{name}" not in files.paths}


def _answered(case: Case, outcome: Outcome) -> Case:
    return case._replace(
        expected=outcome.stdout, prompts=outcome.prompts, written=outcome.written
    )


def _new_settings(
    assignment: Assignment, cases: list[Case], has_checks: bool, notes: Notes
) -> bytes:
    found = exercises(cases) if cases else {}
    for slip, why in found.items():
        notes.add(f"a slip in {slip} costs 100, as {why}")
    parts = [part for part, has in (("output", cases), ("checks", has_checks)) if has]
    return settings.template(assignment.program, parts, found).encode()


def _doubts(
    cases: list[Case], assignment: Assignment, copy: Copy, files: CaseFiles
) -> Iterator[str]:
    if cases and "random" in imported_names(copy.reached()):
        yield (
            "the solution uses random, which is seeded alike in every run; "
            "tell students to draw their numbers in the same order"
        )
    inputs = own_layout.inputs(files)
    differing = []
    for case in cases:
        if answer := inputs[case.name].answer:
            staffs = Case(
                case.name, assignment, case.run, files.text(f"inputs/{answer}")
            )
            if not judge(
                staffs, Outcome(0, case.expected, prompts=case.prompts)
            ).passed:
                differing.append(answer)
    if differing:
        names = ", ".join(differing)
        yield f"the solution disagrees with {names}; what it prints is recorded"


# --- What is written


def _unedited(recorded: Files, ledger: Ledger, folder: Path, notes: Notes) -> Files:
    """Return the files that may be written. What staff have edited is the last word."""
    free = {}
    for name, data in recorded.items():
        if ledger.holds(name, data) or not ledger.is_edited(name):
            free[name] = data
        else:
            notes.add(
                f"{folder / name} is not as the solution has it, but may have been "
                "edited, so it stays; delete it to record it again"
            )
    return free


def _recorded_for(cases: Collection[str], files: CaseFiles) -> list[str]:
    """Return the files in the folder that say what some cases expect."""
    parted = ((name, name.split("/")) for name in files.paths if "/" in name)
    return [
        name for name, (part, case, *_) in parted if part in _RECORDED and case in cases
    ]


def _cases_behind(names: list[str], files: CaseFiles) -> set[str]:
    """Return the cases that some of the folder's files belong to."""
    changed = set(names)
    cases = {name.split("/")[1] for name in names if name.startswith(_RECORDED)}
    for case, given in own_layout.inputs(files).items():
        if any(f"inputs/{file}" in changed for file in given):
            cases.add(case)
    return cases
