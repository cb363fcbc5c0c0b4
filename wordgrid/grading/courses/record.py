"""The record of a course that comes with wordgrid, and the layout of its cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from wordgrid.grading import courses
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Case, Ending
from wordgrid.grading.marker.plan import Criterion, Feedback
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.running.run import Files, Run


class Course(NamedTuple):
    """Its cases are inputs/PREFIXx and expected/PREFIXx, as `make check` has them."""

    name: str
    assignment: Assignment  # which has the prefix of the inputs
    output_prefix: str
    rubric: Mapping[str, Criterion]
    feedback: Feedback
    # Whether an output with this last line must end in a line break.
    ends_with_break: Callable[[str], bool]
    unreached: Callable[[Attempt], Iterable[Case]] = lambda attempt: ()
    ending: Callable[[Case], Ending] = lambda case: Ending.SUCCESS

    def is_case(self, name: str) -> bool:
        """Tell a case's input from the data beside it, which end in .txt."""
        is_data = name.endswith(".txt")
        return name.startswith(self.assignment.input_prefix) and not is_data

    def output_name(self, case: str) -> str:
        """Return the name of a case's expected file."""
        return self.output_prefix + case.removeprefix(self.assignment.input_prefix)

    def case(self, name: str, stdin: bytes, files: Files, expected: bytes) -> Case:
        """Return a case, with any final line break that an editor has dropped."""
        last_line = expected.rpartition(b"\n")[2].decode(errors="replace")
        if last_line and self.ends_with_break(last_line):
            expected += b"\n"
        run = Run(self.assignment.program, stdin=stdin, files=files)
        case = Case(name, self.assignment, run, expected)
        return case._replace(ending=self.ending(case))


def every_course() -> dict[str, Course]:
    """Return the courses that are here, by name. A checker has only its own."""
    names = sorted(each.name for each in iter_modules(courses.__path__) if each.ispkg)
    return {x: import_module(f"{courses.__name__}.{x}").COURSE for x in names}
