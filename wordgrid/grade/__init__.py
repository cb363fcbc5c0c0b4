"""Grade one submission or a whole class."""

from __future__ import annotations

import csv
import io
import os
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import indent

from wordgrid.cases import Case
from wordgrid.grade import runner
from wordgrid.grade.verdict import Kind, Verdict, judge, printable

Scores = dict[str, list[Verdict]]  # by the name of the submission


def grade(submissions: list[Path], cases: list[Case], seconds: float) -> Scores:
    """Run every case on every submission, showing progress for a class."""
    folders = {Path(os.path.abspath(folder)): folder for folder in submissions}
    names = [folder.name for folder in folders]
    if len(set(names)) < len(names):
        names = [str(folder) for folder in folders.values()]
    # More runs than cores would eat into each other's time limits.
    affinity = getattr(os, "sched_getaffinity", None)
    pool = ThreadPoolExecutor(len(affinity(0)) if affinity else os.cpu_count())
    scores = {}
    try:
        jobs = [
            [pool.submit(judge, f, case, seconds) for case in cases] for f in folders
        ]
        for done, (name, futures) in enumerate(zip(names, jobs), 1):
            scores[name] = [future.result() for future in futures]
            if len(names) > 1:
                print(f"[{done}/{len(names)}] {printable(name)}", file=sys.stderr)
    finally:
        runner.cancelled.set()
        pool.shutdown(cancel_futures=True)
        runner.cancelled.clear()
    return scores


def explanations(verdicts: list[Verdict]) -> Iterator[str]:
    """Yield the report on a single submission."""
    failures = [verdict for verdict in verdicts if not verdict.passed]
    for verdict in failures:
        yield f"FAIL {verdict.name}: {verdict.kind}\n{indent(verdict.detail, '  ')}\n"
    yield f"{len(verdicts) - len(failures)} passed, {len(failures)} failed\n"


def table(scores: Scores) -> Iterator[str]:
    """Yield a line for each submission: its score and its kinds of failure."""
    rows = [("submission", "score", "failures")]
    for name, verdicts in scores.items():
        kinds = Counter(verdict.kind for verdict in verdicts)
        score = f"{kinds.pop(Kind.PASSED, 0)}/{len(verdicts)}"
        failures = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
        rows.append((printable(name), score, failures))
    width = max(len(row[0]) for row in rows)
    for name, score, failures in rows:
        yield f"{name:{width}}  {score:>7}  {failures}".rstrip() + "\n"


def as_csv(scores: Scores, cases: list[Case]) -> bytes:
    """Return a spreadsheet: each submission's score, then 1 or 0 for each case."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["submission", "score", "max_score", *(c.name for c in cases)])
    for name, verdicts in scores.items():
        formula = name.lstrip().startswith(("=", "+", "-", "@"))
        points = [int(verdict.passed) for verdict in verdicts]
        writer.writerow(
            ["'" * formula + printable(name), sum(points), len(points), *points]
        )
    # Excel needs the byte-order mark to read accents and other alphabets.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
