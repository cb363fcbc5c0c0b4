"""What a user might write instead: `python rivals.py NAME < input`.

Each rival prints exactly what our program does, trusts its input, and imports
only what it needs. They are tuned for speed, so that the comparison is a fair one.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Search = Callable[[str], list[tuple[int, str]]]  # a line's (start, word) pairs

_GOODBYE = "\nContinue with next puzzle? (y/n): "


def _load_words() -> list[str]:
    with open(input("Enter dictionary file name: ")) as file:
        words = file.read().split()[2:]
    print(f"Dictionary loaded with {len(words)} words")
    return words


def _word_puzzle(search: "Search") -> None:
    with open(input("Enter puzzle file name: ")) as file:
        rows = [line.replace(" ", "") for line in file.read().splitlines()[1:]]
    out = ["\nPuzzle:\n", *(" ".join(row) + " \n" for row in rows), "\nWords found:\n"]
    width = len(rows[0])
    for label in ("row", "col"):  # Each pass ends by transposing the grid.
        marked = []
        for number, row in enumerate(rows):
            found = search(row.lower())
            label_of_line = f"{label} {number}: "
            out.append("".join([f"{label_of_line}{word}\n" for _, word in found]))
            cells, capitals = bytearray(row.encode()), row.upper().encode()
            for start, word in found:
                end = start + len(word)
                cells[start:end] = capitals[start:end]
            marked.append(cells)
        letters = b"".join(marked).decode()
        width, rows = len(rows), [letters[i::width] for i in range(width)]
    out += ["\nPuzzle solved:\n", *(" ".join(row) + " \n" for row in rows), _GOODBYE]
    sys.stdout.write("".join(out))


def _slices() -> None:
    words = set(_load_words())
    _word_puzzle(
        lambda row: [
            (start, row[start:end])
            for start in range(len(row))
            for end in range(start + 3, len(row) + 1)
            if row[start:end] in words
        ]
    )


def _pyahocorasick() -> None:
    import ahocorasick

    automaton = ahocorasick.Automaton()
    for word in _load_words():
        if len(word) >= 3:
            automaton.add_word(word, word)
    automaton.make_automaton()
    _word_puzzle(
        lambda row: sorted([(end + 1 - len(w), w) for end, w in automaton.iter(row)])
    )


def _ahocorasick_rs() -> None:
    from ahocorasick_rs import AhoCorasick

    letters, words = input(), input().split()
    side = round(len(letters) ** 0.5)
    automaton = AhoCorasick(words)
    answers: dict[str, str] = {}

    def search(first: int, step: int, length: int, *names: str) -> None:
        """Search one line, forward for the first name and backward for any second."""
        text = letters[first : first + length * step : step]
        hits = [
            (start, turn, words[index])
            for turn, reading in enumerate([text, text[::-1]][: len(names)])
            for index, start, _ in automaton.find_matches_as_indexes(reading, True)
            if words[index] not in answers
        ]
        for start, turn, word in sorted(hits):
            offset = length - 1 - start if turn else start
            row, column = divmod(first + offset * step, side)
            answers.setdefault(word, f"({names[turn]}) row: {row} column: {column}")

    for row in range(side):
        search(row * side, 1, side, "FORWARD", "BACKWARD")
    for column in range(side):
        search(column, side, side, "DOWN", "UP")
    for shift in range(1 - side, side):
        search(max(-shift, shift * side), side + 1, side - abs(shift), "DIAGONAL")
    rows = [letters[cell : cell + side] for cell in range(0, len(letters), side)]
    report = [f"{word}: {answers.get(word, 'word not found')}" for word in words]
    print("\n".join(["Puzzle:", "", *rows, "", *report]))


def _numpy() -> None:
    import numpy

    _load_words()
    grid = numpy.loadtxt(input("Enter puzzle file name: "), numpy.uint8, skiprows=1)
    height, width = grid.shape
    best = numpy.zeros(grid.shape, numpy.int32)
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        # The cells from which a run fits form a rectangle. Multiply shifted copies.
        rows, columns = height - 3 * down, width - 3 * abs(right)
        left = 3 if right < 0 else 0
        product = grid[:rows, left : left + columns].astype(numpy.int32)
        for step in (1, 2, 3):
            product *= grid[step * down :, left + step * right :][:rows, :columns]
        starts = best[:rows, left : left + columns]
        numpy.maximum(starts, product, out=starts)
    cells = numpy.array([b"%02d " % number for number in range(100)])
    text = b"\n".join([cells.take(row).tobytes() for row in grid]).decode()
    answer = (int(best.max()), *divmod(int(best.argmax()), width))
    print(f"\nPuzzle:\n{text}\n\nPuzzle solved:\n{answer}", end="\n" + _GOODBYE)


if __name__ == "__main__":
    {
        "set of slices": _slices,
        "pyahocorasick": _pyahocorasick,
        "ahocorasick-rs": _ahocorasick_rs,
        "NumPy": _numpy,
    }[sys.argv[1]]()
