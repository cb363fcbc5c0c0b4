"""The one judge. The marks, the reports and the review page all go by its verdict."""

from __future__ import annotations

import re
from collections.abc import Iterator

from wordgrid.common.console import printable, visible
from wordgrid.grading.marker.assignment import Slip
from wordgrid.grading.marker.cases import Case, Ending, cleaned, is_text
from wordgrid.grading.marker.judging.comparing import Comparer, Comparison, Output
from wordgrid.grading.marker.judging.lines import Line
from wordgrid.grading.marker.judging.outputs import ink
from wordgrid.grading.marker.judging.verdict import Kind, Verdict
from wordgrid.grading.marker.running.run import Outcome, as_text

_SHOWN = 100  # characters of a line
_SHOWN_BEFORE = 75  # of those, before its first difference
# A file in a bad encoding has no frame.
_PYTHONS_ERROR = re.compile(r'(?m)^ +File ".*", line \d+|^SyntaxError: ')


def judge(case: Case, outcome: Outcome) -> Verdict:
    """Return what an outcome earns, with its lines beside the expected ones."""
    if case.check:
        kind = Kind.FAILED_CHECK if outcome.status != 0 else Kind.PASSED
        return Verdict(case.name, kind, outcome.stderr)
    run = case.run
    arguments = [each.encode() for each in run.arguments]
    comparer = Comparer(case.assignment, [run.stdin, *arguments, *run.data.values()])
    comparisons = [
        *_printed(case, outcome, comparer),
        *_written(case, outcome, comparer),
    ]
    made = {slip for each in comparisons for slip in each.slips or ()}
    costs = {
        x: case.assignment.slips[x] for x in Slip if x in made and comparer.cost([x])
    }

    if ended_badly := mishap(case, outcome):
        kind, costs = ended_badly, {}
    elif case.ending == Ending.FAILURE and outcome.status == 0:
        kind, costs = Kind.WRONG_STATUS, {}
    elif any(each.slips is None for each in comparisons):
        kind, costs = Kind.WRONG_ANSWER, {}
    else:
        kind = Kind.SLIP if costs else Kind.PASSED
    verdict = Verdict(case.name, kind, "", comparisons, costs)
    if verdict.passed:
        return verdict
    if not verdict.share and kind in (Kind.SLIP, Kind.WRONG_ANSWER):
        has_same_ink = ink(as_text(case.expected)) == ink(as_text(outcome.stdout))
        if has_same_ink and not any(each.file for each in comparisons):
            kind = Kind.WHITESPACE
    return verdict._replace(kind=kind, detail="\n".join(_details(verdict, outcome)))


def mishap(case: Case, outcome: Outcome) -> Kind | None:
    """Return how a run ended badly, if it did, whatever it had printed."""
    if outcome.overfilled:
        return Kind.OVERFILLED
    if outcome.flooded:
        return Kind.FLOOD
    if outcome.status is None:
        return Kind.TIME_OUT
    if outcome.status == 0:
        return None
    was_killed = outcome.status < 0
    has_traceback = _PYTHONS_ERROR.search(outcome.stderr)
    if was_killed or has_traceback or case.ending == Ending.SUCCESS:
        return Kind.BLOCKED if outcome.blocked else Kind.CRASH
    return None


def would_pass(case: Case, output: bytes) -> bool:
    """Tell whether a program that printed some output, and ended well, would pass."""
    return judge(case, Outcome(0, output)).passed


def _printed(case: Case, outcome: Outcome, comparer: Comparer) -> list[Comparison]:
    """Return the comparison of what was printed, unless that is just as expected."""
    expected = Output(as_text(case.expected), case.prompts)
    forms = list(_forms(case, outcome))
    if any(form.text == expected.text for form in forms):
        return []

    def price(comparison: Comparison) -> float:
        made = comparison.slips
        return float("inf") if made is None else comparer.cost(made)

    return [min((comparer.compare(expected, form) for form in forms), key=price)]


def _forms(case: Case, outcome: Outcome) -> Iterator[Output]:
    """Yield each way in which a program's output may be taken."""
    text, prompts = as_text(outcome.stdout), outcome.prompts
    # An editor may have dropped the last line break of a file that was typed.
    if case.assignment.may_add_last_break and not case.expected.endswith(b"\n"):
        text = text.removesuffix("\n")
    yield Output(text, prompts)
    if case.ending == Ending.FAILURE:
        # Its message may be printed, or given to sys.exit(), whichever we did.
        after_prompts = prompts[-1].stop if prompts else 0
        last_line = text.rstrip().rfind("\n") + 1
        yield Output(text[: max(last_line, after_prompts)], prompts)
        yield Output(as_text(outcome.stdout) + outcome.stderr, prompts)


def _written(case: Case, outcome: Outcome, comparer: Comparer) -> Iterator[Comparison]:
    """Yield a comparison for each file that is not just as expected."""
    for name, right in case.written.items():
        given = outcome.written.get(name)
        if given == right:
            continue
        if given is None:
            yield Comparison(None, file=name, remark="is not written")
        elif not is_text(right):
            remark = (
                f"has other bytes: {len(given):,}, where {len(right):,} are expected"
            )
            yield Comparison(None, file=name, remark=remark)
        else:
            ours, theirs = (Output(as_text(cleaned(each))) for each in (right, given))
            yield comparer.compare(ours, theirs)._replace(file=name)


def _details(verdict: Verdict, outcome: Outcome) -> Iterator[str]:
    """Yield the lines that tell a case's failure by itself."""
    if verdict.slips:
        yield "; ".join(f"{x} costs {cost:g}%" for x, cost in verdict.slips.items())
    for comparison in verdict.comparisons:
        yield from _difference(comparison)
    if verdict.kind == Kind.WRONG_STATUS:
        yield "exit status 0, where it must fail"
    elif outcome.status:
        yield f"exit status {outcome.status}"
        yield from (printable(line)[:150] for line in outcome.stderr.splitlines()[-6:])


def _difference(comparison: Comparison) -> Iterator[str]:
    file = printable(comparison.file)
    if comparison.remark:
        yield f"{file} {comparison.remark}"
    row = comparison.worst_row
    if row and row.faults != (Slip.PROMPTS,):
        line = row.expected or row.printed
        assert line
        start = max(row.differing()[0].start - _SHOWN_BEFORE, 0)
        place = f"line {line.number} of {file}" if file else f"line {line.number}"
        yield f"first difference at {place} (· is a space)"
        yield f"expected: {_visible(row.expected, start)}"
        yield f"actual:   {_visible(row.printed, start)}"


def _visible(line: Line | None, start: int) -> str:
    if not line:
        return "(no line)"
    text = line.text + ("\n" if line.is_ended else "")
    before = "..." if start > 0 else ""
    after = "..." if len(text) > start + _SHOWN else ""
    shown = visible(text[start : start + _SHOWN]).replace(" ", "·")
    return before + shown + after or "(end of output)"
