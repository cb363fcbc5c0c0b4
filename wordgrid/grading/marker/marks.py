"""The points that there are to earn, and those that a submission has earned."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from wordgrid.grading.marker.feedback.finding import Finding
from wordgrid.grading.marker.judging.verdict import Verdict
from wordgrid.grading.marker.plan import Plan
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.work.copies import Copy
from wordgrid.grading.marker.work.sources import Spot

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
    details: Sequence[str] = ()
    spots: Sequence[Spot] = ()


class Evidence(NamedTuple):
    """What was marked and what it printed, for a person to look through."""

    copy: Copy = Copy()  # that counted
    attempts: Sequence[Attempt] = ()
    other_copies: Sequence[tuple[str, float | None]] = ()  # labels, with any points


class Standing(NamedTuple):
    """What makes some work a student's best, the weightiest first."""

    cannot_be_beaten: bool
    is_unmarked: bool  # What we failed to mark might have been the best.
    score: float


class Marks(NamedTuple):
    """All that is known of a graded submission."""

    verdicts: list[Verdict]
    parts: list[Part]
    is_rubric: bool = False
    feedback: Mapping[str, str] = {}  # by when it may be seen
    unmarked: str = ""  # a failure of ours, after which there is no score
    mistakes: Sequence[Finding] = ()
    notices: Sequence[str] = ()  # about what was handed in, for student and staff
    spots: Sequence[Spot] = ()  # that the feedback points at
    evidence: Evidence = Evidence()
    counted: str = ""  # which copy this is, where there are several
    # The rest come from the staff.
    withheld: str = ""  # why it was not marked, if that awaits them or a date
    penalty: float = 0  # points, for lateness
    penalty_sum: str = ""  # how those were worked out
    adjust: float = 0
    comment: str = ""
    awaits_style: bool = False  # and so has no score yet
    awaits_policy: bool = False  # on late work, and likewise has none

    @property
    def has_score(self) -> bool:
        """Whether `score` may be given out."""
        is_waiting = self.withheld or self.awaits_style or self.awaits_policy
        return not (self.unmarked or is_waiting)

    @property
    def is_full(self) -> bool:
        """Whether no other work could earn more."""
        automatic = (x for x in self.parts if not (self.is_rubric and x.name == STYLE))
        return not self.unmarked and all(part.score == part.most for part in automatic)

    @property
    def standing(self) -> Standing:
        """How this work compares with other work of the same student's."""
        return Standing(
            self.is_full and not self.penalty, bool(self.unmarked), self.score
        )

    @property
    def earned(self) -> float:
        """The points for the work itself."""
        return rounded(sum(part.score for part in self.parts))

    @property
    def score(self) -> float:
        """The points that are given."""
        return rounded(max(self.earned - self.penalty + self.adjust, 0))

    @property
    def most_so_far(self) -> float:
        """The points that there were to earn, less any that await a person."""
        waiting = STYLE if self.awaits_style else None
        return rounded(sum(part.most for part in self.parts if part.name != waiting))

    @property
    def most(self) -> float:
        """The points that there were to earn."""
        return rounded(sum(part.most for part in self.parts))


def scheme(plan: Plan, is_rubric: bool, weights: Sequence[tuple[str, float]]) -> Scheme:
    """Return the usual points, as changed by some (pattern, points)."""
    points: dict[str, float] = {case.name: 1 for case in plan.cases}
    if is_rubric:
        points = {name: part.points for name, part in plan.rubric.items()}
    for pattern, weight in weights:
        names = matching(pattern, points)
        if not names:
            among = f"part; they are {', '.join(points)}" if is_rubric else "case"
            if pattern == STYLE:
                among += f", and {STYLE} needs `grade` with --rubric"
            raise ValueError(f"--weight {pattern!r} matches no {among}")
        points.update(dict.fromkeys(names, rounded(weight)))
    if is_rubric:
        _check_parts_are_tested(plan, points)
    return Scheme(points, is_rubric)


def matching(pattern: str, names: Collection[str]) -> list[str]:
    """Return the names that fit a pattern. One such as a[1] may be a name itself."""
    if pattern in names:
        return [pattern]
    return [name for name in names if fnmatchcase(name, pattern)]


def _check_parts_are_tested(plan: Plan, points: dict[str, float]) -> None:
    for part, criterion in plan.rubric.items():
        if points[part] and not criterion.is_tested(plan.cases):
            raise ValueError(
                f"no case tests the part {part!r}; add one, "
                f"or leave it out with --weight {part}=0"
            )


def rounded(points: float) -> float:
    """Return points to two places, as a whole number if they are one."""
    points = round(points, 2)
    return int(points) if points == int(points) else points
