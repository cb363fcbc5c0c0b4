"""A solved word search, as text or JSON."""

from __future__ import annotations

from collections.abc import Iterator

from wordgrid.solve.solution import Solution

_HIGHLIGHT = "\x1b[1;7;32m{}\x1b[0m"


def as_text(solution: Solution, colour: bool, leftover: bool) -> Iterator[str]:
    """Yield the answer for people to read, a line at a time."""
    if solution.search.title:
        yield solution.search.title + "\n\n"
    for row in solution.marked_rows():
        if colour:
            cells = [_HIGHLIGHT.format(cell) if used else cell for cell, used in row]
            yield " ".join(cells) + "\n"
        else:  # Brackets show in every alphabet; capitals would not.
            cells = [f"[{cell}]" if used else f" {cell} " for cell, used in row]
            yield "".join(cells).rstrip() + "\n"
    yield "\n"
    for word in solution.search.words:
        for direction, (row_number, column), _ in solution.matches(word):
            yield f"{word}: ({direction}) row: {row_number} column: {column}\n"
    for word in solution.search.words:
        if not solution.is_found(word):
            yield f"{word}: word not found\n"
    if leftover:
        yield f"\nLeftover letters: {solution.leftover() or '(none)'}\n"


def as_json(solution: Solution, leftover: bool) -> Iterator[str]:
    """Yield the answer as one JSON object, in pieces: it may have a million matches."""
    import json  # Most runs never need it.

    encode = json.JSONEncoder(ensure_ascii=False).encode
    rows = ["".join(row) for row in solution.search.board.rows]
    yield '{"grid": ' + encode(rows) + ', "words": ['
    for index, word in enumerate(solution.search.words):
        yield ",\n" if index else "\n"
        yield '{"word": ' + encode(word) + ', "matches": ['
        for count, (direction, start, end) in enumerate(solution.matches(word)):
            comma = ", " if count else ""
            yield comma + encode({"direction": direction, "start": start, "end": end})
        yield "]}"
    yield "\n]"
    if leftover:
        yield ', "leftover": ' + encode(solution.leftover())
    yield "}\n"
