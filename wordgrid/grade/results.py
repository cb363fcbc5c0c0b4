"""Gradescope's results.json."""

from __future__ import annotations

import json
from collections.abc import Iterable

from wordgrid.grade.verdict import Verdict

VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")


def as_json(verdicts: Iterable[tuple[Verdict, str]]) -> str:
    """Return the results for one submission, given each case's visibility."""
    tests = []
    for verdict, visibility in verdicts:
        detail = "" if visibility == "hidden" else verdict.detail
        tests.append(
            {
                "name": verdict.name,
                "score": int(verdict.passed),
                "max_score": 1,
                "status": "passed" if verdict.passed else "failed",
                "output": f"{verdict.kind or 'passed'}\n{detail}".strip(),
                "output_format": "text",
                "visibility": visibility,
            }
        )
    return json.dumps({"tests": tests, "stdout_visibility": "hidden"}, indent=1) + "\n"
