"""A lecturer's own assignment, whose record is an assignment.ini beside its cases."""

from __future__ import annotations

import configparser
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.marks import MOST_POINTS, rounded
from wordgrid.grading.marker.plan import Criterion
from wordgrid.grading.marker.rubric import credit, header
from wordgrid.grading.marker.unit_tests import catching

FILE = "assignment.ini"

_FILE_KEYS = ("program", "module", "tests")
_TRAILING_SPACES = {"exact": False, "ignore": True}
_PARTS = {
    "output": credit.output,
    "tests": catching.credit,
    "files": credit.files,
    "header": header.credit,
}
_KEYS = {"assignment": [*_FILE_KEYS, "trailing_spaces"], "points": list(_PARTS)}
_USUAL_POINTS = {"output": "100"}
_PYTHON_FILE = re.compile(r"\w[\w .()+-]*\.py")
_POINTS = re.compile(r"\d+(\.\d*)?|\.\d+")

_TEMPLATE = """\
[assignment]
program = {program}
# trailing_spaces = ignore
# module = stats.py
# tests = stats_tests.py

# What --rubric marks. The parts are output, tests, files and header.
[points]
output = 100
"""


class Settings(NamedTuple):
    """What the file says."""

    assignment: Assignment
    rubric: dict[str, Criterion]


def template(program: str) -> str:
    """Return the file for a program, with the other keys there to be switched on."""
    _check_name("program", program)
    return _TEMPLATE.format(program=program)


def read(path: Path) -> Settings:
    """Return the assignment in a file. A ValueError names the file and the key."""
    try:
        return parse(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path}: is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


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
    spaces = settings.get("trailing_spaces") or "exact"
    _check_among(spaces.lower(), _TRAILING_SPACES, f"trailing_spaces: {spaces!r}")

    points = sections.get("points") or _USUAL_POINTS
    rubric = {x: Criterion(_number(x, points[x]), _PARTS[x]) for x in points}
    if "tests" in rubric and not {"module", "tests"} <= set(files):
        raise ValueError("tests: its points need module and tests in [assignment]")
    assignment = Assignment(
        program=files["program"],
        module=files.get("module", ""),
        tests=files.get("tests", ""),
        allows_trailing_spaces=_TRAILING_SPACES[spaces.lower()],
        may_add_last_break=True,
    )
    return Settings(assignment, rubric)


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
