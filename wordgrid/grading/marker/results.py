"""Gradescope's results.json."""

from __future__ import annotations

import json
from collections.abc import Mapping

from wordgrid.grading.marker import report
from wordgrid.grading.marker.judging.verdict import Verdict
from wordgrid.grading.marker.marks import Marks, Part


def document(marks: Marks, visibility: Mapping[str, str]) -> str:
    """Return a submission's results, given the visibility of each case and part."""
    if marks.unmarked:
        raise ValueError(f"not marked: {marks.unmarked}")
    unsaid = _feedback(marks, visibility)
    at_once = report.notices(marks) + unsaid.pop("visible", "")

    verdicts = {} if marks.is_rubric else {each.name: each for each in marks.verdicts}
    tests = []
    for part in marks.parts:
        when, verdict = visibility[part.name], verdicts.get(part.name)
        passed = verdict.passed if verdict else part.score == part.most
        lines = _remarks(part, verdict, when)
        if not passed:  # What is shown later goes with an entry that is shown then.
            lines.append(unsaid.pop(when, ""))
        tests.append(
            {
                "name": part.name,
                "score": part.score,
                "max_score": part.most,
                "status": "passed" if passed else "failed",
                "output": "\n".join(lines).strip(),
                "output_format": "text",
                "visibility": when,
            }
        )
    results: dict[str, object] = {"tests": tests, "stdout_visibility": "hidden"}
    if changes := report.changes(marks):  # This overrides the sum of the entries.
        results["score"] = marks.score
        at_once += changes
    if marks.comment:
        at_once += report.comment(marks)
    if at_once:
        results |= {"output": at_once, "output_format": "text"}
    return json.dumps(results, indent=1) + "\n"


def _feedback(marks: Marks, visibility: Mapping[str, str]) -> dict[str, str]:
    """Return what the student is told, by when it may be seen."""
    feedback = dict(marks.feedback)
    if marks.is_rubric:  # Its entries are parts, so the failed cases are listed here.
        for when in feedback:
            cases = [v for v in marks.verdicts if visibility[v.name] == when]
            feedback[when] += "".join(report.failures(marks, cases))
    return feedback


def _remarks(part: Part, verdict: Verdict | None, when: str) -> list[str]:
    if verdict is None:
        return [part.why or "passed", *part.details]
    return [verdict.kind or "passed", "" if when == "hidden" else verdict.detail]
