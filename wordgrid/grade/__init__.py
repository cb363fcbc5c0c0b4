"""Grade one submission or a whole class.

A submission passes through these folders, in this order:

    staff/      who handed in what; and afterwards the class's table and CSV
    handed_in/  which of one student's files are the program
    running/    a run of it on a case, and the verdict on that
    feedback/   what went wrong, in words for the student
    rubric/     the share of each part that is earned
    marking/    the points, the report and Gradescope's results

All but staff/ also go into the checker and the autograder.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from wordgrid.cases import Case, trials
from wordgrid.grade.handed_in import contents
from wordgrid.grade.marking import marks, report
from wordgrid.grade.marking.marks import Marks
from wordgrid.grade.running import jobs, runner
from wordgrid.grade.running.verdict import Verdict, printable
from wordgrid.grade.staff import students, tables
from wordgrid.grade.staff.student import Student

Scores = dict[str, list[Verdict]]  # by the name of the submission


def each(enrolled: Sequence[Student], mark: Callable[[Student], Marks]) -> list[Marks]:
    """Mark every student, showing progress for a class. Any failure ends all runs."""

    def show_progress(count: int) -> None:
        name = printable(enrolled[count - 1].name)
        print(f"[{count}/{len(enrolled)}] {name}", file=sys.stderr)

    return jobs.each(enrolled, mark, show_progress if len(enrolled) > 1 else None)


def grade(submissions: list[Path], cases: list[Case], seconds: float) -> Scores:
    """Return the verdict on every case for each submission's folder."""
    folders = {os.path.abspath(folder): folder for folder in submissions}.values()
    enrolled = students.named(
        {path: Student("", contents.of_folder(path)) for path in folders}
    )
    to_run, limits = trials(cases), runner.Limits(seconds)
    points = marks.scheme(to_run, is_rubric=False)
    done = each(enrolled, lambda s: marks.mark(s.files, to_run, limits, points, {}))
    return {student.name: marked.verdicts for student, marked in zip(enrolled, done)}


def explanations(verdicts: list[Verdict]) -> Iterator[str]:
    """Yield the FAIL lines and the closing count for a single submission."""
    return filter(None, report.report(Marks(verdicts, marks.case_parts(verdicts))))


def table(scores: Scores) -> Iterator[str]:
    """Yield a line for each submission: its score and its kinds of failure."""
    return tables.table(_rows(scores))


def as_csv(scores: Scores, cases: list[Case]) -> bytes:
    """Return a spreadsheet: each submission's score, then 1 or 0 for each case."""
    return tables.spreadsheet(_rows(scores), [case.name for case in cases])


def _rows(scores: Scores) -> tables.Rows:
    return [
        (Student(name, {}), Marks(verdicts, marks.case_parts(verdicts)))
        for name, verdicts in scores.items()
    ]
