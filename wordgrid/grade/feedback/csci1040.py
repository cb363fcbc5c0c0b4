"""CSCI1040: the mistakes in some attempts, and smaller inputs to show them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from wordgrid.cases import Trial
from wordgrid.grade.feedback import dialogue, formatting, products, word_puzzles
from wordgrid.grade.feedback.dialogue import Solution, Turn
from wordgrid.grade.feedback.finding import Finding, Quote
from wordgrid.grade.feedback.finding import expected as quoted
from wordgrid.grade.running.verdict import Attempt, same_output

_DIALOGUE = "A fault in the dialogue"
_CHOICE = re.compile(r"(?i)y\s*/\s*n")
_AGAIN, _GO_ON, _STOP = "ask again", "ask for the next file", "stop"
_RULES = {
    _AGAIN: "any reply but y, Y, n or N must bring the question back",
    _GO_ON: "the replies y and Y must lead to the next puzzle",
    _STOP: "the replies n and N must end the program",
}


def findings(attempts: list[Attempt]) -> Iterator[Finding]:
    """Yield what is wrong with the solutions, the dialogue and the format."""
    answered: list[Turn] = []
    for attempt in attempts:
        turns = dialogue.turns(attempt.trial, attempt.printed)
        answered += [turn for turn in turns if turn.is_answered]
        if not attempt.verdict.passed:
            yield from _conversation(attempt, turns)
    dictionaries = {a.trial.name: dialogue.dictionary_of(a.trial) for a in attempts}
    yield from word_puzzles.findings(
        [t for t in answered if not t.is_math], dictionaries
    )
    yield from products.findings([t for t in answered if t.is_math])


def smaller(trial: Trial, finding: Finding) -> Iterator[Trial]:
    """Yield trials with fewer puzzles or words, the likeliest to fail first."""
    script, turns = dialogue.script_of(trial), dialogue.turns(trial)
    dictionary = dialogue.dictionary_of(trial)
    if not dictionary:
        return
    if finding.replies:
        plans = [list(finding.replies)]
        plans += [[t.file, "y", *plans[0]] for t in turns[:2] if len(turns) > 1]
    else:
        plans = [[name] for name in dict.fromkeys(script.files)]
        plans += [[a, "y", b] for a, b in zip(script.files, script.files[1:])]
    size = len(trial.stdin) + sum(map(len, trial.files.values()))
    for plan in plans:
        found = {w for t in turns if t.file in plan for _, _, w in t.right.words}
        nested = {word for word in found if word in " ".join(finding.words)}
        for kept in ({*finding.words, *nested}, {*finding.words, *found}, None):
            candidate = rebuilt(trial, plan, kept)
            if len(candidate.stdin) + sum(map(len, candidate.files.values())) < size:
                yield candidate


def rebuilt(trial: Trial, plan: Sequence[str], kept: Collection[str] | None) -> Trial:
    """Return a trial of other replies, and perhaps of only some dictionary words."""
    name = dialogue.script_of(trial).dictionary
    known = {turn.file: turn for turn in dialogue.turns(trial)}
    replies = [name, *plan]
    if plan[-1] in ("y", "Y"):
        replies.append(plan[0])
    if replies[-1] not in ("n", "N") and dialogue.script(replies).files[-1] in known:
        replies.append("n")
    script = dialogue.script(replies)
    files = {file: data for file, data in trial.files.items() if file in replies}
    turns = [known[file] for file in script.files if file in known]
    dictionary = dialogue.dictionary_of(trial)
    if kept is not None:  # The last word stays, so that the header's length does.
        dictionary[:-1] = [word for word in dictionary[:-1] if word in kept]
        header = f"{len(dictionary)} {max(map(len, dictionary))}"
        files[name] = "\n".join([header, *dictionary, ""]).encode()
    solved = [turn._replace(given=_limited(turn, set(dictionary))) for turn in turns]
    expected = dialogue.transcript(script, len(dictionary), solved).encode()
    stdin = "\n".join([*replies, ""]).encode()
    return trial._replace(stdin=stdin, files=files, expected=expected)


def _limited(turn: Turn, dictionary: Collection[str]) -> Solution:
    """Return the right solution for a dictionary that has lost some words."""
    if turn.is_math:
        return turn.right
    listed = [entry for entry in turn.right.words if entry[2] in dictionary]
    return Solution(listed, word_puzzles.capitalised(turn, listed))


def _conversation(attempt: Attempt, turns: list[Turn]) -> Iterator[Finding]:
    """Yield the first wrong move in a dialogue, and the format's faults up to it."""
    trial, printed, whole = attempt.trial, attempt.printed, attempt.finished
    script, wanted = dialogue.script_of(trial), trial.expected.decode(errors="replace")
    if turns and (count := re.search(r"loaded with (\d+) words", wanted)):
        usual = [turn._replace(given=turn.right) for turn in turns]
        rewritten = dialogue.transcript(script, int(count[1]), usual)
        if not same_output(trial, rewritten.encode()):
            return  # The case is not in the handout's format, so nothing is known.
        shown = [t if t.is_answered else t._replace(given=t.right) for t in turns]
        wanted = dialogue.transcript(script, int(count[1]), shown)

    if "Failed to open" in wanted and "FileNotFoundError" in attempt.outcome.stderr:
        title = f"{_DIALOGUE}: it crashes on a missing file instead of saying so."
        evidence: list[Quote | str] = [quoted(wanted.splitlines()[-1])]
        missing = [script.dictionary, *script.files][-1:]
        if all(turn.is_answered for turn in turns):
            yield Finding(title, trial.name, evidence, replies=missing, derails=True)
    moves = zip(script.choices, _moves(wanted, True), _moves(printed, whole))
    for number, ((reply, file), due, made) in enumerate(moves):
        if due != made:
            evidence = [f"After the reply {reply!r} it should {due}, not {made}."]
            title = f"{_DIALOGUE}: {_RULES[due]}."
            yield Finding(
                title, trial.name, evidence, replies=[file, reply], derails=True
            )
            wanted = wanted[: list(_CHOICE.finditer(wanted))[number].end()]
            printed = printed[: list(_CHOICE.finditer(printed))[number].end()]
            break
    wanted, printed = (re.sub(r"(?m)(?<! ) +$", "", text) for text in (wanted, printed))
    yield from formatting.findings(trial.name, wanted, printed, whole)


def _moves(text: str, whole: bool) -> Iterator[str]:
    """Yield what a program does after each reply to its question."""
    pieces = _CHOICE.split(text)[1:]
    for number, piece in enumerate(pieces, 1):
        if re.search(r"(?i)\bfile|\bname|puzzle:", piece):
            yield _GO_ON
        elif number < len(pieces):
            yield _AGAIN
        elif whole:
            yield _STOP
