"""Random choices that come out the same on every machine and Python version."""

import os
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T")


class Dice:
    """Built on random() alone, the one method whose sequence Python promises."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def between(self, low: int, high: int) -> int:
        """Return a whole number from low to high, both included."""
        return low + int(self._random() * (high - low + 1))

    def pick(self, items: Sequence[_T]) -> _T:
        """Return one of the items."""
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[_T]) -> list[_T]:
        """Return the items in a random order."""
        return sorted(items, key=lambda _: self._random())


def random_seed() -> str:
    """Return a seed that nobody could guess."""
    return os.urandom(8).hex()
