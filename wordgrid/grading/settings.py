"""A lecturer's own assignment, whose record is an assignment.ini beside its cases."""

from __future__ import annotations

import configparser
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment, Slip
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.marks import MOST_POINTS, rounded
from wordgrid.grading.marker.plan import Criterion
from wordgrid.grading.marker.rubric import credit, header
from wordgrid.grading.marker.unit_tests import catching

FILE = "assignment.ini"

_FILE_KEYS = ("program", "module", "tests")
_TRAILING_SPACES = {"exact": 100, "ignore": 0}  # as that key of [assignment] costs them
_PARTS = {
    "output": credit.output,
    "checks": credit.checks,
    "tests": catching.credit,
    "files": credit.files,
    "header": header.credit,
}
_TESTED_BY: dict[str, Callable[[list[Case]], bool]] = {
    "output": lambda cases: not all(case.check for case in cases),
    "checks": lambda cases: any(case.check for case in cases),
}
_KEYS = {
    "assignment": [*_FILE_KEYS, "trailing_spaces", "tolerance"],
    "slips": [slip.value for slip in Slip],
    "points": list(_PARTS),
}
_USUAL_POINTS = {"output": "100"}
_PYTHON_FILE = re.compile(r"\w[\w .()+-]*\.py")
_POINTS = re.compile(r"\d+(\.\d*)?|\.\d+")
_TOLERANCE = re.compile(rf"({_POINTS.pattern})([eE]-?\d\d?)?")

# What `generate` says that each slip costs, and an example of it
_USUAL_SLIPS = {
    Slip.PROMPTS: (0, 'input("Age? ") or input() for input("Age: ")'),
    Slip.TRAILING_SPACES: (0, '"5 " for "5"'),
    Slip.BLANK_LINES: (0, "one more or fewer, or no final line break"),
    Slip.ROUNDING: (0, "0.30000000000000004 for 0.3"),
    Slip.SPACING: (20, '"Total:5" for "Total: 5"'),
    Slip.CAPITALS: (20, '"yes" for "Yes"'),
    Slip.LABELS: (20, '"5" or "Sum = 5" for "Total: 5"'),
    Slip.NUMBERS: (20, "7.5 for 7.50"),
    Slip.EXTRA_LINES: (20, '"Try again" before the answer'),
}
_TEMPLATE = """\
[assignment]
program = {program}
# tolerance = 0.01

[slips]                # the percentage of a case that each costs
{slips}

# What --rubric marks. The parts are output, checks, tests, files and header.
[points]
{points}
"""


class Settings(NamedTuple):
    """What the file says."""

    assignment: Assignment
    rubric: dict[str, Criterion]


def template(
    program: str, parts: Sequence[str] = ("output",), exercises: Mapping[Slip, str] = {}
) -> str:
    """Return the file for a program. Each of the `exercises` comes with its reason."""
    _check_name("program", program)
    slips = []
    for slip, (cost, example) in _USUAL_SLIPS.items():
        if slip in exercises:
            slips.append(f"# This is the exercise here, as {exercises[slip]}.")
        setting = f"{slip} = {100 if slip in exercises else cost}"
        slips.append(f"{setting:22} # {example}")
    points = (f"{part} = {100 // len(parts)}" for part in parts)
    return _TEMPLATE.format(
        program=program, slips="\n".join(slips), points="\n".join(points)
    )


def parse(text: str) -> Settings:
    """Return the assignment that a text describes."""
    sections = _sections(text)
    settings = sections.get("assignment", {})
    files = {key: settings[key] for key in _FILE_KEYS if settings.get(key)}
    if "program" not in files:
        raise ValueError("program: is missing from [assignment]")
    for key, name in files.items():
        _check_name(key, name)
    if "tests" in files and list(files.values()).count(files["tests"]) > 1:
        raise ValueError("tests: must be a file of its own")

    points = sections.get("points") or _USUAL_POINTS
    rubric = {
        x: Criterion(_number(x, points[x]), _PARTS[x], _TESTED_BY.get(x, bool))
        for x in points
    }
    if "tests" in rubric and not {"module", "tests"} <= set(files):
        raise ValueError("tests: its points need module and tests in [assignment]")
    assignment = Assignment(
        program=files["program"],
        module=files.get("module", ""),
        tests=files.get("tests", ""),
        slips=_costs(sections.get("slips", {}), settings.get("trailing_spaces", "")),
        tolerance=_tolerance(settings.get("tolerance") or "0"),
        may_add_last_break=True,
    )
    return Settings(assignment, rubric)


def _costs(listed: dict[str, str], spaces: str) -> dict[Slip, float]:
    """Return what each slip costs. One that is not listed costs all."""
    costs = {slip: _percentage(slip, listed.get(slip.value, "100")) for slip in Slip}
    if spaces:
        _check_among(spaces.lower(), _TRAILING_SPACES, f"trailing_spaces: {spaces!r}")
        cost = _TRAILING_SPACES[spaces.lower()]
        if Slip.TRAILING_SPACES.value in listed and cost != costs[Slip.TRAILING_SPACES]:
            raise ValueError("trailing_spaces: [assignment] and [slips] disagree on it")
        costs[Slip.TRAILING_SPACES] = cost
    return costs


def _percentage(slip: Slip, text: str) -> float:
    number = text.removesuffix("%").rstrip()
    if not _POINTS.fullmatch(number) or float(number) > 100:
        raise ValueError(f"{slip}: {text[:60]!r} is not a percentage from 0 to 100")
    return float(number)


def _tolerance(text: str) -> Decimal:
    if not _TOLERANCE.fullmatch(text):
        raise ValueError(f"tolerance: {text[:60]!r} is not a number such as 0.01")
    return Decimal(text)


def _sections(text: str) -> dict[str, dict[str, str]]:
    """Return the values by section and key, all of which must be known."""
    parser = configparser.ConfigParser(
        interpolation=None, inline_comment_prefixes=("#", ";"), default_section=""
    )
    try:
        # No value has several lines, so an indent must not continue the one above.
        parser.read_file(map(str.strip, text.replace("\u200b", "").splitlines()))
    except configparser.MissingSectionHeaderError as error:
        raise ValueError(f"line {error.lineno}: needs [assignment] above it") from None
    except configparser.ParsingError as error:
        number, line = error.errors[0]
        raise ValueError(f"line {number}: {line[:60]} is not KEY = VALUE") from None
    except configparser.DuplicateOptionError as error:
        raise ValueError(f"{error.option}: is there twice") from None
    except configparser.DuplicateSectionError as error:
        raise ValueError(f"[{error.section}]: is there twice") from None

    sections: dict[str, dict[str, str]] = {}
    for typed in parser.sections():
        name = typed.strip().lower()
        _check_among(name, _KEYS, f"the section [{typed[:60]}]")
        for key in parser[typed]:
            _check_among(key, _KEYS[name], f"{key[:60]}: this key of [{name}]")
        sections.setdefault(name, {}).update(parser[typed])
    return sections


def _check_among(value: str, known: Collection[str], what: str) -> None:
    if value not in known:
        raise ValueError(f"{what} is none of {', '.join(known)}")


def _check_name(key: str, name: str) -> None:
    if not _PYTHON_FILE.fullmatch(name):
        wanted = "a file's name without folder or quotes, such as lab3.py"
        raise ValueError(f"{key}: {name[:60]!r} is not {wanted}")


def _number(key: str, text: str) -> float:
    if not _POINTS.fullmatch(text) or float(text) >= MOST_POINTS:
        raise ValueError(f"{key}: {text[:60]!r} is not a number of points")
    return rounded(float(text))
