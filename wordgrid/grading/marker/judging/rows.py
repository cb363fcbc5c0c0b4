"""A line of the expected output beside the one that was printed for it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, Optional

from wordgrid.grading.marker.assignment import Slip
from wordgrid.grading.marker.judging.alignment import common_start
from wordgrid.grading.marker.judging.lines import Line, Lines, Marked

WRONG = "wrong"  # the fault that is no slip
Pair = tuple[Optional[int], Optional[int]]  # an index into each output, or just one

_ROWS_BEFORE, _ROWS_AFTER = 200, 300  # the first fault, that are kept of a long output


class Row(NamedTuple):
    """One side may have no line."""

    expected: Line | None
    printed: Line | None
    faults: tuple[str, ...] = ()  # WRONG, or the slips that cost something

    def differing(self) -> tuple[range, range]:
        """Return the stretch of each side's text in which the two differ."""
        ours, theirs = (x.text if x else "" for x in (self.expected, self.printed))
        if ours.rstrip(" ") != theirs.rstrip(" "):
            ours, theirs = ours.rstrip(" "), theirs.rstrip(" ")
        return _differing(ours, theirs)

    def on_screen(self) -> tuple[Marked | None, Marked | None]:
        """Return each side as in a terminal, with any fault picked out."""
        sides = self.expected, self.printed
        if self.faults == (Slip.PROMPTS,):
            ours, theirs = ("".join(x.on_screen()) if x else "" for x in sides)
            our_span, their_span = _differing(ours, theirs)
            return _cut(ours, our_span), _cut(theirs, their_span)
        spans = self.differing() if self.faults else (range(0), range(0))
        left, right = (
            x and x.on_screen(at.start, at.stop) for x, at in zip(sides, spans)
        )
        return left, right


def _differing(ours: str, theirs: str) -> tuple[range, range]:
    start = common_start(ours, theirs)
    tail = common_start(ours[start:][::-1], theirs[start:][::-1])
    return range(start, len(ours) - tail), range(start, len(theirs) - tail)


def _cut(text: str, span: range) -> Marked:
    return Marked(text[: span.start], text[span.start : span.stop], text[span.stop :])


def kept_rows(
    ours: Lines,
    theirs: Lines,
    pairs: list[Pair],
    faults_of: Callable[[Pair], tuple[str, ...]],
    wanted: Sequence[str],
) -> tuple[list[Row], int]:
    """Return the rows round the first wanted fault, and how many are left out.

    However long the output, each of the `wanted` faults keeps a row that shows it.
    """
    unseen, examples = set(wanted), []
    for index, pair in enumerate(pairs):
        if not unseen:
            break
        if shown := unseen.intersection(faults_of(pair)):
            unseen -= shown
            examples.append(index)
    first = examples[0] if examples else 0
    around = range(max(first - _ROWS_BEFORE, 0), min(first + _ROWS_AFTER, len(pairs)))
    kept = [pairs[index] for index in sorted({*around, *examples})]
    rows = [Row(_line(ours, i), _line(theirs, j), faults_of((i, j))) for i, j in kept]
    return [row for row in rows if not _is_only_the_end(row)], len(pairs) - len(kept)


def _line(lines: Lines, index: int | None) -> Line | None:
    return None if index is None else lines.line(index)


def _is_only_the_end(row: Row) -> bool:
    """Tell whether a row has just the nothing that follows a final line break."""
    sides = filter(None, (row.expected, row.printed))
    return not row.faults and not any(x.text or x.asides or x.is_ended for x in sides)
