"""Step 2: list the blocks that could be the grid. In examples, / is a line end."""

from __future__ import annotations

from collections.abc import Iterator

from wordgrid.common.course_files import funcs
from wordgrid.solve.reading import blocks, packed, shapes
from wordgrid.solve.reading.blocks import Block, Looks, touches, uncut
from wordgrid.solve.reading.decoration import Line, Style

# Four words of four letters are more often a list than a square on one line.
_SMALLEST_GROUPED_SQUARE = 5


def among(lines: list[Line], words_elsewhere: bool) -> Iterator[Block]:
    """Yield every reading worth weighing."""
    separated_runs = blocks.runs_across_gaps(lines, _separated_width)
    packed_runs = blocks.runs(lines, packed.kind)
    for run in separated_runs:
        yield from _separated(lines, run)
    if separated_runs:
        yield from _shaped(lines)
    yield from _broken(lines, separated_runs)
    yield from _broken(lines, packed_runs)
    yield from packed.candidates(lines, packed_runs, words_elsewhere)
    for run in blocks.runs(lines, _grouped_width):
        yield from _grouped(lines, run)
    for index, line in enumerate(lines):
        if line.text.endswith("]") and (rows := _listed_strings(line)):
            yield uncut(range(index, index + 1), rows)


def _separated_width(line: Line) -> int:
    return len(line.row) if line.is_separated else 0


def _grouped_width(line: Line) -> int:
    return len(line.cells) if line.style == Style.GROUPED else 0


def _separated(lines: list[Line], run: range) -> Iterator[Block]:
    """Yield a run of separated rows, or the parts into which a blank line cuts it."""
    rows = shapes.rectangle(lines[run.start : run.stop])
    assert rows
    if len(run) == 1 and len(rows[0]) == funcs.COURSE_CELLS:
        rows = blocks.square(rows[0]) or rows
    gaps = (index for index in run[1:] if lines[index].apart)
    above_gap = next(gaps, run.start) - run.start  # a count of rows; 0 if no gap

    # C A T / D O G // C A T / . . . is a grid and its key.
    if above_gap > 1 and blocks.is_copy(rows[:above_gap], rows[above_gap:]):
        yield uncut(run[:above_gap], rows[:above_gap])
        yield uncut(run[above_gap:], rows[above_gap:])
        return
    whole = uncut(run, rows)
    yield whole
    # P E T // C A T / D O G / X Y Z is a title above a square.
    width = len(rows[0])
    is_square_below = width > 1 and len(run) - 1 == width
    if run.start == 0 and above_gap == 1 and is_square_below:
        yield Block(run[1:], rows[1:], whole.reach, Looks.LIKELY)


def _shaped(lines: list[Line]) -> Iterator[Block]:
    """Yield the stretches of unequal rows that line up as a shape, such as a heart."""
    for run in blocks.runs(lines, lambda x: x.is_separated or len(x.cells) == 1):
        stretch = lines[run.start : run.stop]
        widths = [len(line.row) for line in stretch]
        rows = shapes.rectangle(stretch) if len(set(widths)) > 1 else None
        if not rows:
            continue
        full_rows = widths.count(max(widths))
        short_rows = len(widths) - full_rows
        if short_rows > 1 or stretch[0].style == Style.DELIMITED:
            yield uncut(run, rows)
        else:  # One short line may be a centred title, P E T, so it adds no reach.
            yield Block(run, rows, full_rows * max(widths), Looks.UNLIKELY)


def _broken(lines: list[Line], runs: list[range]) -> Iterator[Block]:
    """Yield two runs with one odd line between, as in CATS / DO / HENS / EMUS."""
    run_starting_at = {run.start: run for run in runs}
    for upper in runs:
        lower = run_starting_at.get(upper.stop + 1)
        if not (lower and touches(lines, upper.stop) and touches(lines, lower.start)):
            continue
        above, odd, below = lines[upper.stop - 1 : lower.start + 1]
        width = len(above.row)
        is_one_case = above.is_upper == odd.is_upper == below.is_upper
        # CAT / HORSE / DOG is a list, so packed lines need a third of their width.
        has_enough_rows = above.is_separated or len(upper) + len(lower) > 2
        if is_one_case and len(below.row) == width and has_enough_rows:
            span = range(upper.start, lower.stop)
            rows = [shapes.padded(lines[index].row, width) for index in span]
            yield Block(span, rows, len(rows) * width, Looks.UNLIKELY, broken=odd)


def _grouped(lines: list[Line], run: range) -> Iterator[Block]:
    """Yield a square typed as a line of rows, or rows typed as CAT SXQ / ZOW LJK."""
    groups = lines[run.start].bare.split()
    is_square = len(groups) == len(groups[0])
    if is_square and len(groups) >= _SMALLEST_GROUPED_SQUARE:
        yield uncut(run[:1], list(groups))
    elif len(run) > 1:  # It may as well be a list, so it needs evidence.
        yield Block(run, [lines[index].cells for index in run], reach=0)


def _listed_strings(line: Line) -> shapes.Rows | None:
    """Return the rows in a list such as ['CAT', 'DOG']."""
    rows = [field.strip() for field in line.bare.split(",")]
    is_even = len(set(map(len, rows))) == 1 and "".join(rows).isalnum()
    if is_even and len(rows) > 1 and len(rows[0]) > 1:
        return list(rows)
    return None
