"""From one line of a cryptarithm to its words and signs."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from course_lib.arithmetic.marks import BOX, IN_EQUATION, RULE, ReadingError, as_symbol

Word = tuple[str, ...]  # of symbols: letters, literal digits, and boxes numbered '□1', '□2', ...

SQRT = re.compile(r"(?<![^\W\d])sqrt(?= *\()", re.I)
ADVICE = dict.fromkeys(",&∧", ". Put ; between equations") | {
    ".": ". Numbers and exponents must be whole. Write ? for an unknown digit"
}


class Token(NamedTuple):
    """A word or a sign, and where it stands."""

    kind: str  # 'word', 'rule', 'end', or the sign itself
    word: Word
    line: int
    column: int

    def is_x(self) -> bool:
        return self.word in (("X",), ("Х",))  # Latin and Cyrillic

    def error(self, cause: str) -> ReadingError:
        return ReadingError(cause, self.line, self.column)


def scan(text: str, line: int, boxes: Iterator[int]) -> Iterator[Token]:
    """The tokens of one line, which has been normalized."""
    if RULE.fullmatch(text):
        yield Token("rule", ("+",) if "+" in text else (), line, len(text) - len(text.lstrip()))
        return
    text = SQRT.sub("√   ", text).replace("**", "^ ").replace("==", "= ").translate(IN_EQUATION)
    for match in re.finditer(r"(?:am*|0)+|\S", "".join(map(character_class, text))):
        kind, column = match[0], match.start()
        if kind[0] in "a0":
            yield Token("word", word(text[column : match.end()], boxes), line, column)
        elif kind in "+-*/^√()=;":
            yield Token(kind, (), line, column)
        else:
            cause = f"{text[column]!r} is not a letter, a digit or a sign{ADVICE.get(kind, '')}"
            raise ReadingError(cause, line, column)


def word(text: str, boxes: Iterator[int]) -> Word:
    if text.isascii():
        return tuple(text.upper())
    places = re.finditer("am*|0", "".join(map(character_class, text)))
    symbols = (text[place.start() : place.end()] for place in places)
    return tuple(f"{BOX}{next(boxes)}" if each == BOX else as_symbol(each) for each in symbols)


@lru_cache
def character_class(char: str) -> str:
    """'a' for a letter, 'm' for an accent that belongs to the letter before, '0' for a digit."""
    if char.isdecimal() or char == BOX:
        return "0"
    return {"L": "a", "M": "m"}.get(unicodedata.category(char)[0], char)
