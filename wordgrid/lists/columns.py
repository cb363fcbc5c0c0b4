"""Which of a table's columns holds the words, and which the clues."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from wordgrid.lists.list_lines import SECTION, is_prose, terms_in

_TERM_HEADING = re.compile(r"((key|vocab\w*|spelling) ?)?(words?|terms?)|vocab\w*")
_MEANING_HEADING = re.compile(
    r"(meaning|definition|clue|hint|description|translation|explanation)s?"
)
# The rest are common words too, so it mostly takes two of them to show a header.
_LABEL_HEADING = re.compile(
    r"set|week|unit|lesson|chapter|level|topic|theme|category|tags?"
    r"|kind|type|pos|part of speech|(word )?class|word type|gender|article"
)
_POOR_CLUE_HEADING = re.compile(
    r".*(example|sentence|usage|pronunciation|phonetic|plural).*"
    r"|phrase|ipa|reading|pinyin|romaji|kana|furigana"
)
_SIDE_HEADING = re.compile(
    r"front|back|question|answer|en|de|fr|es|it|pt|nl|sv|pl|ru|tr|ar|zh|ja|ko|la"
    r"|english|german|french|spanish|italian|portuguese|dutch|russian|latin|greek"
    r"|arabic|chinese|japanese|korean|englisch|deutsch|anglais|français|inglés|español"
)
_CODE = re.compile(
    r"\S*\d[.)]?"  # 12, w012 or 2027-01-05
    r"|https?:\S+|\S+\.(mp3|wav|png|jpe?g)"  # a link or a file
    r"|[/\[].*[/\]]"  # /ˈɒtə/
)
_WORD_CLASS = re.compile(r"(?i)\(?(n|v|adj|adv|noun|verb|adjective|adverb)\.?\)?")
_LAST_LATIN = "\u024f"
# A column repeats if it has at most this share of the values that another has, as
# adj / adj / noun has beside three words.
_MOST_VARIETY = 2 / 3
_FEWEST_TELLING = 3  # rows; what fewer have in common may be chance
_SELDOM_BY_CHANCE = 5  # letters; any grid has some short words of a long list
_ROWS_OF_A_REAL_TABLE = 10  # below english,swahili, where only one heading is known
_GIVEAWAY = 1 / 3  # of example sentences hold their word, even if many inflect it


class Column(NamedTuple):
    """A heading, which may be empty, and a cell for each row below it."""

    number: int  # from 1
    heading: str
    cells: list[str]

    def __str__(self) -> str:
        name = f" ({self.heading[:40]!r})" if self.heading else ""
        return f"column {self.number}{name}"

    def is_headed(self, pattern: re.Pattern[str]) -> bool:
        """Tell whether its heading is of some kind."""
        return bool(pattern.fullmatch(_plain(self.heading)))

    def is_mostly(self, test: Callable[[str], object]) -> bool:
        """Tell whether most of its cells pass a test."""
        return sum(bool(test(cell)) for cell in self.cells) > len(self.cells) / 2

    @property
    def is_of_codes(self) -> bool:
        """Whether it holds only numbers and the like, or nothing."""
        return all(_CODE.fullmatch(cell) for cell in self.cells if cell)

    @property
    def is_of_labels(self) -> bool:
        """Whether it sorts the entries into kinds, by its heading or by its cells."""
        return self.is_headed(_LABEL_HEADING) or self.is_mostly(_WORD_CLASS.fullmatch)

    @property
    def uses(self) -> Counter[str]:
        """How often it has each value."""
        return Counter(cell.casefold() for cell in self.cells if cell)


def _plain(heading: str) -> str:
    return heading.replace("_", " ").strip("* :").casefold()


def is_term_heading(cell: str) -> bool:
    """Tell whether a cell names a column of terms."""
    return bool(_TERM_HEADING.fullmatch(_plain(cell)))


def is_heading(cell: str) -> bool:
    """Tell whether a cell names a column of terms or of meanings."""
    return is_term_heading(cell) or bool(_MEANING_HEADING.fullmatch(_plain(cell)))


def _is_in_another_script(cell: str) -> bool:
    return next(filter(str.isalpha, cell), "") > _LAST_LATIN


def _repeating(columns: list[Column]) -> list[Column]:
    """Return the columns that keep repeating, as week1 / week1 / week2 does."""
    variety = max((len(x.uses) for x in columns if not x.is_of_codes), default=0)

    def repeats(uses: Counter[str]) -> bool:
        repeated = sum(count for count in uses.values() if count > 1)
        return (
            repeated > sum(uses.values()) / 2 and len(uses) <= _MOST_VARIETY * variety
        )

    return [column for column in columns if repeats(column.uses)]


# --- Whether some rows are a table, and have a header


def are_unlike(columns: list[Column]) -> bool:
    """Tell whether some columns are unlike the others, and so are not all terms."""
    filled = [column for column in columns if any(column.cells)]
    kinds = {
        (x.is_of_codes or x.is_mostly(is_prose), x.is_mostly(_is_in_another_script))
        for x in filled
    }
    is_tall = len(columns[0].cells) >= _FEWEST_TELLING
    return len(kinds) > 1 or (is_tall and bool(_repeating(filled)))


def are_headed(columns: list[Column], names: Collection[str]) -> bool:
    """Tell whether the row that has been taken for the headings is a header."""
    top = [column.heading for column in columns if column.heading]
    if any(map(is_heading, top)):
        return True
    if any(_plain(name) in map(_plain, top) for name in names if not name.isdigit()):
        return True
    # English,French / German,Spanish is a list of languages.
    below = [cell for column in columns for cell in column.cells[:1]]
    least = 1 if len(columns[0].cells) >= _ROWS_OF_A_REAL_TABLE else 2
    if _usual_headings(top) >= least + _usual_headings(below):
        return True
    if len(top) > 1 and all(map(SECTION.fullmatch, top)):
        return True
    repeating = _repeating(columns)
    return any(_stands_out(column, column in repeating) for column in columns) or (
        _are_capitalised_alone(columns)
    )


def _usual_headings(cells: list[str]) -> int:
    patterns = (_LABEL_HEADING, _POOR_CLUE_HEADING, _SIDE_HEADING)
    return sum(any(each.fullmatch(_plain(cell)) for each in patterns) for cell in cells)


def _stands_out(column: Column, repeats: bool) -> bool:
    """Tell whether a heading is unlike every cell below it."""
    heading, cells = column.heading, column.cells
    if not heading or len(cells) < 2 or not any(cells):
        return False
    if column.is_of_codes:
        return not _CODE.fullmatch(heading)
    if repeats and len(cells) >= _FEWEST_TELLING:
        return heading.casefold() not in column.uses and min(column.uses.values()) > 1
    if all(map(_is_in_another_script, filter(None, cells))):
        return not _is_in_another_script(heading)
    return all(map(is_prose, cells)) and " " not in heading


def _are_capitalised_alone(columns: list[Column]) -> bool:
    """Tell Animal,Sound / cow,moo / ... from a list whose first word is a name."""
    return len(columns[0].cells) >= _FEWEST_TELLING and all(
        column.heading[:1].isupper() and column.is_mostly(str.islower)
        for column in columns
    )


# --- Choosing


def names_in(typed: str | None) -> list[str]:
    """Return the one or two columns in --column en,de."""
    names = [name.strip() for name in typed.split(",")] if typed else []
    if len(names) > 2 or not all(names):
        raise ValueError(
            f"--column {typed}: name the words, or the words and the clues"
        )
    return names


def named(name: str, columns: list[Column]) -> Column:
    """Return the column that the user has named or numbered."""
    by_heading = [x for x in columns if _plain(x.heading) == _plain(name)]
    by_number = [x for x in columns if str(x.number) == name]
    if matches := by_heading or by_number:
        return matches[0]
    headings = ", ".join(column.heading for column in columns if column.heading)
    known = f", or one of {headings[:200]}" if headings else ""
    raise ValueError(f"--column {name}: give a number from 1 to {len(columns)}{known}")


def evidence(cells: list[str], found: Collection[str]) -> tuple[int, int]:
    """Return how many long words of some cells are in the grid, and how many in all."""
    terms = (term for cell in set(cells) for term in terms_in(cell)) if found else ()
    lengths = [len(term) for term in terms if term in found]
    return sum(length >= _SELDOM_BY_CHANCE for length in lengths), len(lengths)


def of_words(columns: list[Column], found: Collection[str]) -> Column:
    """Return the column with most in the grid, else one so headed, else the first."""
    repeating = _repeating(columns)

    def merit(column: Column) -> tuple[int, ...]:
        return (
            *evidence(column.cells, found),
            column.is_headed(_TERM_HEADING),
            not column.is_of_codes,
            column not in repeating and column.is_mostly(bool),
            not column.is_headed(_MEANING_HEADING),
            not column.is_of_labels,
            not column.is_mostly(lambda cell: cell.endswith((".", "!", "?"))),
        )

    return max(columns, key=merit)


def possible_clues(columns: list[Column], words: Column) -> list[Column]:
    """Return the columns that could be the clues, the best first."""
    repeating = _repeating(columns)

    def is_possible(column: Column) -> bool:
        is_label = column in repeating or column.is_of_labels
        is_said_to_be = column.is_headed(_MEANING_HEADING) and any(column.cells)
        return is_said_to_be or not (is_label or column.is_of_codes)

    def merit(column: Column) -> tuple[bool, ...]:
        return (
            not gives_away(column, words),
            not column.is_headed(_POOR_CLUE_HEADING),
            column.is_mostly(bool),
            column.is_headed(_MEANING_HEADING),
            column.is_mostly(is_prose),
        )

    others = [x for x in columns if x is not words and is_possible(x)]
    return sorted(others, key=merit, reverse=True)


def gives_away(clues: Column, words: Column) -> bool:
    """Tell whether a column often holds its row's word, as Le chien aboie. does."""
    count = sum(map(holds_word, clues.cells, words.cells))
    return count > _GIVEAWAY * len(words.cells)


def holds_word(clue: str, term: str) -> bool:
    """Tell whether a word of a clue starts with a term, less any le or to before it."""
    longest = max(re.findall(r"\w+", term.casefold()), key=len, default="")
    own = re.findall(r"\w+", clue.casefold())
    return bool(longest) and any(word.startswith(longest) for word in own)
