"""Grade one submission or a whole class."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from wordgrid.cases import Case, trials
from wordgrid.grade import listing, marks, reports, runner, students
from wordgrid.grade.marks import Marks
from wordgrid.grade.students import Student
from wordgrid.grade.verdict import Verdict, printable

_AT_ONCE = 3  # students, so that one who loops does not leave the other cores idle

Scores = dict[str, list[Verdict]]  # by the name of the submission


def each(enrolled: Sequence[Student], mark: Callable[[Student], Marks]) -> list[Marks]:
    """Mark every student, showing progress for a class. Any failure ends all runs."""
    pool = ThreadPoolExecutor(_AT_ONCE)
    done = []
    try:
        for student, job in zip(enrolled, [pool.submit(mark, s) for s in enrolled]):
            while not job.done():
                wait([job], 0.2)  # Windows hears Ctrl-C only between waits.
            done.append(job.result())
            if len(enrolled) > 1:
                progress = f"[{len(done)}/{len(enrolled)}] {printable(student.name)}"
                print(progress, file=sys.stderr)
    finally:
        runner.cancelled.set()
        pool.shutdown(cancel_futures=True)
        runner.cancelled.clear()
    return done


def grade(submissions: list[Path], cases: list[Case], seconds: float) -> Scores:
    """Return the verdict on every case for each submission's folder."""
    folders = {os.path.abspath(folder): folder for folder in submissions}.values()
    enrolled = students.named({path: listing.of_folder(path) for path in folders})
    to_run, limits = trials(cases), runner.Limits(seconds)
    points = marks.scheme(to_run, is_rubric=False)
    done = each(enrolled, lambda s: marks.mark(s.files, to_run, limits, points, {}))
    return {student.name: marked.verdicts for student, marked in zip(enrolled, done)}


def explanations(verdicts: list[Verdict]) -> Iterator[str]:
    """Yield the FAIL lines and the closing count for a single submission."""
    return filter(None, reports.report(Marks(verdicts, marks.case_parts(verdicts))))


def table(scores: Scores) -> Iterator[str]:
    """Yield a line for each submission: its score and its kinds of failure."""
    return reports.table(_rows(scores))


def as_csv(scores: Scores, cases: list[Case]) -> bytes:
    """Return a spreadsheet: each submission's score, then 1 or 0 for each case."""
    return reports.spreadsheet(_rows(scores), [case.name for case in cases])


def _rows(scores: Scores) -> reports.Rows:
    return [
        (Student(name, {}), Marks(verdicts, marks.case_parts(verdicts)))
        for name, verdicts in scores.items()
    ]
