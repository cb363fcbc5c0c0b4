"""Run a one-file program on cases in this process, which is many times quicker."""

import contextlib
import io
import os
import traceback
from functools import cache
from unittest.mock import patch

from wordgrid.grading import loading
from wordgrid.grading.marker import cases
from wordgrid.grading.marker.judging import verdict
from wordgrid.grading.marker.running import runner


@cache
def _trials(folder):
    return cases.trials(loading.cases_in(folder))


def attempts(source, program, folder):
    """Yield a program's attempt at each of its cases in a folder."""
    code = compile(source, program, "exec")
    for trial in _trials(folder):
        if trial.program == program:
            outcome = _outcome(code, trial.stdin.decode(), folder / "inputs")
            yield verdict.Attempt(trial, outcome, verdict._verdict(trial, outcome, 1))


def _outcome(code, typed, folder):
    status, errors, printed, before = 0, "", io.StringIO(), os.getcwd()
    os.chdir(folder)
    with patch("sys.stdin", io.StringIO(typed)), contextlib.redirect_stdout(printed):
        try:
            exec(code, {"__name__": "__main__"})
        except SystemExit as stop:
            status = stop.code or 0
        except Exception:
            status, errors = 1, traceback.format_exc()
        finally:
            os.chdir(before)
    return runner.Outcome(status, printed.getvalue().encode(), errors, False)
