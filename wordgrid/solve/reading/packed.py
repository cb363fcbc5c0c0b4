"""Part of step 2: blocks of packed rows. In examples, / is a line end.

A packed row looks just like a word or a title of the same length. So a run of
such lines is offered whole, with lines cut from its ends, and joined to its like.
"""

from __future__ import annotations

from collections.abc import Iterator

from wordgrid.common.course_files import funcs
from wordgrid.solve.reading.blocks import Block, Looks, square, stand_apart, touches
from wordgrid.solve.reading.decoration import Line, Style

# Each reading costs a search, so these two keep a huge file quick.
_MOST_RUNS = 20  # of one family
_SMALL_RUN = 2_500  # cells in a run that is cut at every line: 50x50
_FEWEST_TO_CUT = 3  # lines: two rows, and one to cut off

_Cuts = dict[range, Looks]  # by the lines that would be the grid


def kind(line: Line) -> tuple[int, bool] | None:
    """Return a packed line's width, and whether it is numbered or quoted."""
    if line.style != Style.PACKED:
        return None
    is_marked = line.is_numbered or line.text[-1:] in "'\"])"
    return len(line.cells), is_marked


def candidates(
    lines: list[Line], runs: list[range], words_elsewhere: bool
) -> Iterator[Block]:
    """Yield the blocks that some runs of packed lines could make."""
    for family in _families(lines, runs):
        whole = range(family[0].start, family[-1].stop)
        reach = len(whole) * len(lines[whole.start].cells)
        for span, looks in _readings(lines, family, words_elsewhere).items():
            rows = [lines[index].cells for index in span]
            yield from _square_or_row(lines, Block(span, rows, reach, looks))


def _families(lines: list[Line], runs: list[range]) -> list[list[range]]:
    """Group the runs that only a gap parts, as in CATX / XOXQ // ZXWX / DOGX."""
    families: list[list[range]] = []
    for run in runs:
        if families and _continues(lines, families[-1], run):
            families[-1].append(run)
        else:
            families.append([run])
    return families


def _continues(lines: list[Line], family: list[range], run: range) -> bool:
    if family[-1].stop != run.start:
        return False
    above, top = lines[run.start - 1], lines[run.start]
    is_alike = kind(above) == kind(top) and above.is_upper == top.is_upper
    return is_alike and stand_apart(lines, family[0].start, run.stop)


def _readings(lines: list[Line], family: list[range], words_elsewhere: bool) -> _Cuts:
    """Return each of some runs, the ways to cut it, and all of them joined."""
    readings = dict.fromkeys(family[:_MOST_RUNS], Looks.POSSIBLE)
    for run in family[:_MOST_RUNS]:
        readings |= _cuts(lines, run, words_elsewhere)

    # CATXOXXXW / CROCODILE / CAT may be a square on one line, and two words.
    whole = range(family[0].start, family[-1].stop)
    top = lines[whole.start].cells
    is_squat = 1 < len(whole) <= len(top) // 2
    if is_squat and square(top) and touches(lines, whole.stop):
        readings[whole[:1]] = Looks.POSSIBLE
    if len(family) > 1:
        readings |= _joins(lines, family, words_elsewhere)
    return readings


def _square_or_row(lines: list[Line], block: Block) -> Iterator[Block]:
    """Yield a block. If it is one line such as CATXOXZXW, yield its square too."""
    as_square = square(block.rows[0]) if len(block.span) == 1 else None
    if as_square:
        yield block._replace(rows=as_square)
        # As in CPE 101's files, a long line, or one with words below, is a square.
        is_long = len(block.rows[0]) >= funcs.COURSE_CELLS
        if is_long or touches(lines, block.span.stop):
            return
    yield block


def _joins(lines: list[Line], family: list[range], words_elsewhere: bool) -> _Cuts:
    """Return the readings in which blank lines lie inside the grid."""
    whole = range(family[0].start, family[-1].stop)
    width = len(lines[whole.start].cells)
    joins = {}
    # In PETS // CATS / XOZR, the file's first line is a title.
    if family[0] == range(1) and len(family[1]) > 1:
        joins[whole] = Looks.UNLIKELY
        family, whole = family[1:], whole[1:]
    if len(family) == 1:
        return joins

    leaves_a_list = words_elsewhere or whole.start > 1 or whole.stop < len(lines)
    has_square = any(len(run) == width for run in family)
    is_square_and_a_word = has_square and len(whole) == width + 1
    if is_square_and_a_word or not leaves_a_list:
        joins[whole] = Looks.UNLIKELY
    elif words_elsewhere or len(whole) == width:
        joins[whole] = Looks.LIKELY
    else:
        joins[whole] = Looks.POSSIBLE
    return joins


def _cuts(lines: list[Line], run: range, words_elsewhere: bool) -> _Cuts:
    """Return the readings in which lines at a run's ends are a title or words."""
    width = len(lines[run.start].cells)
    is_far_too_big = (len(run) - _FEWEST_TO_CUT) * width > funcs.MAX_CELLS
    if width == 1 or len(run) < _FEWEST_TO_CUT or is_far_too_big:
        return {}
    cuts = _without_title(lines, run)
    if not words_elsewhere:
        cuts |= _without_words(lines, run)
        if _may_be_title_and_square(lines, run):
            cuts.setdefault(run[1:], Looks.POSSIBLE)
    return cuts


def _without_title(lines: list[Line], run: range) -> _Cuts:
    """Cut off the file's first line, if its letter case sets it apart."""
    if run.start != 0:
        return {}
    if _is_in_other_case(lines, 0, run[1:]):  # PETS / catx / xdog
        return {run[1:]: Looks.LIKELY}
    if lines[0].text.istitle() and lines[1].text.islower():  # Pets / catx / xdog
        return {run[1:]: Looks.POSSIBLE}
    return {}


def _without_words(lines: list[Line], run: range) -> _Cuts:
    """Cut off the lines at either end, where they may be part of the list."""
    width = len(lines[run.start].cells)
    list_is_below = _list_goes_on(lines, run[-1], run.stop)
    list_is_above = run.start > 1 and _list_goes_on(lines, run.start, run.start - 1)
    fills_the_file = run.start <= 1 and run.stop == len(lines)  # a title aside
    # Seldom are more than two words as long as a row, or more than one where the
    # list goes on with several words to a line.
    most_words = 1 if list_is_below and " " in lines[run.stop].text else 2

    cuts = {}
    for height in _heights(len(run), width):
        ways = []  # each is (the rows, the word that is next to them)
        if list_is_below or fills_the_file:
            ways.append((run[:height], run[height]))
        if list_is_above:
            ways.append((run[-height:], run[-height - 1]))
        leaves_a_square = height == width and len(run) - height <= most_words
        for rows, word in ways:
            if _is_in_other_case(lines, word, rows):  # CATX / XDOG / bird
                cuts[rows] = Looks.LIKELY
            elif leaves_a_square and not fills_the_file:  # CAT / XOX / ZXW / COW
                cuts[rows] = Looks.POSSIBLE
            elif len(run) != width:  # A run that is square is left whole.
                cuts[rows] = Looks.UNLIKELY
    return cuts


def _heights(count: int, width: int) -> list[int]:
    """Return how many rows a cut may leave: in a big run, a square or all but one."""
    if count * width <= _SMALL_RUN:
        return list(range(2, count))
    return [height for height in (width, count - 1) if height < count]


def _may_be_title_and_square(lines: list[Line], run: range) -> bool:
    """Tell whether a file starts as PETS / CATX / XOXX / XXWX / DOGX / CAT does."""
    top, bottom = lines[run.start], lines[run[-1]]
    return (
        run.start == 0
        and len(run) == len(top.cells) + 1
        and top.text != bottom.text  # Then the last line is a word: the top row.
        and _list_goes_on(lines, run[-1], run.stop)
    )


def _list_goes_on(lines: list[Line], end: int, beside: int) -> bool:
    """Tell whether a run's end and the line beside it could be words of one list."""
    if not touches(lines, max(end, beside)):
        return False
    text = lines[beside].text
    is_plain = text[:1].isalpha() and not any(mark in text for mark in ",;:\t")
    return is_plain and lines[end].text[:1].isalpha()


def _is_in_other_case(lines: list[Line], index: int, rows: range) -> bool:
    """Tell whether a line is a word in another letter case than all of some rows."""
    text = lines[index].text
    if text.isupper():
        return all(lines[row].text.islower() for row in rows)
    is_word = text.islower() or text.istitle()
    return is_word and all(lines[row].text.isupper() for row in rows)
