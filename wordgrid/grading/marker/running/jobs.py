"""Do some jobs in threads, such that any failure or Ctrl-C ends all their runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from wordgrid.common import console
from wordgrid.grading.marker.running import runner

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_AT_ONCE = 3  # so that a student who loops does not leave the other cores idle
_PATIENCE = 0.2  # seconds between looks for a Ctrl-C


def results(
    jobs: Sequence[_Job],
    do: Callable[[_Job], _Result],
    show_progress: Callable[[int], None] | None = None,
) -> list[_Result]:
    """Return the jobs' results in order. Progress is the number that are done."""
    done = []
    with console.uninterrupted():
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            for future in [pool.submit(do, job) for job in jobs]:
                while not (future.done() or console.was_interrupted()):
                    wait([future], _PATIENCE)
                if console.was_interrupted():
                    break
                done.append(future.result())
                if show_progress:
                    show_progress(len(done))
        finally:
            runner.cancelled.set()
            pool.shutdown(cancel_futures=True)
            runner.cancelled.clear()
    return done
