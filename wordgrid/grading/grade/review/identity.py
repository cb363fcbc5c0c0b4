"""Which assignment some marks were typed for, though two may both be main.py.

It is known by its cases, and by its folder's name. Two are the same if they share
most of those, so a case may be added or mended, and the folder may be moved.
"""

from __future__ import annotations

import ast
from hashlib import sha256
from typing import NamedTuple

from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging.lines import without_prompts
from wordgrid.grading.marker.judging.outputs import ink
from wordgrid.grading.marker.unit_tests.withholding import tests_in

_MOST_SAVED = 32  # prints of cases, in each row of a saved file


class Identity(NamedTuple):
    """An assignment's name for people, and its fingerprints."""

    name: str
    program: str
    prints: list[str]  # the name's comes first

    @property
    def title(self) -> str:
        """What the page is called."""
        return f"{self.name}: {self.program}"

    @property
    def tag(self) -> str:
        """What goes with each edit."""
        return f"{self.title} #{'.'.join(self.prints[: 1 + _MOST_SAVED])}"

    def has(self, tag: str) -> bool:
        """Tell whether a tag is this assignment's. drafts.js has the same rule."""
        theirs = tag.rpartition("#")[2].split(".")
        shared = set(theirs).intersection(self.prints)
        return len(shared) > min(len(theirs), len(self.prints)) / 2


def identity_of(folder: CaseFolder) -> Identity:
    """Return the identity of some cases."""
    path, program = folder.path.resolve(), folder.plan.assignment.program
    # The manual calls every such folder "cases".
    name = f"{path.parent.name}/cases" if path.name == "cases" else path.name
    sources = {
        x.check.file: x.run.files[x.check.file] for x in folder.plan.cases if x.check
    }
    tests = {
        (file, test): ast.dump(code)
        for file, source in sources.items()
        for test, code, _ in tests_in(ast.parse(source))
    }
    prints = {_print(_gist(case, tests)) for case in folder.plan.cases}
    return Identity(name, program, [_print([path.name, program]), *sorted(prints)])


def _gist(case: Case, tests: dict[tuple[str, str], str]) -> object:
    """Return what a case asks and answers, less what is only wording."""
    if case.check:
        return case.name, tests.get((case.check.file, case.check.test))
    answer = ink(without_prompts(case.expected_text, case.prompts).text).casefold()
    return case.run.stdin, case.run.arguments, answer, case.written


def _print(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:6]
