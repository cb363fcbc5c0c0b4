"""What a course that comes with wordgrid offers its staff."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Protocol

from wordgrid.grading import courses
from wordgrid.grading.courses.record import Course
from wordgrid.grading.marker.cases import Case

_AT_ONCE = 4  # runs of our own solution


class StaffSide(Protocol):
    """The `staff` package of a course."""

    def inputs(self, count: int, seed: str) -> dict[str, str]:
        """Return the text of each input file of some fresh cases, by name."""

    def output(self, stdin: bytes, folder: Path) -> bytes:
        """Return what our solution prints. A ValueError says why it refuses."""

    def doubts(self, case: Case) -> Iterator[tuple[str, str]]:
        """Yield a file's name and what is unfair in it, for each doubt about a case."""


def of_course(course: Course) -> StaffSide:
    """Return the staff's side of a course."""
    return import_module(f"{courses.__name__}.{course.name}.staff")


def our_runs(
    course: Course, inputs: Iterable[bytes], folder: Path
) -> list[Future[bytes]]:
    """Run our solution on some inputs. Each result is its output, or its refusal."""
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return [pool.submit(of_course(course).output, x, folder) for x in inputs]
