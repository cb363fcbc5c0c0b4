"""Put a whole class through the marker."""

from __future__ import annotations

import sys
from typing import NamedTuple

from wordgrid import console
from wordgrid.cases import Trial
from wordgrid.grade import due, roster
from wordgrid.grade.output_files import Saver
from wordgrid.grade.student import Student
from wordgrid.grade.tables import Rows
from wordgrid.marker import marks, report
from wordgrid.marker.marks import STYLE, Marks, Scheme
from wordgrid.marker.running import jobs, runner
from wordgrid.marker.running.verdict import Unmarked


class Rules(NamedTuple):
    """How everyone is marked."""

    trials: list[Trial]
    limits: runner.Limits
    points: Scheme
    style_points: float
    explains: bool  # whether mistakes get their examples

    @property
    def parts(self) -> list[str]:
        """The names of all that earns points."""
        names = list(self.points.points)
        return [*names, STYLE] if self.style_points else names

    @property
    def all_visible(self) -> dict[str, str]:
        """The visibility under which every case and part is shown."""
        cases = [trial.name for trial in self.trials]
        return dict.fromkeys([*self.parts, *cases], "visible")


def marks_of_class(everyone: list[Student], rules: Rules, saver: Saver) -> Rows:
    """Return each student's marks, having saved their reports. The absent come last."""
    present = [student for student in everyone if not student.is_absent]

    def mark(student: Student) -> Marks:
        marked = _marks(student, rules)
        marked = roster.with_own_marks(marked, student.person, rules.style_points)
        if not (runner.cancelled.is_set() or console.was_interrupted()):
            saver.save_report(student, report_of(student, marked))
        return marked if len(present) == 1 else _brief(marked)

    def show_progress(count: int) -> None:
        name = console.printable(present[count - 1].name)
        print(f"[{count}/{len(present)}] {name}", file=sys.stderr)

    try:
        done = jobs.results(present, mark, show_progress if len(present) > 1 else None)
    except OSError:
        console.say(saver.failures())
        raise
    absent = [(student, Marks([], [])) for student in everyone if student.is_absent]
    return [*zip(present, done), *absent]


def _marks(student: Student, rules: Rules) -> Marks:
    """Return a student's marks. A failure of ours leaves just that one unmarked."""
    visibility = rules.all_visible if rules.explains else {}
    cause = student.fault
    if not cause:
        try:
            return marks.mark(
                student.files, rules.trials, rules.limits, rules.points, visibility
            )
        except OSError:  # The machine has failed, and would for everyone.
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, Unmarked) else repr(error)
    return Marks([], [], unmarked=console.printable(cause)[:200])


def report_of(student: Student, marked: Marks) -> str:
    """Return a student's report, below a line on which of their work it is about."""
    text = "".join(report.report(marked))
    if not student.graded:
        return text
    about = f"Graded: {student.graded.name}, of {due.shown(student.graded.time)}"
    remark = "late" if student.is_late else student.remark
    return f"{about} ({remark}).\n\n{text}" if remark else f"{about}.\n\n{text}"


def _brief(marked: Marks) -> Marks:
    """Return only what a table needs, so that a class takes little memory."""
    verdicts = [v._replace(detail="") if v.has_run else v for v in marked.verdicts]
    one_of_each = {
        (f.title, f.general_title): f._replace(evidence=()) for f in marked.mistakes
    }
    return marked._replace(
        verdicts=verdicts, feedback={}, mistakes=list(one_of_each.values())
    )
