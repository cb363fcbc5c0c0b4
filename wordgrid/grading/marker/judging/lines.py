"""An output as lines to be judged, each of which knows how it looked in a terminal."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from wordgrid.grading.marker.running.run import Prompt


class Aside(NamedTuple):
    """What a terminal shows at some place in a line, and the judge does not see."""

    at: int
    prompt: str  # as much of one as was cut out
    typed: str  # with its line break


class Marked(NamedTuple):
    """A text, with a stretch of it picked out."""

    before: str
    within: str
    after: str


class Line(NamedTuple):
    """One line of an output."""

    number: int
    text: str  # that is judged
    start: int  # in the whole output, prompts included
    asides: Sequence[Aside] = ()
    is_ended: bool = True  # by a line break

    def on_screen(self, start: int = 0, stop: int = 0) -> Marked:
        """Return it as in a terminal, with a stretch of its text picked out."""
        screen, first, last = self.text, start, stop
        for aside in reversed(self.asides):
            shown = aside.prompt + aside.typed
            screen = screen[: aside.at] + shown + screen[aside.at :]
            if aside.at <= start:
                first += len(shown)
            if aside.at <= start or aside.at < stop:
                last += len(shown)
        return Marked(screen[:first], screen[first:last], screen[last:])

    def place_of(self, index: int) -> int:
        """Return where one of its characters is in the whole output."""
        cut = sum(len(aside.prompt) for aside in self.asides if aside.at <= index)
        return self.start + index + cut


class Lines:
    """An output cut into lines. After a final line break comes an empty one."""

    def __init__(
        self, output: str, prompts: Sequence[Prompt] = (), cuts: Sequence[str] = ()
    ) -> None:
        """For each prompt, `cuts` may have the end of it that is not to be judged."""
        self._asides: list[Aside] = []
        pieces, position, length = [], 0, 0
        for prompt, cut in zip(prompts, cuts or [""] * len(prompts)):
            pieces.append(output[position : prompt.stop - len(cut)])
            position, length = prompt.stop, length + len(pieces[-1])
            if prompt.text or prompt.typed is not None:
                typed = "" if prompt.typed is None else f"{prompt.typed}\n"
                self._asides.append(Aside(length, cut, typed))
        self.text = "".join(pieces) + output[position:]
        self.texts = self.text.split("\n")

    def line(self, index: int) -> Line:
        """Return one of them whole. That is slow, so the judge goes by `texts`."""
        text, start = self.texts[index], self._starts[index]
        first = bisect_left(self._places, start)
        own = self._asides[first : bisect_right(self._places, start + len(text))]
        return Line(
            number=index + 1,
            text=text,
            start=start + self._cut_before[first],
            asides=[aside._replace(at=aside.at - start) for aside in own],
            is_ended=index + 1 < len(self.texts),
        )

    def has_prompt(self, index: int) -> bool:
        """Tell whether a prompt ends within a line, and not at its very start."""
        return any(aside.at for aside in self.line(index).asides)

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(text) + 1 for text in self.texts), initial=0))

    @cached_property
    def _places(self) -> list[int]:
        return [aside.at for aside in self._asides]

    @cached_property
    def _cut_before(self) -> list[int]:
        return list(accumulate((len(x.prompt) for x in self._asides), initial=0))


def without_prompts(output: str, prompts: Sequence[Prompt]) -> Lines:
    """Return an output with each prompt cut out whole."""
    return Lines(output, prompts, [prompt.text for prompt in prompts])


def located(prompts: Iterable[Prompt], output: str) -> list[Prompt]:
    """Return prompts at their nearest places in an output that may have been edited."""
    found = []
    earliest = drift = 0
    for prompt in prompts:
        guess = min(max(prompt.start + drift, earliest), len(output))
        start = output.find(prompt.text, guess)
        before = output.rfind(prompt.text, earliest, guess + len(prompt.text))
        if before >= 0 and (start < 0 or guess - before < start - guess):
            start = before
        if start >= 0:
            found.append(prompt._replace(start=start))
            earliest, drift = found[-1].stop, start - prompt.start
    return found


def on_screen(output: str, prompts: Sequence[Prompt]) -> str:
    """Return an output as a terminal would show it, with what was typed."""
    pieces, position = [], 0
    for prompt in prompts:
        if prompt.typed is not None:
            pieces.append(f"{output[position : prompt.stop]}{prompt.typed}\n")
            position = prompt.stop
    return "".join(pieces) + output[position:]
