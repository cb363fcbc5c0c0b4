"""The case folder of a lecturer's own assignment, both to read and to write.

assignment.ini, requirements.txt
inputs/NAME        the standard input; or NAME.in
inputs/NAME.args   the arguments
expected/NAME      what must be printed
prompts/NAME       which of that is prompts, and what is typed after each
status/NAME        the solution's exit status, unless it is 0
written/NAME/      the files that must be left
data/              files for every run
checks/            the staff's own tests, which checks.json lists
"""

from __future__ import annotations

import json
import shlex
from hashlib import sha256
from typing import Any, NamedTuple

from wordgrid.grading import settings
from wordgrid.grading.case_files import CaseFiles, in_order
from wordgrid.grading.marker.assignment import Assignment, Slip
from wordgrid.grading.marker.cases import Case, Check, Ending, cleaned, is_text
from wordgrid.grading.marker.judging import lines, slips
from wordgrid.grading.marker.plan import Plan
from wordgrid.grading.marker.running import packages
from wordgrid.grading.marker.running.run import Files, Outcome, Prompt, Run, as_text
from wordgrid.grading.marker.unit_tests import checks

REQUIREMENTS, CHECK_LIST = "requirements.txt", "checks.json"
_ANSWERS = (".out", ".ans")


class Input(NamedTuple):
    """The files of one case, by their names within inputs/. Any may be lacking."""

    stdin: str = ""
    arguments: str = ""
    answer: str = ""  # as staff keep it beside NAME.in; only `generate` looks at that


def plan(files: CaseFiles) -> Plan:
    """Return the plan that a folder holds."""
    with files.reading(settings.FILE) as text:
        assignment, rubric = settings.parse(text)
    shared = shared_run(files, assignment)
    written = _written(files)
    cases = [
        _case(files, name, assignment, run, written.get(name, []))
        for name, run in runs(files, shared).items()
    ]
    cases += _checks(files, assignment, shared)
    if not cases:
        raise ValueError(f"{files.folder}: no cases; expected inputs/*")
    assignment = knowing(cases, assignment)
    return Plan(assignment, [x._replace(assignment=assignment) for x in cases], rubric)


def knowing(cases: list[Case], assignment: Assignment) -> Assignment:
    """Return an assignment with what only its cases, all together, can show."""
    answers = [text for case in cases for text in answers_of(case)]
    costs = dict(assignment.slips)
    # "Amount due:" and "Change owed:" tell lines apart, so then a label is an answer.
    if len(slips.labels_in(answers)) > 1:
        del costs[Slip.LABELS]
    needed = cases[0].run.packages + (("pytest",) if checks.need_pytest(cases) else ())
    return assignment._replace(slips=costs, answers=tuple(answers), packages=needed)


def answers_of(case: Case) -> list[str]:
    """Return what a case must print, less its prompts, and each text it must write."""
    printed = lines.without_prompts(case.expected_text, case.prompts).text
    written = [as_text(cleaned(x)) for x in case.written.values() if is_text(x)]
    return [printed, *written]


def shared_run(files: CaseFiles, assignment: Assignment) -> Run:
    """Return what every case's run has."""
    data = {name: files.data(f"data/{name}") for name in files.within("data")}
    for name in assignment.file_names:
        if name in data:
            path = files.paths[f"data/{name}"]
            raise ValueError(f"{path}: would replace each student's own")
    allowed: tuple[str, ...] = ()
    if REQUIREMENTS in files.paths:
        with files.reading(REQUIREMENTS) as text:
            allowed = packages.listed(text)
    return Run(assignment.program, data=data, packages=allowed)


def inputs(files: CaseFiles) -> dict[str, Input]:
    """Return each case's files, by its name."""
    names = [name for name in files.within("inputs") if "/" not in name]
    present = set(names)
    found: dict[str, Input] = {}
    for file in names:
        stem, dot, ending = file.rpartition(".")
        name, field = file, "stdin"
        if stem and f"expected/{file}" not in files.paths:  # or it is a case as it is
            if dot + ending in _ANSWERS and f"{stem}.in" in present:
                name, field = stem, "answer"
            elif ending in ("in", "args"):
                name, field = stem, "stdin" if ending == "in" else "arguments"
        if other := getattr(found.get(name), field, ""):
            path = files.paths[f"inputs/{file}"]
            raise ValueError(f"{path}: is for the case {name}, and so is {other}")
        found[name] = found.get(name, Input())._replace(**{field: file})
    return {name: found[name] for name in in_order(found)}


def runs(files: CaseFiles, shared: Run) -> dict[str, Run]:
    """Return each case's run, by its name."""
    found = {}
    for name, given in inputs(files).items():
        run = shared
        if given.stdin:
            run = run._replace(stdin=files.text(f"inputs/{given.stdin}"))
        if given.arguments:
            with files.reading(f"inputs/{given.arguments}") as text:
                run = run._replace(arguments=_arguments(text))
        found[name] = run
    return found


def _arguments(text: str) -> tuple[str, ...]:
    if "\n" in text.strip():
        raise ValueError("has several lines; put all the arguments on one")
    return tuple(shlex.split(text.replace("\xa0", " ").replace("\u200b", "")))


def _written(files: CaseFiles) -> dict[str, list[str]]:
    """Return the names of the files that each case must leave."""
    by_case: dict[str, list[str]] = {}
    for path in files.within("written"):
        case, slash, name = path.partition("/")
        if slash:
            by_case.setdefault(case, []).append(name)
    return by_case


def _case(
    files: CaseFiles, name: str, assignment: Assignment, run: Run, written: list[str]
) -> Case:
    expected = files.expected(name, name)
    return Case(
        name,
        assignment,
        run._replace(read_back=tuple(written)),
        expected,
        ending=_ending(files, f"status/{name}"),
        prompts=lines.located(_prompts(files, f"prompts/{name}"), expected.decode()),
        written={file: files.data(f"written/{name}/{file}") for file in written},
    )


def _ending(files: CaseFiles, name: str) -> Ending:
    if name not in files.paths:
        return Ending.SUCCESS
    with files.reading(name) as text:
        if not text.strip().isdecimal():
            raise ValueError("is not an exit status, such as 1")
        return Ending.FAILURE if int(text) else Ending.SUCCESS


def _prompts(files: CaseFiles, name: str) -> list[Prompt]:
    if name not in files.paths:
        return []
    with files.reading(name) as text:
        try:
            rows = [json.loads(line) for line in text.split("\n") if line.strip()]
            return [Prompt(int(at), str(x), typed) for at, x, typed in rows]
        except (ValueError, TypeError):
            raise ValueError('is not lines such as [0, "Age: ", "7"]') from None


def files_of(name: str, outcome: Outcome) -> Files:
    """Return the files that make an outcome what a case expects."""
    files = {f"expected/{name}": outcome.stdout}
    if outcome.prompts:
        rows = (json.dumps(each, ensure_ascii=False) for each in outcome.prompts)
        files[f"prompts/{name}"] = "".join(f"{row}\n" for row in rows).encode()
    if outcome.status:
        files[f"status/{name}"] = f"{outcome.status}\n".encode()
    return files | {f"written/{name}/{x}": data for x, data in outcome.written.items()}


def check_files(files: CaseFiles) -> Files:
    """Return the staff's test files, and any that those need."""
    return {name: files.data(f"checks/{name}") for name in files.within("checks")}


def check_list(tests: Files, found: dict[str, Check]) -> bytes:
    """Return the file that lists the checks in some test files."""
    listed = {name: check._asdict() for name, check in found.items()}
    text = json.dumps({"digest": _digest(tests), "checks": listed}, indent=1)
    return f"{text}\n".encode()


def listed_checks(files: CaseFiles) -> tuple[str, dict[str, Check]]:
    """Return a digest of the test files as they were listed, and their checks."""
    try:
        listed = json.loads(files.text(CHECK_LIST))
        return listed["digest"], {x: _check(y) for x, y in listed["checks"].items()}
    except (LookupError, ValueError, TypeError, AttributeError):
        return "", {}


def _check(fields: dict[str, Any]) -> Check:
    check = Check(**fields)
    return check._replace(skipped=tuple(check.skipped), modules=tuple(check.modules))


def _checks(files: CaseFiles, assignment: Assignment, shared: Run) -> list[Case]:
    tests = check_files(files)
    if not tests:
        return []
    digest, found = listed_checks(files)
    if digest != _digest(tests):  # A test that has been renamed would fail everyone.
        raise ValueError(
            f"{files.folder / 'checks'}: is not as {CHECK_LIST} lists it; "
            "run generate again, to try it on your solution"
        )
    run = shared._replace(files=tests)
    return [Case(name, assignment, run, check=check) for name, check in found.items()]


def _digest(tests: Files) -> str:
    texts = [(name, cleaned(data)) for name, data in tests.items()]
    return sha256(ascii(texts).encode()).hexdigest()
