"""Step 2, first half: list the blocks of lines that could be the grid."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from math import isqrt
from typing import NamedTuple

from wordgrid.course import funcs
from wordgrid.solve.reading import shapes
from wordgrid.solve.reading.decoration import Line, Style

_SMALL = 2_500  # cells in a run that is cut at every line


class Looks(IntEnum):
    """How a block compares, by its layout alone, with others cut from its lines."""

    UNLIKELY = -1
    POSSIBLE = 0
    LIKELY = 1


class Block(NamedTuple):
    """Some lines, given by their indexes, read as a grid."""

    span: range
    rows: shapes.Rows
    reach: int  # the cells in all the lines that it was cut from
    looks: Looks = Looks.POSSIBLE
    broken: Line | None = None  # a row in its midst that has the wrong width

    @property
    def area(self) -> int:
        """Its number of cells."""
        return len(self.rows) * len(self.rows[0])


def candidates(lines: list[Line], words_elsewhere: bool) -> Iterator[Block]:
    """Yield every reading worth weighing."""
    separated = _runs(lines, lambda x: x.is_separated and len(x.row), across_gaps=True)
    for run in separated:
        yield from _separated(lines, run)
    yield from _shaped(lines) if separated else ()
    packed = _runs(lines, _kind)
    yield from _broken(lines, separated)
    yield from _broken(lines, packed)
    for family in _families(lines, packed):
        yield from _packed(lines, family, words_elsewhere)
    for run in _runs(lines, lambda x: x.style == Style.GROUPED and len(x.cells)):
        yield from _grouped(lines, run)
    for index, line in enumerate(lines):
        if line.text.endswith("]") and (rows := _strings(line)):
            yield _block(range(index, index + 1), rows)


def exactly(lines: list[Line], span: range) -> Block:
    """Return the lines that the user has named as the grid."""
    chosen = [
        line._replace(cells="".join(line.bare.split())) if not line.cells else line
        for line in lines[span.start : span.stop]
    ]
    rows = shapes.rectangle(chosen)
    if not rows:
        usual = shapes.usual_width([len(line.row) for line in chosen])
        odd = next(line for line in chosen if len(line.row) != usual)
        raise odd.error(f"has {len(odd.row)} cells instead of {usual}")
    is_packed = len(rows) == 1 and chosen[0].style != Style.SPACED
    return _block(span, (is_packed and _square(rows[0])) or rows)


def touches(lines: list[Line], index: int) -> bool:
    """Tell whether a line exists and has one directly above it."""
    return 0 < index < len(lines) and not lines[index].is_set_off


def stand_apart(lines: list[Line], start: int, stop: int) -> bool:
    """Tell whether nothing touches some lines, from above or from below."""
    return not (touches(lines, start) or touches(lines, stop))


def _block(span: range, rows: shapes.Rows) -> Block:
    return Block(span, rows, len(rows) * len(rows[0]))


def _runs(
    lines: Sequence[Line], width: Callable[[Line], object], across_gaps: bool = False
) -> list[range]:
    """Return the stretches of lines of one width or kind, other than none."""
    widths = list(map(width, lines))
    cuts = [line.is_set_off and not across_gaps for line in lines]
    starts = [i for i, w in enumerate(widths) if not i or cuts[i] or w != widths[i - 1]]
    spans = map(range, starts, [*starts[1:], len(lines)])
    return [span for span in spans if widths[span.start]]


def _broken(lines: list[Line], runs: list[range]) -> Iterator[Block]:
    """Yield runs of one width and case that a single odd line comes between."""
    starting = {run.start: run for run in runs}
    for upper in runs:
        lower = starting.get(upper.stop + 1)
        if lower and touches(lines, upper.stop) and touches(lines, lower.start):
            above, odd, below = lines[upper.stop - 1 : lower.start + 1]
            width = len(above.row)
            is_enough = above.is_separated or len(upper) + len(lower) > 2
            is_alike = _case(above) == _case(odd) == _case(below)
            if is_alike and len(below.row) == width and is_enough:
                span = range(upper.start, lower.stop)
                rows = [[*lines[i].row, *[""] * width][:width] for i in span]
                yield Block(span, list(rows), len(rows) * width, Looks.UNLIKELY, odd)


def _square(cells: Sequence[str]) -> shapes.Rows | None:
    side = isqrt(len(cells))
    if side < 2 or side * side != len(cells):
        return None
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def _strings(line: Line) -> shapes.Rows | None:
    """Return the rows in a list such as ['CAT', 'DOG']."""
    rows = [field.strip() for field in line.bare.split(",")]
    is_even = len(set(map(len, rows))) == 1 and "".join(rows).isalnum()
    return list(rows) if is_even and len(rows) > 1 and len(rows[0]) > 1 else None


# Rows of separate letters


def _separated(lines: list[Line], run: range) -> Iterator[Block]:
    """Yield a run, and the parts into which blank lines cut it."""
    rows = shapes.rectangle(lines[run.start : run.stop])
    assert rows
    if len(run) == 1 and len(rows[0]) == funcs.COURSE_CELLS:
        rows = _square(rows[0]) or rows
    whole = _block(run, rows)
    cut = next((n for n, i in enumerate(run) if n and lines[i].apart), 0)
    if cut > 1 and is_copy(rows[:cut], rows[cut:]):
        yield _block(run[:cut], rows[:cut])
        yield _block(run[cut:], rows[cut:])
        return
    yield whole
    if cut == 1 and run.start == 0 and len(run) == len(rows[0]) + 1 > 2:  # a title
        yield Block(run[1:], rows[1:], whole.reach, Looks.LIKELY)


def is_copy(rows: shapes.Rows, other: shapes.Rows) -> bool:
    """Tell whether one grid repeats another, perhaps showing only its answers."""
    is_same_size = len(rows) == len(other) > 1 and len(rows[0]) == len(other[0])
    cells = (both for pair in zip(rows, other) for both in zip(*pair))
    return is_same_size and all(a.lower() == b.lower() for a, b in cells if b.isalnum())


def _shaped(lines: list[Line]) -> Iterator[Block]:
    """Yield the stretches of unequal rows that line up as a shape."""
    for run in _runs(lines, lambda x: x.is_separated or len(x.cells) == 1):
        stretch = lines[run.start : run.stop]
        widths = [len(line.row) for line in stretch]
        if len(set(widths)) > 1 and (rows := shapes.rectangle(stretch)):
            # One short line of spaced letters, as it may be a title, needs evidence.
            is_sure = stretch[0].style == Style.DELIMITED
            is_sure = is_sure or widths.count(max(widths)) < len(widths) - 1
            unshaped = widths.count(max(widths)) * max(widths)
            doubtful = Block(run, rows, unshaped, Looks.UNLIKELY)
            yield _block(run, rows) if is_sure else doubtful


def _grouped(lines: list[Line], run: range) -> Iterator[Block]:
    """Yield rows typed in groups of letters, or a square typed as a line of rows."""
    first = lines[run.start]
    groups = first.bare.split()
    if len(groups) == len(groups[0]) > 4:
        yield _block(run[:1], list(groups))
    elif len(run) > 1:  # It may as well be a list, so it needs evidence.
        yield Block(run, [lines[index].cells for index in run], 0)


# Packed rows, which look just like words


def _kind(line: Line) -> tuple[int, bool] | None:
    """Return a packed line's width, and whether it is numbered or quoted."""
    is_marked = line.is_numbered or line.text[-1:] in "'\"])"
    return (len(line.cells), is_marked) if line.style == Style.PACKED else None


def _families(lines: list[Line], runs: list[range]) -> list[list[range]]:
    """Return the runs, grouped where only gaps lie between rows that look alike."""
    families: list[list[range]] = []
    for run in runs:
        above, top = lines[run.start - 1], lines[run.start]
        follows = families and families[-1][-1].stop == run.start
        is_alike = _kind(above) == _kind(top) and _case(above) == _case(top)
        start = families[-1][0].start if follows else run.start
        if follows and is_alike and stand_apart(lines, start, run.stop):
            families[-1].append(run)
        else:
            families.append([run])
    return families


def _case(line: Line) -> bool:
    return line.text.isupper()


def _packed(
    lines: list[Line], family: list[range], words_elsewhere: bool
) -> Iterator[Block]:
    """Yield each of some runs, the ways to cut it, and all of them joined."""
    whole = range(family[0].start, family[-1].stop)
    width = len(lines[whole.start].cells)
    spans = dict.fromkeys(family[:20], Looks.POSSIBLE)
    for run in family[:20]:
        spans |= _cuts(lines, run, words_elsewhere)
    is_squat = 1 < len(whole) <= width // 2
    if is_squat and _square(lines[whole.start].cells) and touches(lines, whole.stop):
        spans[whole[:1]] = Looks.POSSIBLE  # a square on one line, then a word as long
    if len(family) > 1:
        spans |= _joins(lines, family, words_elsewhere)
    for span, looks in spans.items():
        rows = [lines[index].cells for index in span]
        block = Block(span, rows, len(whole) * width, looks)
        square = _square(rows[0]) if len(span) == 1 else None
        if square:
            yield block._replace(rows=square)
        # As in CPE 101's files, a long line, or one with words below, is a square.
        if not (square and (width >= funcs.COURSE_CELLS or touches(lines, span.stop))):
            yield block


def _joins(
    lines: list[Line], family: list[range], words_elsewhere: bool
) -> dict[range, Looks]:
    """Return the readings in which blank lines lie inside the grid."""
    whole = range(family[0].start, family[-1].stop)
    width = len(lines[whole.start].cells)
    joins = {}
    if family[0] == range(1) and len(family[1]) > 1:  # A first line apart is a title.
        joins[whole] = Looks.UNLIKELY
        family, whole = family[1:], whole[1:]
    has_words = words_elsewhere or whole.start > 1 or whole.stop < len(lines)
    if len(family) == 1:
        return joins
    if not has_words or any(len(run) == width == len(whole) - 1 for run in family):
        return joins | {whole: Looks.UNLIKELY}
    is_likely = words_elsewhere or len(whole) == width
    return joins | {whole: Looks.LIKELY if is_likely else Looks.POSSIBLE}


def _cuts(lines: list[Line], run: range, words_elsewhere: bool) -> dict[range, Looks]:
    """Return the readings in which lines at a run's ends are words or a title."""
    width = len(lines[run.start].cells)
    if width == 1 or len(run) < 3 or (len(run) - 3) * width > funcs.MAX_CELLS:
        return {}
    cuts = {}
    top, second = lines[run.start].text, lines[run.start + 1].text
    if run.start == 0 and _is_in_other_case(lines, 0, run[1:]):
        cuts[run[1:]] = Looks.LIKELY
    elif run.start == 0 and top.istitle() and second.islower():
        cuts[run[1:]] = Looks.POSSIBLE
    if words_elsewhere:
        return cuts

    list_below = _may_go_on(lines, run[-1], run.stop)
    list_above = run.start > 1 and _may_go_on(lines, run.start, run.start - 1)
    is_alone = run.start <= 1 and run.stop == len(lines)
    is_small = len(run) * width <= _SMALL
    heights = range(2, len(run)) if is_small else [width, len(run) - 1]
    most_spare = 1 if list_below and " " in lines[run.stop].text else 2
    for height in (height for height in heights if height < len(run)):
        ends = [(run[:height], run[height])] if list_below or is_alone else []
        ends += [(run[-height:], run[-height - 1])] if list_above else []
        for span, beside in ends:
            if _is_in_other_case(lines, beside, span):
                cuts[span] = Looks.LIKELY
            elif height == width >= len(run) - most_spare and not is_alone:
                cuts[span] = Looks.POSSIBLE
            elif len(run) != width:
                cuts[span] = Looks.UNLIKELY
    is_repeated = top == lines[run[-1]].text
    if list_below and run.start == 0 and len(run) == width + 1 and not is_repeated:
        cuts.setdefault(run[1:], Looks.POSSIBLE)  # a title as wide as a square's rows
    return cuts


def _may_go_on(lines: list[Line], row: int, beside: int) -> bool:
    """Tell whether a line may continue a list of single words that a row starts."""
    text = lines[beside].text if touches(lines, max(row, beside)) else ""
    is_plain = text[:1].isalpha() and not set(",;:\t") & set(text)
    return is_plain and lines[row].text[:1].isalpha()


def _is_in_other_case(lines: list[Line], index: int, rows: range) -> bool:
    """Tell whether a line is a word in another letter case than all of some rows."""
    text = lines[index].text
    if text.isupper():
        return all(lines[row].text.islower() for row in rows)
    is_word = text.islower() or text.istitle()
    return is_word and all(lines[row].text.isupper() for row in rows)
