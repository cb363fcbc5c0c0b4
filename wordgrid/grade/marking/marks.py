"""Turn a submission's attempts into points."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from typing import NamedTuple

from wordgrid.cases import Trial
from wordgrid.grade import feedback, rubric
from wordgrid.grade.feedback.finding import Finding
from wordgrid.grade.handed_in.contents import Listing
from wordgrid.grade.running import runner
from wordgrid.grade.running.verdict import (
    Attempt,
    Program,
    Unmarked,
    Verdict,
    printable,
)

VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")


class Scheme(NamedTuple):
    """The most points for each case or, in a rubric, for each of its parts."""

    points: dict[str, float]
    is_rubric: bool = False


class Part(NamedTuple):
    """The points for a case or for a part of a rubric, and why any were lost."""

    name: str
    score: float
    most: float
    why: str = ""


class Marks(NamedTuple):
    """All that is known of a graded submission."""

    verdicts: list[Verdict]
    parts: list[Part]
    is_rubric: bool = False
    feedback: Mapping[str, str] = {}  # by when it may be seen
    unmarked: str = ""  # a failure of ours, after which there is no score
    mistakes: Sequence[Finding] = ()

    @property
    def score(self) -> float:
        """The points earned."""
        return rounded(sum(part.score for part in self.parts))

    @property
    def most(self) -> float:
        """The points that there were to earn."""
        return rounded(sum(part.most for part in self.parts))


def scheme(
    trials: list[Trial], is_rubric: bool, weights: Sequence[tuple[str, float]] = ()
) -> Scheme:
    """Return the usual points, as changed by some (pattern, points)."""
    points: dict[str, float] = {trial.name: 1 for trial in trials}
    if is_rubric:
        if len({trial.program for trial in trials}) > 1:
            raise ValueError("--rubric needs a folder with one course's cases")
        points = dict(trials[0].course.rubric)
    for pattern, weight in weights:
        names = [name for name in points if fnmatchcase(name, pattern)]
        if not names:
            among = f"part; they are {', '.join(points)}" if is_rubric else "case"
            raise ValueError(f"--weight {pattern!r} matches no {among}")
        points.update(dict.fromkeys(names, rounded(weight)))
    return Scheme(points, is_rubric)


def mark(
    files: Listing,
    trials: list[Trial],
    limits: runner.Limits,
    points: Scheme,
    visibility: Mapping[str, str],
) -> Marks:
    """Run a submission on every trial, and return its marks.

    A case that `visibility` omits is hidden, and so is not explained.
    """
    names = dict.fromkeys(trial.program for trial in trials)
    programs = {name: Program(files, name, limits) for name in names}

    def attempt(trial: Trial) -> Attempt:
        return programs[trial.program].attempt(trial)

    done: dict[str, Attempt] = {}
    told = {}
    made: list[Finding] = []
    # A spare user's processes are all ended after each run, so those cannot overlap.
    with ThreadPoolExecutor(runner.CORES if limits.user is None else 1) as pool:
        # What is visible goes first, so that it cannot repeat what a hidden case read.
        for when in VISIBILITIES:
            group = [t for t in trials if visibility.get(t.name, "hidden") == when]
            tried = list(pool.map(attempt, group))
            done |= {each.trial.name: each for each in tried}
            found = feedback.mistakes(tried)
            made += [finding for group in found.values() for finding in group]
            if when != "hidden":
                told[when] = feedback.explain(tried, attempt, found)

    attempts = [done[trial.name] for trial in trials]
    verdicts = [attempt.verdict for attempt in attempts]
    marked = Marks(verdicts, [], points.is_rubric, told, mistakes=made)
    if not points.is_rubric:
        return marked._replace(parts=case_parts(verdicts, points))
    parts, unmarked = [], ""
    program = programs[trials[0].program]
    for name, most in points.points.items():
        try:
            share, why = rubric.credit(name, program, attempts) if most else (1, "")
            parts.append(Part(name, rounded(share * most), most, printable(why)))
        except Unmarked as error:
            unmarked = printable(str(error))
    return marked._replace(parts=parts, unmarked=unmarked)


def case_parts(verdicts: Sequence[Verdict], points: Scheme | None = None) -> list[Part]:
    """Return each case's points: all of them if it passed, and by default one."""
    worth = [points.points[verdict.name] if points else 1 for verdict in verdicts]
    return [Part(v.name, n if v.passed else 0, n) for v, n in zip(verdicts, worth)]


def rounded(points: float) -> float:
    """Return points to two places, as a whole number if they are one."""
    points = round(points, 2)
    return int(points) if points == int(points) else points
