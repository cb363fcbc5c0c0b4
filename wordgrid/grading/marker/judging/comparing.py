"""One output against the expected one: the cheapest slips under which they agree.

Three slips decide which line stands for which: prompts, blank_lines and labels. Each
choice of those is tried. Any lines left over are then extra, and the other slips are
looked for within the pairs.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations, zip_longest
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment, Slip
from wordgrid.grading.marker.judging import alignment, slips
from wordgrid.grading.marker.judging.lines import Lines, located, without_prompts
from wordgrid.grading.marker.judging.outputs import ink
from wordgrid.grading.marker.judging.rows import WRONG, Pair, Row, kept_rows
from wordgrid.grading.marker.running.run import Prompt

_Slips = tuple[Slip, ...]
_MOST_BORROWED = 100  # prompts, each of which may be sought through a whole output


class Output(NamedTuple):
    """What was printed, or written to one file."""

    text: str
    prompts: Sequence[Prompt] = ()


class Comparison(NamedTuple):
    """Two outputs side by side."""

    slips: _Slips | None  # that make them agree; None, if none do
    rows: Sequence[Row] = ()
    left_out: int = 0  # rows, of a long output
    file: str = ""  # if it is not what was printed
    remark: str = ""  # in place of rows, for a file that is missing or is no text

    @property
    def worst_row(self) -> Row | None:
        """The first wrong line; or else a line too many; or else a slip."""

        def mildness(row: Row) -> tuple[bool, bool]:
            return WRONG not in row.faults, not row.expected

        return min((row for row in self.rows if row.faults), key=mildness, default=None)


class _Reading(NamedTuple):
    """Both outputs as lines, with their prompts or without."""

    ours: Lines
    theirs: Lines
    is_cut: bool = False  # whether the prompts are left out
    has_same_prompts: bool = False


class _Match(NamedTuple):
    reading: _Reading
    pairs: list[Pair]
    slips: _Slips


class Comparer:
    """Compares the outputs of one case."""

    def __init__(self, assignment: Assignment, inputs: Collection[bytes]) -> None:
        self._assignment, self._inputs = assignment, inputs
        self._costs = assignment.slips

    def compare(self, expected: Output, printed: Output) -> Comparison:
        """Return the cheapest slips that explain an output, and its lines aligned."""
        readings = list(self._readings(expected, printed))
        best = self._best_match(readings)
        if best:
            costly = [slip for slip in best.slips if self._costs[slip]]
            return Comparison(best.slips, *self._rows(best, wanted=costly))
        nearest = [self._nearest(reading) for reading in readings]
        _, closest = min(nearest, key=lambda each: each[0])
        return Comparison(None, *self._rows(closest, wanted=[WRONG]))

    def cost(self, made: Iterable[Slip]) -> float:
        """Return the percentage that some slips cost together."""
        return sum(self._costs[slip] for slip in made)

    def _price(self, made: _Slips) -> tuple[float, int]:
        return self.cost(made), sum(1 for slip in made if self._costs[slip])

    def _known(self, *wanted: Slip) -> _Slips:
        return tuple(slip for slip in wanted if slip in self._costs)

    def _readings(self, expected: Output, printed: Output) -> Iterator[_Reading]:
        """Yield the outputs without prompts, and with. Of equals, the first wins."""
        wanted, asked = (
            [x.text for x in y.prompts if x.text] for y in (expected, printed)
        )
        if (wanted or asked) and Slip.PROMPTS in self._costs:
            for ours in _less_prompts(expected):
                for theirs in _less_prompts(printed):
                    yield _Reading(
                        ours, theirs, is_cut=True, has_same_prompts=wanted == asked
                    )
        # Where no prompts were recorded, the program's show how it would have looked.
        shown = expected.prompts or located(
            printed.prompts[:_MOST_BORROWED], expected.text
        )
        yield _Reading(Lines(expected.text, shown), Lines(*printed))

    def _best_match(self, readings: list[_Reading]) -> _Match | None:
        """Return the cheapest way to make the outputs agree; of equals, the first."""
        best: _Match | None = None
        for reading in readings:
            has_matched = False
            for layout in _subsets(self._known(Slip.BLANK_LINES, Slip.LABELS)):
                is_too_dear = best and self.cost(layout) >= self.cost(best.slips)
                # Where every line has its partner, blank ones have theirs too.
                if is_too_dear or (has_matched and layout == (Slip.BLANK_LINES,)):
                    continue
                if match := self._match(reading, layout):
                    best = min(best or match, match, key=lambda x: self._price(x.slips))
                    has_matched = True
        return best

    def _match(self, reading: _Reading, layout: _Slips) -> _Match | None:
        ours, theirs = reading.ours.texts, reading.theirs.texts
        others = [x for x in self._known(*slips.WITHIN_A_LINE) if x != Slip.LABELS]
        pairs = self._paired(ours, theirs, (*layout, *others))
        if pairs is None:
            return None
        texts = {
            (ours[i], theirs[j]) for i, j in pairs if i is not None and j is not None
        }
        within = self._cheapest(
            [x for x in texts if x[0] != x[1]], others, given=layout
        )
        if within is None:
            return None
        made = (*layout, *within)
        if extra := [j for i, j in pairs if i is None and j is not None]:
            # Behind a prompt, a rival answer would not be known for one.
            if not reading.is_cut and any(map(reading.theirs.has_prompt, extra)):
                return None
            made += (Slip.EXTRA_LINES,)
        # A line break between two right prompts is no fault of theirs.
        if reading.is_cut and not (reading.has_same_prompts and made):
            made += (Slip.PROMPTS,)
        return _Match(reading, pairs, made)

    def _paired(
        self, ours: list[str], theirs: list[str], allowed: _Slips
    ) -> list[Pair] | None:
        """Return each expected line with the next that agrees, and any extra ones."""
        wanted, given = _judged(ours, allowed), _judged(theirs, allowed)
        spare = len(given) - len(wanted) if Slip.EXTRA_LINES in self._costs else 0
        pairs: list[Pair] = []
        done = 0
        for j in given:
            if done < len(wanted) and self._agree(
                ours[wanted[done]], theirs[j], allowed
            ):
                pairs.append((wanted[done], j))
                done += 1
            elif spare > 0 and self._is_only_extra(theirs[j], Slip.LABELS in allowed):
                pairs.append((None, j))
                spare -= 1
            else:
                return None
        return pairs if done == len(wanted) else None

    def _cheapest(
        self, texts: list[tuple[str, str]], choices: Sequence[Slip], given: _Slips = ()
    ) -> _Slips | None:
        """Return the cheapest of some slips under which each pair of lines agrees."""
        hard: list[tuple[str, str]] = []  # What failed once is tried first.
        for made in sorted(_subsets(choices), key=self._price):
            allowed = given + made
            failing = (x for x in chain(hard, texts) if not self._agree(*x, allowed))
            pair = next(failing, None)
            if pair is None:
                return made
            hard.append(pair)
        return None

    def _agree(self, ours: str, theirs: str, allowed: _Slips) -> bool:
        return slips.agree(ours, theirs, allowed, self._assignment.tolerance)

    def _is_only_extra(self, line: str, drops_label: bool) -> bool:
        """Tell "Try again" from a rival answer, such as Odd beside Even.

        A line could be an answer if any case expects one of its shape, or if it comes
        from the input, as it would from a filter that lets everything through.
        """
        if not line.strip():
            return False
        shape = slips.shape(line, drops_label)
        if shape in slips.shapes_of_lines(self._assignment.answers, drops_label):
            return False
        return not any(shape in slips.shapes_in_input(each) for each in self._inputs)

    def _nearest(self, reading: _Reading) -> tuple[int, _Match]:
        """Return how many lines of a wrong answer differ, and its likeliest pairs."""
        allowed = tuple(self._costs)
        ours, theirs = reading.ours.texts, reading.theirs.texts
        wanted, given = _judged(ours, allowed), _judged(theirs, allowed)
        our_keys = [ink(ours[i]).casefold() for i in wanted]
        their_keys = [ink(theirs[j]).casefold() for j in given]
        pairs: list[Pair] = []
        differing = 0
        for stretch in alignment.stretches(our_keys, their_keys):
            left = [wanted[at] for at in stretch.ours]
            right = [given[at] for at in stretch.theirs]
            pairs += self._side_by_side(left, right, theirs)
            differing += 0 if stretch.is_same else max(len(left), len(right))
        return differing, _Match(reading, pairs, allowed)

    def _side_by_side(
        self, left: list[int], right: list[int], theirs: list[str]
    ) -> Iterator[Pair]:
        """Yield lines in pairs. Of too many, any that can be no answer stand alone."""
        waiting = iter(left)
        spare = len(right) - len(left) if Slip.EXTRA_LINES in self._costs else 0
        for j in right:
            is_alone = spare > 0 and self._is_only_extra(theirs[j], drops_label=False)
            spare -= is_alone
            yield None if is_alone else next(waiting, None), j
        yield from ((i, None) for i in waiting)

    def _rows(self, match: _Match, wanted: Sequence[str]) -> tuple[list[Row], int]:
        """Return the rows that are worth keeping, and how many others there are."""
        ours, theirs = match.reading.ours, match.reading.theirs
        within = [slip for slip in slips.WITHIN_A_LINE if slip in match.slips]

        def slips_in(our: str | None, their: str | None) -> _Slips | None:
            if our == their:
                return ()
            if (
                Slip.BLANK_LINES in match.slips
                and not f"{our or ''}{their or ''}".strip()
            ):
                return (Slip.BLANK_LINES,)
            if our is not None and their is not None:
                is_near = self._agree(our, their, tuple(within))
                return self._cheapest([(our, their)], within) if is_near else None
            is_extra = Slip.EXTRA_LINES in match.slips and our is None
            if is_extra and self._is_only_extra(their or "", Slip.LABELS in within):
                return (Slip.EXTRA_LINES,)
            return None

        def faults(pair: Pair) -> tuple[str, ...]:
            i, j = pair
            made = slips_in(
                None if i is None else ours.texts[i],
                None if j is None else theirs.texts[j],
            )
            if made is None:
                return (WRONG,)
            if Slip.PROMPTS in wanted and _prompts(ours, i) != _prompts(theirs, j):
                made += (Slip.PROMPTS,)
            return tuple(slip for slip in made if self._costs[slip])

        pairs = list(_with_blank_lines(match.pairs, len(ours.texts), len(theirs.texts)))
        return kept_rows(ours, theirs, pairs, faults, wanted)


def _subsets(choices: Sequence[Slip]) -> Iterator[_Slips]:
    for count in range(len(choices) + 1):
        yield from combinations(choices, count)


def _less_prompts(output: Output) -> Iterator[Lines]:
    """Yield an output without its prompts; and without just the last line of each.

    input("Due: 50\\nCoin: ") prints an answer as well as a prompt.
    """
    yield without_prompts(*output)
    ends = [x.text[x.text.rstrip().rfind("\n") + 1 :] for x in output.prompts]
    if ends != [prompt.text for prompt in output.prompts]:
        yield Lines(*output, cuts=ends)


def _judged(texts: list[str], allowed: _Slips) -> Sequence[int]:
    """Return the indexes of the lines that need a partner."""
    if Slip.BLANK_LINES not in allowed:
        return range(len(texts))
    return [index for index, text in enumerate(texts) if text.strip()]


def _with_blank_lines(pairs: list[Pair], ours: int, theirs: int) -> Iterator[Pair]:
    """Yield some pairs, and between them the lines that were passed over."""
    next_i = next_j = 0
    for i, j in pairs:
        above_i = range(next_i, next_i if i is None else i)
        above_j = range(next_j, next_j if j is None else j)
        if above_i or above_j:
            yield from zip_longest(above_i, above_j)
        yield i, j
        next_i = next_i if i is None else i + 1
        next_j = next_j if j is None else j + 1
    yield from zip_longest(range(next_i, ours), range(next_j, theirs))


def _prompts(lines: Lines, index: int | None) -> str:
    asides = [] if index is None else lines.line(index).asides
    return "".join(aside.prompt for aside in asides)
