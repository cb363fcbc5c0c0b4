"""The mistakes in some attempts, and smaller inputs to show them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from wordgrid.grading.courses.csci1040.answers import dialogue
from wordgrid.grading.courses.csci1040.answers.dialogue import Turn
from wordgrid.grading.courses.csci1040.answers.scripts import (
    dictionary_of,
    ending,
    script,
    script_of,
)
from wordgrid.grading.courses.csci1040.feedback import (
    conversation,
    products,
    word_puzzles,
)
from wordgrid.grading.courses.csci1040.feedback.transcripts import transcript
from wordgrid.grading.courses.csci1040.handout import NO, YES
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.feedback.finding import Finding
from wordgrid.grading.marker.program import Attempt


def findings(attempts: list[Attempt]) -> Iterator[Finding]:
    """Yield what is wrong with the solutions, the dialogue and the format."""
    answered: list[Turn] = []
    for attempt in attempts:
        turns = dialogue.turns(attempt.case, attempt.printed)
        answered += [turn for turn in turns or [] if turn.is_answered]
        if not attempt.verdict.passed:
            yield from conversation.findings(attempt, turns)
    dictionaries = {a.case.name: dictionary_of(a.case) for a in attempts}
    word_turns = [turn for turn in answered if not turn.is_math]
    yield from word_puzzles.findings(word_turns, dictionaries)
    yield from products.findings([turn for turn in answered if turn.is_math])


def smaller(case: Case, finding: Finding) -> Iterator[Case]:
    """Yield cases with fewer words or puzzles, the likeliest to fail first."""
    if not dictionary_of(case):
        return
    # First the whole dialogue, with a dictionary that is short enough to paste.
    candidates = [_without_absent_words(case, finding.words)]
    turns = dialogue.turns(case)
    if turns and conversation.usual_count(case, turns) is not None:
        for plan in _plans(case, turns, finding):
            for kept in _word_sets(turns, plan, finding):
                candidates.append(_rebuilt(case, turns, plan, kept))
    yield from (each for each in candidates if _size(each) < _size(case))


def _size(case: Case) -> int:
    return len(case.run.stdin) + sum(map(len, case.run.files.values()))


def _plans(case: Case, turns: list[Turn], finding: Finding) -> list[list[str]]:
    """Return shorter replies: one puzzle, or two in case the first upsets the next."""
    if finding.replies:
        own = list(finding.replies)
        earlier = turns[:2] if len(turns) > 1 else []
        return [own] + [[turn.file, YES[0], *own] for turn in earlier]
    files = script_of(case).files
    alone = [[name] for name in dict.fromkeys(files)]
    return alone + [[first, YES[0], second] for first, second in zip(files, files[1:])]


def _word_sets(turns: list[Turn], plan: list[str], finding: Finding) -> list[set[str]]:
    """Return a finding's words with those inside them, then with all that are found."""
    found = {w.word for turn in turns if turn.file in plan for w in turn.right.words}
    nested = {word for word in found if any(word in own for own in finding.words)}
    return [{*finding.words, *nested}, {*finding.words, *found}]


def _dictionary_with(case: Case, kept: Collection[str]) -> tuple[list[str], bytes]:
    """Return some of a dictionary's words, and their file.

    The last word stays, so that the longest length in the header does.
    """
    *others, last = dictionary_of(case)
    words = [word for word in others if word in kept] + [last]
    header = f"{len(words)} {max(map(len, words))}"
    return words, "\n".join([header, *words, ""]).encode()


def _without_absent_words(case: Case, also_kept: Sequence[str]) -> Case:
    """Return a case, in any edition, less the words that its output never names."""
    named = re.findall(r"\w+", case.expected_text.lower())
    words, file = _dictionary_with(case, {*named, *also_kept})
    old_count = rf"\b{len(dictionary_of(case))}\b"
    expected = re.sub(old_count, str(len(words)), case.expected_text, count=1)
    files = case.run.files | {script_of(case).dictionary: file}
    return case.with_input(case.run.stdin, files, expected)


def _rebuilt(
    case: Case, turns: list[Turn], plan: list[str], kept: Collection[str]
) -> Case:
    """Return a case of other replies, and of only some dictionary words."""
    dictionary = script_of(case).dictionary
    by_file = {turn.file: turn for turn in turns}
    replies = [dictionary, *plan]
    if plan[-1] in YES:
        replies.append(plan[0])
    if replies[-1] not in NO and script(replies).files[-1] in by_file:
        replies.append(NO[0])

    words, file = _dictionary_with(case, kept)
    files = {name: data for name, data in case.run.files.items() if name in replies}
    played = [by_file[name] for name in script(replies).files if name in by_file]
    solved = [_solved_with(turn, set(words)) for turn in played]
    rebuilt = case.with_input(
        stdin="\n".join([*replies, ""]).encode(),
        files=files | {dictionary: file},
        expected=transcript(script(replies), len(words), solved),
    )
    return rebuilt._replace(ending=ending(rebuilt))


def _solved_with(turn: Turn, dictionary: Collection[str]) -> Turn:
    """Return a turn as it is rightly solved with a dictionary that has lost words."""
    if turn.is_math:
        return turn._replace(given=turn.right)
    listed = [entry for entry in turn.right.words if entry.word in dictionary]
    solution = dialogue.Result(listed, word_puzzles.capitalised(turn, listed))
    return turn._replace(given=solution)
