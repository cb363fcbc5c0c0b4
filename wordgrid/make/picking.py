"""One sheet's words, out of a whole term's."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from wordgrid.common.console import Notes
from wordgrid.common.course_files import funcs
from wordgrid.common.dice import Dice
from wordgrid.lists.list_lines import Record
from wordgrid.make.spelling import Word, by_reading, usable

_MOST_ENTRIES = 10_000


def picked(
    records: Sequence[Record],
    count: int,
    as_word: Callable[[Record], Word],
    seed: str,
    notes: Notes,
) -> list[Word]:
    """Return some different words, in the list's order, of those `as_word` accepts."""
    if len(records) > _MOST_ENTRIES:
        term, _, line = records[_MOST_ENTRIES]
        cause = f"is past the limit of {_MOST_ENTRIES:,} entries"
        raise funcs.bad_line(line, term, cause)
    words = usable(records, as_word, notes, most_named=2)
    different = [first for first, *_ in by_reading(words).values()]
    if len(different) < count:
        notes.add(f"only {len(different)} words can be used, so all of them are")
    chosen = Dice(f"pick {seed}").shuffled(range(len(different)))[:count]
    return [different[index] for index in sorted(chosen)]
