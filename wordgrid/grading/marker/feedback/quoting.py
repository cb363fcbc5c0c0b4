"""Show a finding's evidence, such that every quotation is an output's own line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches

from wordgrid.common.console import printable, visible
from wordgrid.grading.marker.feedback.finding import Finding, Quote, Side
from wordgrid.grading.marker.program import Attempt

_LONGEST = 120  # characters of a line that are shown
_LEAST_LIKENESS = 0.2  # It is low, as the line is known to be there in some form.


def evidence(
    findings: list[Finding],
    attempts: dict[str, Attempt],
    below: Callable[[Finding], Iterable[str]],
) -> Iterator[str]:
    """Yield the lines that show some findings, and any `below` each, case by case."""
    for name in dict.fromkeys(each.case for each in findings if each.evidence):
        yield f"  For example, in {printable(name)}:"
        for finding in findings:
            if finding.case == name:
                yield from _lines(finding, attempts[name])
                yield from (f"    {line}" for line in below(finding))


def _lines(finding: Finding, attempt: Attempt) -> Iterator[str]:
    for piece in finding.evidence:
        if isinstance(piece, str):
            yield f"    {visible(piece)}"
            continue
        label, line = _real_line(piece, attempt)
        if line is None:
            continue
        shown = visible(line[:_LONGEST])
        if finding.shows_spaces:
            shown = shown.replace(" ", "·")
        if len(line) > _LONGEST:
            shown += "..."
        yield f"    {label:10}{shown}"


def _real_line(quote: Quote, attempt: Attempt) -> tuple[str, str | None]:
    """Return a label, and the line that a quotation was read from, if it is known."""
    if quote.side == Side.PRINTED:
        printed = "\n".join(each.printed for each in (attempt, *attempt.sequels))
        return "printed:", _likest(quote.text, printed.split("\n"))
    for line in attempt.case.expected_text.split("\n"):
        if line.rstrip() == quote.text.rstrip():
            return "expected:", line
    return "format:", quote.text  # the program's own wrong answer, rightly laid out


def _likest(text: str, lines: list[str]) -> str | None:
    """Return the line that is most like a text, of those that have its numbers."""
    if text in lines:
        return text
    numbers = set(re.findall(r"[1-9]\d*", text))
    alike = [line for line in lines if all(number in line for number in numbers)]
    matches = get_close_matches(text, alike, n=1, cutoff=_LEAST_LIKENESS)
    return matches[0] if matches else None
