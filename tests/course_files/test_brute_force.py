"""The searches against brute force. Small alphabets make ties common."""

import random

import funcs
import oracle

SEEDS = range(150)
STEPS = oracle.EIGHT


def random_puzzle(seed):
    rng = random.Random(seed)
    alphabet = "abc"[: rng.randint(1, 3)]
    height, width = rng.randint(1, 7), rng.randint(1, 7)
    grid = ["".join(rng.choices(alphabet, k=width)) for _ in range(height)]
    count = rng.choice([5, 30, 400])
    words = ["".join(rng.choices(alphabet, k=rng.randint(1, 7))) for _ in range(count)]
    return grid, words


def test_locate_words():
    for seed in SEEDS:
        grid, words = random_puzzle(seed)
        firsts = {word: oracle.first(grid, word) for word in set(words)}
        expected = {word: (word, *place) for word, place in firsts.items() if place}
        assert funcs.locate_words(grid, words) == expected, seed


def test_dictionary_words():
    for seed in SEEDS:
        grid, words = random_puzzle(seed)
        shortest = 1 + seed % 3
        expected = [
            (word, "FORWARD", line, start)
            if label == "row"
            else (word, "DOWN", start, line)
            for label, line, start, word in oracle.words_in(grid, words, shortest)
        ]
        actual = funcs.find_words(grid, words, ["FORWARD", "DOWN"], shortest)
        assert list(actual) == expected, seed


def test_dictionary_words_on_a_very_long_line():
    row = "".join(random.Random(0).choices("ab", k=150_000))
    words = ["a", "ab", "aba", "bab", "abbab", row[500:540]]
    words.sort(key=len)
    expected = [
        (word, "FORWARD", 0, start)
        for start in range(len(row))
        for word in words
        if row.startswith(word, start)
    ]
    assert list(funcs.find_words([row], words, ["FORWARD"])) == expected


def test_every_placement_in_eight_directions():
    for seed in SEEDS:
        grid, words = random_puzzle(seed)
        expected = {}
        for word in set(words):
            for name, row, col in oracle.placements(grid, word, STEPS):
                down, right = STEPS[name]
                cells = [(row + i * down, col + i * right) for i in range(len(word))]
                expected.setdefault((word, frozenset(cells)), (word, name, row, col))
        actual = funcs.distinct(funcs.find_words(grid, words, list(STEPS)))
        assert sorted(actual) == sorted(expected.values()), seed


def test_greatest_product():
    for seed in range(1500):
        rng = random.Random(seed)
        values = rng.choice([[0, 1], [1, 2, 4], [0, 0, 99], [-3, -1, 2], range(100)])
        height, width = rng.randint(1, 9), rng.randint(1, 9)
        grid = [rng.choices(values, k=width) for _ in range(height)]
        factors = rng.randint(1, min(5, max(height, width)))
        expected = max(oracle.products(grid, factors), key=lambda run: run[0])
        assert funcs.greatest_product(grid, factors) == expected, seed
