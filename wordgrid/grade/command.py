"""`wordgrid grade`: its arguments, and what it does with them."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordgrid import cases, files, grade
from wordgrid.grade import results
from wordgrid.grade.arguments import TIMEOUT, seconds


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("submissions", type=Path, nargs="+", metavar="SUBMISSION", help="a folder")
    add("--cases", type=Path, required=True, metavar="DIR", help="a case folder")
    each = f"for each case; default: {TIMEOUT}"
    add("--timeout", type=seconds, default=TIMEOUT, metavar="SECONDS", help=each)
    add("--results", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add("--csv", type=Path, metavar="FILE", help="write the scores as a spreadsheet")


def run(options: Namespace) -> Iterable[str]:
    """Return the output, in pieces."""
    if os.name != "posix":
        raise ValueError("grading needs Linux, macOS or WSL")
    if options.results and len(options.submissions) > 1:
        raise ValueError("--results takes one submission; use --csv for a class")
    for folder in options.submissions:
        if not folder.exists() or (len(options.submissions) == 1 and folder.is_file()):
            raise ValueError(f"{folder}: not a folder")
    for path, suffix in ((options.results, ".json"), (options.csv, ".csv")):
        if path:
            files.check_output(path, suffix)
    to_run = cases.load(options.cases)
    scores = grade.grade(options.submissions, to_run, options.timeout)
    first = next(iter(scores.values()))
    if options.results:
        options.results.write_text(results.as_json((v, "visible") for v in first))
    if options.csv:
        options.csv.write_bytes(grade.as_csv(scores, to_run))
    return grade.table(scores) if len(scores) > 1 else grade.explanations(first)
