"""Point at the student's own line. No run that is made for this is ever marked."""

from __future__ import annotations

import ast
import pkgutil
from collections import Counter
from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from wordgrid.common.console import printable
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.feedback.finding import Finding, Probe, Written
from wordgrid.grading.marker.judging.alignment import common_start
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.running import cache
from wordgrid.grading.marker.work.sources import Spot

_WATCHER = "wordgrid-watcher"  # In a folder, it imports no student's ast.py by mistake.
_MOST_CALLS = 2  # that are quoted for one fault
_LONGEST_QUOTE = 100  # characters
_MOST_PROBES = 60  # of right answers, and as many of wrong ones
_MOST_CLAIMS = 2  # kinds of wrong answer that may each have a function of their own
_FEWEST_RIGHT = 5  # claims, without which there is nothing to compare with
_MOST_INNOCENT = 1 / 2  # of the right claims, that may run a line that is blamed
# Over the best line of any other function, unless the two always go together
_LEAD = 1.1


class Pointer(NamedTuple):
    """A line of a report, and the line of code that it is about."""

    text: str
    spot: Spot


class _Line(NamedTuple):
    spot: Spot
    function: str


class _Watched(NamedTuple):
    pieces: list[tuple[str, _Line | None]]  # of its output, each with what wrote it
    lines: list[_Line]  # in the order in which they first ran

    @property
    def printed(self) -> str:
        return "".join(text for text, _ in self.pieces)


class Watcher:
    """Runs one program in order to point at its lines."""

    def __init__(self, program: Program, spend: Callable[[float], None]) -> None:
        self._program, self._spend = program, spend
        self._whole_runs: dict[str, list[_Watched]] = {}  # by case

    def calls(self, attempt: Attempt, written: Written) -> Iterator[Pointer]:
        """Yield the call that wrote a fault, or the two between which it lies."""
        case = attempt.case
        if case.name not in self._whole_runs:
            self._whole_runs[case.name] = self._runs(
                case, [case.run.stdin], traces=False
            )
        for run in self._whole_runs[case.name]:
            if run.printed != attempt.printed:  # It does not do the same when watched.
                return
            writers = [line for text, line in run.pieces for _ in text]
            for prompt in attempt.outcome.prompts:
                # A right prompt may share its line with a fault, but is not behind it.
                if written.at is None and prompt.text in case.assignment.prompts:
                    writers[prompt.start : prompt.stop] = [None] * len(prompt.text)
            blamed = _writers(run.printed, writers, written, case.expected_text)
            for line in blamed if len(blamed) <= _MOST_CALLS else []:
                yield Pointer(
                    f"printed by {self._quoted(line.spot)}", self._own(line.spot)
                )

    def functions(
        self, case: Case, probes: list[Probe], found: list[Finding]
    ) -> Iterator[Pointer]:
        """Yield any function that runs for a mistake's answers, and for few others."""
        faulty = {word for finding in found for word in finding.words}
        suspect = [probe for probe in probes if probe.word in faulty][:_MOST_PROBES]
        others = [probe for probe in probes if probe.word not in faulty][:_MOST_PROBES]
        chosen = suspect + others
        runs = self._runs(case, [probe.stdin for probe in chosen], traces=True)
        wrong: dict[str, list[_Watched]] = {}  # by what they claim
        claiming, right = [], []
        for probe, run in zip(chosen, runs):
            claim, is_right = probe.judge(run.printed)
            if is_right:
                right.append(run)
                claiming += [run] if claim else []
            elif claim and probe.word in faulty:
                wrong.setdefault(claim, []).append(run)

        every_wrong = [run for group in wrong.values() for run in group]
        lines = [_suspect(every_wrong, right, claiming)]
        if not lines[0] and len(wrong) <= _MOST_CLAIMS:
            lines = [_suspect(group, right, claiming) for group in wrong.values()]
        for line in dict.fromkeys(filter(None, lines)):
            spot = self._own(line.spot)
            text = (
                f"Look at {line.function}(): {spot} runs for these wrong answers, "
                "and for few right ones."
            )
            yield Pointer(printable(text), spot)

    def _runs(self, case: Case, inputs: list[bytes], traces: bool) -> list[_Watched]:
        """Return what the program does with each input; nothing, if unknown."""
        run = self._program.run_for(case)
        source = pkgutil.get_data(__package__, "watcher.py") or b""
        watched = run._replace(
            program=_WATCHER,
            sources=run.sources | {f"{_WATCHER}/__main__.py": source},
            stdin=ascii((run.program, inputs, traces)).encode(),
        )
        limits = self._program.limits._replace(expected_bytes=len(case.expected))
        outcome = cache.outcome_of(watched, limits)
        self._spend(outcome.seconds)
        try:
            runs = list(map(_run_in, outcome.stdout.decode().splitlines()))
        except (ValueError, SyntaxError, TypeError):
            return []  # The program has written there too.
        return runs if len(runs) == len(inputs) else []

    def _own(self, spot: Spot) -> Spot:
        return Spot(self._program.misnamed.get(spot.file, spot.file), spot.line)

    def _quoted(self, spot: Spot) -> str:
        lines = self._program.sources.get(spot.file, b"").splitlines()
        code = b"".join(lines[spot.line - 1 : spot.line]).decode("utf-8-sig", "replace")
        return printable(f"{self._own(spot)}: {code.strip()[:_LONGEST_QUOTE]}")


def _run_in(text: str) -> _Watched:
    def line(file: str, number: int, function: str) -> _Line:
        return _Line(Spot(str(file), int(number)), str(function))

    pieces, lines = ast.literal_eval(text)
    return _Watched(
        [(str(piece), line(*where) if where else None) for piece, where in pieces],
        [line(*where) for where in lines],
    )


# --- Which call wrote a fault


def _writers(
    printed: str, writers: list[_Line | None], written: Written, expected: str
) -> list[_Line]:
    """Return the lines that wrote a fault, given the writer of each character."""
    if written.at is not None:
        return [line for line in writers[written.at : written.at + 1] if line]
    if not written.line:  # It is the last of the line breaks at the end.
        return [line for line in writers[-1:] if line]
    start = _start_of(written.line, printed)
    if start < 0:
        return []
    text = printed[start:].partition("\n")[0]
    if written.is_blank_above:
        last_ink = len(printed[:start].rstrip())
        first_blank = printed.find("\n", last_ink, start) + 1 if last_ink else 0
        places = range(first_blank, start)
    elif written.right:
        at = start + common_start(text, written.right)
        while at < start + len(text) - 1 and not writers[at]:  # Past a right prompt
            at += 1
        places = range(max(at - 1, start) if written.lacks_something else at, at + 1)
    else:
        return _writers_of_extra(text, writers[start:], expected)
    return list(dict.fromkeys(filter(None, writers[places.start : places.stop])))


def _start_of(line: str, printed: str) -> int:
    """Return where a line is in an output, with any spaces that it has lost, or -1."""
    for is_same in (line.__eq__, lambda other: other.rstrip() == line.rstrip()):
        start = 0
        for other in printed.split("\n"):
            if is_same(other):
                return start
            start += len(other) + 1
    return -1


def _writers_of_extra(
    text: str, writers: list[_Line | None], expected: str
) -> list[_Line]:
    """Return who wrote a line; of several, those whose part of it does not belong."""
    parts: dict[_Line, str] = {}
    for character, line in zip(text, writers):
        if line:
            parts[line] = parts.get(line, "") + character
    return [
        line for line in parts if len(parts) == 1 or parts[line].strip() not in expected
    ]


# --- Which function makes a wrong claim


def _suspect(
    wrong: list[_Watched], right: list[_Watched], claiming: list[_Watched]
) -> _Line | None:
    """Return the line that best tells wrong runs from right ones, if it stands out.

    `claiming` are those of the right ones that, like the wrong, do give a place.
    """
    if not wrong or len(claiming) < _FEWEST_RIGHT:
        return None
    in_wrong, in_right, in_claiming = (
        Counter(line for run in runs for line in run.lines)
        for runs in (wrong, right, claiming)
    )

    def suspicion(line: _Line) -> float:  # This is Ochiai's measure.
        return in_wrong[line] / sqrt(len(wrong) * (in_wrong[line] + in_right[line]))

    # Of lines that tie, the first to run makes the answer, and the rest pass it on.
    best = max(in_wrong, key=suspicion)
    rivals = (x for x in in_wrong if x.function != best.function)
    second = max((s for s in map(suspicion, rivals) if s < suspicion(best)), default=0)
    stands_out = (
        in_wrong[best] == len(wrong)
        and in_claiming[best] <= _MOST_INNOCENT * len(claiming)
        and suspicion(best) >= _LEAD * second
    )
    return best if stands_out and best.function.isidentifier() else None
