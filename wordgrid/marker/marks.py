"""Turn a submission's attempts into points."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from typing import NamedTuple

from wordgrid.console import abridged, printable
from wordgrid.marker import feedback
from wordgrid.marker.cases import Trial, assignments_of
from wordgrid.marker.feedback.finding import Finding
from wordgrid.marker.handed_in.contents import Listing, Unusable
from wordgrid.marker.rubric.credit import Credit
from wordgrid.marker.rubric.structure import (
    UnreadableError,
)
from wordgrid.marker.running import runner
from wordgrid.marker.running.verdict import Attempt, Program, Unmarked, Verdict

VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")
STYLE = "style"  # the part that a person marks
MOST_POINTS = 1e9  # Nobody means more, and it keeps "inf" out.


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
    notice: str = ""


class Marks(NamedTuple):
    """All that is known of a graded submission."""

    verdicts: list[Verdict]
    parts: list[Part]
    is_rubric: bool = False
    feedback: Mapping[str, str] = {}  # by when it may be seen
    unmarked: str = ""  # a failure of ours, after which there is no score
    mistakes: Sequence[Finding] = ()
    notices: Sequence[str] = ()  # about what was handed in, for student and staff
    solves_any: bool = False
    # The rest come from the staff.
    penalty: float = 0  # points, for lateness
    penalty_sum: str = ""  # how those were worked out
    adjust: float = 0
    comment: str = ""
    awaits_style: bool = False  # and so has no score yet

    @property
    def earned(self) -> float:
        """The points for the work itself."""
        return rounded(sum(part.score for part in self.parts))

    @property
    def score(self) -> float:
        """The points that are given."""
        return rounded(max(self.earned - self.penalty + self.adjust, 0))

    @property
    def most_without_style(self) -> float:
        """The points that there were to earn before a person looks at the work."""
        return rounded(sum(part.most for part in self.parts if part.name != STYLE))

    @property
    def most(self) -> float:
        """The points that there were to earn."""
        return rounded(sum(part.most for part in self.parts))


def scheme(
    trials: list[Trial], is_rubric: bool, weights: Sequence[tuple[str, float]]
) -> Scheme:
    """Return the usual points, as changed by some (pattern, points)."""
    points: dict[str, float] = {trial.name: 1 for trial in trials}
    if is_rubric:
        if len({trial.program for trial in trials}) > 1:
            raise ValueError("--rubric needs a folder with one course's cases")
        points = {
            name: part.points for name, part in trials[0].assignment.rubric.items()
        }
    for pattern, weight in weights:
        names = matching(pattern, points)
        if not names:
            among = f"part; they are {', '.join(points)}" if is_rubric else "case"
            if pattern == STYLE:
                among += f", and {STYLE} needs `grade` with --rubric and --roster"
            raise ValueError(f"--weight {pattern!r} matches no {among}")
        points.update(dict.fromkeys(names, rounded(weight)))
    if is_rubric:
        _check_parts_are_tested(trials, points)
    return Scheme(points, is_rubric)


def matching(pattern: str, names: Collection[str]) -> list[str]:
    """Return the names that fit a pattern. One such as a[1] may be a name itself."""
    if pattern in names:
        return [pattern]
    return [name for name in names if fnmatchcase(name, pattern)]


def _check_parts_are_tested(trials: list[Trial], points: dict[str, float]) -> None:
    for part, criterion in trials[0].assignment.rubric.items():
        if points[part] and not criterion.is_tested(trials):
            raise ValueError(
                f"no case tests the part {part!r}; add one, "
                f"or leave it out with --weight {part}=0"
            )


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
    programs = {
        each.program: Program(files, each, limits, forgives_names=points.is_rubric)
        for each in assignments_of(trials)
    }

    def try_on(trial: Trial) -> Attempt:
        return programs[trial.program].attempt(trial)

    done: dict[str, Attempt] = {}
    told = {}
    mistakes: list[Finding] = []
    # What is visible goes first, so that it cannot repeat what a hidden case read.
    for when in VISIBILITIES:
        group = [t for t in trials if visibility.get(t.name, "hidden") == when]
        tried = _attempts(try_on, group, limits)
        done |= {attempt.trial.name: attempt for attempt in tried}
        found = feedback.mistakes(tried)
        mistakes += [finding for findings in found.values() for finding in findings]
        if when != "hidden":
            told[when] = feedback.explain(tried, try_on, found)

    attempts = [done[trial.name] for trial in trials]
    verdicts = [attempt.verdict for attempt in attempts]
    if points.is_rubric:
        parts, unmarked = _rubric_parts(programs[trials[0].program], attempts, points)
    else:
        parts, unmarked = _case_parts(verdicts, points), ""
    return Marks(
        verdicts,
        parts,
        is_rubric=points.is_rubric,
        feedback=told,
        unmarked=unmarked,
        mistakes=mistakes,
        notices=_notices(files, programs.values(), parts),
        solves_any=any(
            each.solves_any(
                [
                    a
                    for a in attempts
                    if a.outcome.stdout and a.trial.program == each.program
                ]
            )
            for each in assignments_of(trials)
        ),
    )


def _attempts(
    attempt: Callable[[Trial], Attempt], trials: list[Trial], limits: runner.Limits
) -> list[Attempt]:
    # Gradescope, where a spare user runs them, shows many cores but gives half of one.
    with ThreadPoolExecutor(runner.CORES if limits.user is None else 1) as pool:
        return list(pool.map(attempt, trials))


def _rubric_parts(
    program: Program, attempts: list[Attempt], points: Scheme
) -> tuple[list[Part], str]:
    """Return the parts that could be marked, and why any other could not."""
    parts, unmarked = [], ""
    for name, most in points.points.items():
        try:
            share, why, notice = (
                _credit(name, program, attempts) if most else Credit(1, "")
            )
            parts.append(
                Part(name, rounded(share * most), most, printable(why), notice)
            )
        except Unmarked as error:
            unmarked = printable(str(error))
    return parts, unmarked


def _credit(part: str, program: Program, attempts: list[Attempt]) -> Credit:
    if program.reason:
        return Credit(0, "it was not run")
    try:
        return program.assignment.rubric[part].credit(program, attempts)
    except (UnreadableError, Unusable) as error:
        return Credit(0, str(error))


def _notices(
    files: Listing, programs: Iterable[Program], parts: list[Part]
) -> list[str]:
    notices = [
        f"{own} was taken for {name}; give it that name"
        for program in programs
        for name, own in program.misnamed.items()
    ]
    notices += [part.notice for part in parts if part.notice]
    if links := [name for name, entry in files.items() if entry.is_link]:
        notices.append(f"not followed: {abridged(links, 5)}")
    return [printable(notice) for notice in notices]


def _case_parts(verdicts: Sequence[Verdict], points: Scheme) -> list[Part]:
    """Return each case's points: all of them if it passed, and otherwise none."""
    parts = []
    for verdict in verdicts:
        most = points.points[verdict.name]
        parts.append(Part(verdict.name, most if verdict.passed else 0, most))
    return parts


def rounded(points: float) -> float:
    """Return points to two places, as a whole number if they are one."""
    points = round(points, 2)
    return int(points) if points == int(points) else points
