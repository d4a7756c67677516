"""From one line of a puzzle to its words and signs."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from course_lib.cryptarithm.characters import BOX, BOXES
from course_lib.errors import PuzzleError

Word = tuple[str, ...]  # of symbols: letters, literal digits, and boxes numbered '□1', '□2', ...

RULE = re.compile(r"\s*([-_─━═~]|==|\.\.\.)[-_─━═=~.\s]*(\+\s*)?")
SQRT = re.compile(r"(?<![^\W\d])sqrt(?= *\()", re.I)
DOUBLED = {"**": "^", "==": "="}
ADVICE = {
    ".": ". Numbers and exponents must be whole. Write ? for an unknown digit",
    ",": ". Put ; between equations",
}
TIMES = {"X", "Х"}  # Latin and Cyrillic


class Token(NamedTuple):
    """A word or a sign, and where it stands."""

    kind: str  # 'word', 'end', or the sign itself
    word: Word
    line: str  # as it was typed, where that has the same columns
    row: int
    column: int

    def is_x(self) -> bool:
        return self.kind == "word" and "".join(self.word) in TIMES

    def error(self, cause: str) -> PuzzleError:
        """An error that quotes the text around this token, with a caret under it."""
        before = self.line[: self.column][-24:]
        wide = sum(unicodedata.east_asian_width(char) == "W" for char in before)
        quote = before + self.line[self.column :][:12]
        quote = "".join(char if char.isprintable() else " " for char in quote)
        place = f"line {self.row + 1}, column {self.column + 1}"
        return PuzzleError(f"{cause} ({place}).\n{quote}\n{' ' * (len(before) + wide)}^")


def scan(line: str, typed: str, row: int, boxes: Iterator[int]) -> Iterator[Token]:
    """The tokens of one line, which has been normalized from the one typed."""
    shown = typed if len(typed.rstrip()) == len(line.rstrip()) else line
    if RULE.fullmatch(line):
        sign = ("+",) if "+" in line else ()
        yield Token("rule", sign, shown, row, len(line) - len(line.lstrip()))
        return
    shape = "".join(map(character_class, SQRT.sub("√   ", line)))
    for match in re.finditer(r"(?:am*|0)+|\*\*|==|\S", shape):
        kind, column = DOUBLED.get(match[0], match[0]), match.start()
        if kind[0] in "a0":
            yield Token("word", word(line[column : match.end()], boxes), shown, row, column)
        elif kind in "+-*/^√()=;":
            yield Token(kind, (), shown, row, column)
        else:
            cause = f"{line[column]!r} is not a letter, a digit or a sign{ADVICE.get(kind, '')}"
            raise Token(kind, (), shown, row, column).error(cause)


def word(text: str, boxes: Iterator[int]) -> Word:
    if text.isascii() and text.isalnum():
        return tuple(text.upper())
    places = re.finditer("am*|0", "".join(map(character_class, text)))
    return tuple(symbol(text[place.start() : place.end()], boxes) for place in places)


@lru_cache
def character_class(char: str) -> str:
    """'a' for a letter, 'm' for a mark that belongs to the letter before, '0' for a digit."""
    if char.isdecimal() or char in BOXES:
        return "0"
    return {"L": "a", "M": "m"}.get(unicodedata.category(char)[0], char)


def symbol(text: str, boxes: Iterator[int]) -> str:
    if text in BOXES:
        return f"{BOX}{next(boxes)}"
    if text.isdecimal():
        return str(int(text))
    return text.upper() if len(text.upper()) == len(text) else text  # ß must not become SS
