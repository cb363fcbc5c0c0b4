"""What the judge found, in words, where nothing is known of what an output means."""

from __future__ import annotations

import shlex
import unicodedata
from collections.abc import Iterator

from wordgrid.common.console import counted, visible
from wordgrid.grading.marker.assignment import Slip
from wordgrid.grading.marker.feedback.finding import ANSWER, Finding, Written
from wordgrid.grading.marker.judging.comparing import Comparison
from wordgrid.grading.marker.judging.lines import Line, Marked
from wordgrid.grading.marker.judging.rows import Row
from wordgrid.grading.marker.judging.verdict import Kind
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.running.run import as_text

_SLIPS = {
    Slip.PROMPTS: "a prompt is worded otherwise, missing or extra",
    Slip.TRAILING_SPACES: "a line ends in too many spaces, or too few",
    Slip.BLANK_LINES: "a blank line, or the last line break, is missing or extra",
    Slip.ROUNDING: "a number is close, but not the same",
    Slip.SPACING: "a line is spaced otherwise",
    Slip.CAPITALS: "a line has other capitals",
    Slip.LABELS: "the label before an answer is worded otherwise, missing or extra",
    Slip.NUMBERS: "a number is right, but is written otherwise",
    Slip.EXTRA_LINES: "there is a line that was not asked for",
}
_OF_SPACES = {Slip.TRAILING_SPACES, Slip.SPACING, Slip.PROMPTS}
_MUST_FAIL = 'It ends as if all were well. It must fail here, as with sys.exit("Why").'
_FAILED_CHECK = "It fails one of the course's own tests."

_LABEL_WIDTH = 10  # as in "expected: "
_BEFORE, _AFTER = 60, 40  # characters that are shown on each side of a difference
_MOST_LINES = 5  # of an input, or of the screen above a difference


def findings(attempts: list[Attempt]) -> Iterator[Finding]:
    """Yield each slip that costs something, and each wrong answer."""
    for attempt in attempts:
        verdict = attempt.verdict
        if verdict.kind == Kind.FAILED_CHECK:
            yield _failed_check(attempt)
        elif verdict.kind == Kind.WRONG_STATUS:
            yield Finding(_MUST_FAIL, verdict.name, list(_input(attempt)))
        elif verdict.slips:
            yield from (_slip(attempt, slip) for slip in verdict.slips)
        elif attempt.finished:
            wrong = (each for each in verdict.comparisons if each.slips is None)
            # That it prints nothing at all is told as an ending.
            told = (each for each in wrong if each.file or attempt.outcome.stdout)
            yield from (_wrong(attempt, each) for each in told)


def example(attempt: Attempt, slip: Slip) -> tuple[Comparison, Row] | None:
    """Return the first row that shows a slip, and what it is a row of."""
    rows = ((x, row) for x in attempt.verdict.comparisons for row in x.rows)
    return next(((x, row) for x, row in rows if slip in row.faults), None)


def _slip(attempt: Attempt, slip: Slip) -> Finding:
    cost = attempt.verdict.slips[slip]
    title = f"A slip in {slip}, which costs {cost:g}% of a case: {_SLIPS[slip]}."
    finding = Finding(
        title, attempt.case.name, is_of_format=True, slip=slip, cost=cost / 100
    )
    if shown := example(attempt, slip):
        comparison, row = shown
        return finding._replace(
            evidence=list(_contrast(row, comparison.file)),
            written=None if comparison.file else _written(row, slip),
        )
    return finding


def _written(row: Row, slip: Slip) -> Written | None:
    """Return where a slip is, if anything that was printed is to blame for it."""
    line = row.printed
    if not line:
        return None
    if slip == Slip.PROMPTS:
        asides = [aside for aside in line.asides if aside.prompt]
        is_clear = len(asides) == 1  # Of several, the first may well be right.
        return Written(line.text, at=line.start + asides[0].at) if is_clear else None
    if not (line.text or line.is_ended):  # It is the line break before this.
        return Written(line.text, at=line.start - 1)
    return Written(line.text, at=line.place_of(row.differing()[1].start))


def _wrong(attempt: Attempt, comparison: Comparison) -> Finding:
    name, file = attempt.case.name, comparison.file
    title = "A file that it writes is wrong." if file else "The answer is wrong."
    row = comparison.worst_row
    if not row:
        if file not in attempt.outcome.written:
            title = "It does not write a file that it must."
        evidence = [*_input(attempt), f"{file} {comparison.remark}"]
        return Finding(title, name, evidence, ANSWER)
    given = [] if _shows_input(row, attempt) else list(_input(attempt))
    texts = [line.text if line else None for line in (row.expected, row.printed)]
    evidence = [*given, *_contrast(row, file)]
    return Finding(title, name, evidence, ANSWER, place=repr(texts))


def _failed_check(attempt: Attempt) -> Finding:
    check, name = attempt.case.check, attempt.case.name
    assert check
    lines = attempt.verdict.detail.split("\n")
    if attempt.outcome.status is None:  # None of the tests could begin.
        title = f"No test can pass: {lines[0]}."
        return Finding(title, name, lines[1:], stops_start=True)
    about = [check.about] if check.about else []
    return Finding(_FAILED_CHECK, name, about + lines, ANSWER, place=check.test)


def _shows_input(row: Row, attempt: Attempt) -> bool:
    """Tell whether all that a run was given is typed on the screen of one row."""
    run = attempt.case.run
    typed = "".join(x.typed for x in row.expected.asides) if row.expected else ""
    is_whole = typed.splitlines() == as_text(run.stdin).splitlines()
    return is_whole and typed.count("\n") < _MOST_LINES and not run.arguments


def _input(attempt: Attempt) -> Iterator[str]:
    run = attempt.case.run
    if run.arguments:
        yield from _labelled(
            "command:", [_cut(shlex.join([run.program, *run.arguments]))]
        )
    lines = as_text(run.stdin).splitlines()
    shown = [_cut(line) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"... ({counted(len(lines), 'line')} in all)")
    yield from _labelled("input:", shown)


def _contrast(row: Row, file: str) -> Iterator[str]:
    """Yield a row's two sides as in a terminal, with a mark below the difference."""
    line = row.expected or row.printed
    assert line
    if file or line.number > 1:
        yield f"at line {line.number}" + (f" of {file}" if file else " of the output")
    ours, theirs = row.on_screen()
    dots = not _OF_SPACES.isdisjoint(row.faults) or _differs_in_spaces(ours, theirs)
    yield from _labelled("expected:", _screen(row.expected, ours, dots)[0])
    lines, pointer = _screen(row.printed, theirs, dots)
    if ours and theirs and pointer:
        lines.append(pointer)
    yield from _labelled("written:" if file else "printed:", lines)


def _differs_in_spaces(ours: Marked | None, theirs: Marked | None) -> bool:
    return bool(ours and theirs and not (ours.within + theirs.within).strip())


def _screen(
    line: Line | None, marked: Marked | None, dots: bool
) -> tuple[list[str], str]:
    """Return the screen up to the end of a difference's line, and what goes below."""
    if not (line and marked):
        return ["(no line)"], ""
    if not "".join(marked):
        return ["(a blank line)" if line.is_ended else "(a last line break)"], ""
    *above, before = marked.before.split("\n")
    within, _, _ = marked.within.partition("\n")
    after = "" if "\n" in marked.within else marked.after.partition("\n")[0]
    if len(before) > _BEFORE:
        before = "..." + before[-_BEFORE:]
    last = visible(before + _cut(within + after, _AFTER + len(within[:_BEFORE])))
    shown = [_cut(each) for each in above[-_MOST_LINES:]]
    shown.append(last.replace(" ", "·") if dots else last)
    return shown, " " * _width(before) + "^" * max(_width(within[:_BEFORE]), 1)


def _cut(text: str, most: int = _BEFORE + _AFTER) -> str:
    return text if len(text) <= most else text[:most] + "..."


def _width(text: str) -> int:
    """Return how many columns of a terminal a text takes, once it is made visible."""
    shown = [x for x in visible(text) if not unicodedata.combining(x)]
    return sum(2 if unicodedata.east_asian_width(x) in "WF" else 1 for x in shown)


def _labelled(label: str, lines: list[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f"{'' if index else label:{_LABEL_WIDTH}}{line}"
