"""Puzzle files in many layouts, each with the grid and the words that went into it."""

import random
from string import ascii_uppercase
from typing import NamedTuple

from support import sample

WORDS = [word for word in sample("inputs/dict.txt").split()[2:] if len(word) < 10]
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
TITLES = ["My first puzzle", "Puzzle", "WORD SEARCH", "Sopa de letras", "Week 3"]
HEADINGS = ["Words:", "Palabras a buscar:", "Word bank\n---------", "## Szavak"]
PROSE = ["Good luck!", "Words can run up, down or across.", "Viel Spaß beim Suchen"]


class Saved(NamedTuple):
    text: str
    rows: list
    words: list
    damaged_line: int  # or 0
    is_parted: bool  # whether a blank line parts the grid from the list


def puzzle(rng):
    """Return (rows, words), of which some are absent."""
    height = rng.randint(4, 14)
    width = rng.choice([height, rng.randint(4, 14)])
    cells, words = {}, []
    for word in rng.sample(WORDS, 200):
        row, column, (down, right) = (
            rng.randrange(height),
            rng.randrange(width),
            rng.choice(STEPS),
        )
        placed = {
            (row + i * down, column + i * right): c for i, c in enumerate(word.upper())
        }
        if all(
            0 <= r < height and 0 <= c < width and cells.get((r, c), letter) == letter
            for (r, c), letter in placed.items()
        ):
            cells |= placed
            words.append(word)
    words = words[: rng.randint(2, 10)]
    for word in rng.sample(WORDS, rng.choice([0, 0, 1, 2]) if words[1:] else 0):
        words.insert(rng.randint(0, len(words)), word)
    rows = [
        "".join(cells.get((r, c)) or rng.choice(ascii_uppercase) for c in range(width))
        for r in range(height)
    ]
    return (rows, words) if words[1:] else puzzle(rng)


def plain_grid(rows, rng):
    return list(
        map(rng.choice(["", "", "", " ", "  ", ",", ";", "\t", ", "]).join, rows)
    )


def decorated_grid(rows, rng):
    rule = "+---" * len(rows[0]) + "+"
    numbers = "   " + " ".join(f"{n:2}" for n in range(len(rows[0])))
    return rng.choice(
        [
            ["```text", *plain_grid(rows, rng), "```"],
            [rule, *(f"| {' | '.join(row)} |\n{rule}" for row in rows)],
            ["┌──┐", *(f"│ {' '.join(row)} │" for row in rows), "└──┘"],
            [
                f"|{'|'.join(rows[0])}|",
                "|-|-|",
                *(f"|{'|'.join(r)}|" for r in rows[1:]),
            ],
            ["grid = [", *(f"    {list(row)}," for row in rows), "]"],
            ["grid = [", *(f'    "{row}",' for row in rows), "]"],
            [str(list(map(list, rows)))],
            [numbers, *(f"{n:2}  {'  '.join(row)}" for n, row in enumerate(rows))],
            [f"{n}: {row}" for n, row in enumerate(rows, 1)],
            [f"{len(rows)} {len(rows[0])}", *plain_grid(rows, rng)],
        ]
    )


def word_lines(words, rng, is_decorated):
    pairs = [words[n : n + 2] for n in range(0, len(words), 2)]
    numbered = [f"{n}. {word}" for n, word in enumerate(words, 1)]
    plain = [words, words, words, [", ".join(words)], [" ".join(words)], numbered]
    decorated = [
        [f"- {word}" for word in words],
        ["".join(word.ljust(13) for word in pair) for pair in pairs],
        ["    ".join(numbered[n : n + 2]) for n in range(0, len(words), 2)],
        [f"words = {words}"],
        [f"Find these words: {', '.join(words)}"],
        [rng.choice(HEADINGS), *words],
        [rng.choice(HEADINGS), ", ".join(words)],
    ]
    return rng.choice(plain + decorated * is_decorated)


def saved(seed, is_decorated=False, damage=None):
    """Return a seeded file. `damage` changes one row of its grid."""
    rng = random.Random(seed)
    rows, words = puzzle(rng)
    rows = list(map(rng.choice([str.upper, str.upper, str.lower]), rows))
    words = list(map(rng.choice([str.upper, str.lower, str.title]), words))
    typed, index = list(rows), rng.choice([0, 1, len(rows) // 2, -2, -1])
    if damage:
        typed[index] = damage(typed[index])
    grid = (decorated_grid if is_decorated else plain_grid)(typed, rng)
    parts = [grid, word_lines(words, rng, is_decorated)]
    if rng.random() < 0.3:
        parts.reverse()
    gap = rng.choice([[], [""], [""]])
    lines = rng.choice([[], [rng.choice(TITLES), ""]]) + parts[0] + gap + parts[1]
    if is_decorated:
        key = [f"{word} E @ (1, {n})" for n, word in enumerate(words)]
        lines += rng.choice([[], ["", rng.choice(PROSE)], ["", "Lösung:", *key]])
    line = lines.index(grid[index]) + 1 if damage else 0
    return Saved("\n".join(lines) + "\n", rows, words, line, bool(gap))
