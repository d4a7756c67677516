"""A cryptarithm: its letters, its rules, and its columns if it is a plain sum."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from course_lib.arithmetic.marks import BOX
from course_lib.arithmetic.prose import read
from course_lib.arithmetic.tokens import Word
from course_lib.cryptarithm import display
from course_lib.cryptarithm.formula import Digits, value
from course_lib.cryptarithm.parser import Parser
from course_lib.errors import PuzzleError

NUMERALS = "0123456789abcdefghijklmnopqrstuvwxyz"


class Column(NamedTuple):
    """One column of a sum. None stands for what the digits given so far do not settle."""

    carry: int | None  # what comes in from the column to the right
    right: bool | None  # does it add up?


class Puzzle:
    """A cryptarithm that has been read and found to make sense."""

    def __init__(self, text: str, base: int = 10, lone_zero: bool = False) -> None:
        check_base(base)
        self.text, self.base, self.lone_zero = text, base, lone_zero
        parsed = read(lambda each: Parser(each, base), text)
        self._equations, self._spelling = parsed.equations, parsed.spelling
        self._words, self.unknowns = [token.word for token in parsed.words], parsed.unknowns
        self.letters = tuple(symbol for symbol in self.unknowns if BOX not in symbol)
        starts = {word[0] for word in self._words if len(word) > 1 or not lone_zero}
        self.leading = frozenset(starts.intersection(self.unknowns))
        self._choices = {s: range(int(s in self.leading), base) for s in self.unknowns}

    @cached_property
    def addends(self) -> tuple[Word, ...]:
        """The words that are added in A + B = C or C = A + B. Any other puzzle has none."""
        signs, words = re.sub(r"[^-+*/^√=;]", "", str(self)), tuple(self._words)
        if re.fullmatch(r"\++=", signs):
            return words[:-1]
        return words[1:] if re.fullmatch(r"=\++", signs) else ()

    @cached_property
    def total(self) -> Word:
        """The word that the addends come to."""
        comes_first = "+" not in str(self).partition("=")[0]
        return self._words[0 if comes_first else -1] if self.addends else ()

    def holds(self, digits: Digits) -> bool:
        """Do these digits, one for each unknown, keep the rules and make every equation true?"""
        return (
            all(digits.get(symbol) in choices for symbol, choices in self._choices.items())
            and len({digits[letter] for letter in self.letters}) == len(self.letters)
            and all(value(equation, digits) == 0 for equation in self._equations)
        )

    def fill(self, digits: Digits) -> str:
        """The puzzle on one line, with the digits given so far in place of their letters."""
        return spell(self._spelling, digits)

    def columns(self, digits: Digits) -> list[Column]:
        """The columns of a plain sum, units first, under the digits given so far."""
        known = {str(digit): digit for digit in range(10)} | dict(digits)
        return list(add_up(self.addends, self.total, known, self.base)) if self.total else []

    def __str__(self) -> str:
        return self.fill({})

    def __repr__(self) -> str:
        base = f", base={self.base}" if self.base != 10 else ""
        return f"Puzzle({str(self)!r}{base}{', lone_zero=True' if self.lone_zero else ''})"

    def _repr_html_(self) -> str:
        return self._html({}, [])

    def _html(self, digits: Digits, carries: list[int | None]) -> Markup:
        if not self.total:
            return display.equations(self.fill(digits))
        rows = [spell(word, digits) for word in (*self.addends, self.total)]
        return display.sum_in_columns(rows, carries)


@dataclass(frozen=True, repr=False)
class Solution:
    """Digits that solve a puzzle."""

    puzzle: Puzzle
    unknowns: dict[str, int]  # the boxes as well as the letters

    @property
    def digits(self) -> dict[str, int]:
        """The digit of each letter."""
        return {letter: self.unknowns[letter] for letter in self.puzzle.letters}

    def __eq__(self, other: object) -> bool:
        return type(other) is Solution and str(self) == str(other) and self.digits == other.digits

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return self.puzzle.fill(self.unknowns)

    def __repr__(self) -> str:
        return f"<Solution {self}>"

    def _repr_html_(self) -> str:
        carries = [column.carry for column in self.puzzle.columns(self.unknowns)]
        filled = self.puzzle._html(self.unknowns, carries)
        return display.solution(filled, self.digits, self.puzzle.base)


def check_base(base: object) -> None:
    if not isinstance(base, int) or not 2 <= base <= len(NUMERALS):
        raise PuzzleError(f"The base must be a whole number from 2 to 36, not {base!r}.")


def spell(symbols: Sequence[str], digits: Digits) -> str:
    return "".join(NUMERALS[digits[s]] if s in digits else BOX if BOX in s else s for s in symbols)


def add_up(addends: tuple[Word, ...], total: Word, known: Digits, base: int) -> Iterator[Column]:
    """Check each column, keeping track of the least and the most that it can carry."""
    least = most = 0
    width = max(map(len, (*addends, total)))
    for place in range(1, width + 1):
        above = [known.get(word[-place]) for word in addends if place <= len(word)]
        below = known.get(total[-place]) if place <= len(total) else 0
        given, missing = sum(filter(None, above)), above.count(None)
        sums = range(least + given, most + given + missing * (base - 1) + 1)
        carry, right = least if least == most else None, None
        if below is not None and not missing:
            fits = below in sums if place == width else any(s % base == below for s in sums)
            right = None if fits and carry is None else fits
        yield Column(carry, right)
        least, most = sums[0] // base, sums[-1] // base
