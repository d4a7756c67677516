"""The shape of a typed puzzle, which decides the solver and what its marks are likely to mean.

A puzzle is written *across*, as equations, or in *columns*, with one number to a row. A long
multiplication or division also shows its *working*.
"""

import re
from itertools import dropwhile
from typing import Literal

from course_lib.errors import PuzzleError
from course_lib.web.marks import CELL
from course_lib.worm_eaten import layout
from course_lib.worm_eaten.boxes import BOX, has_hiding_underscore, underscores_as

Shape = Literal["across", "columns", "working"]

RULE = re.compile(r"(?!\s*[+=]$)[-_=−–—―─━═‾¯~ー+|│┌\s]+")
PLUS_OR_MINUS = re.compile("[-+−–]")
BRACKET = re.compile(rf"[^(=]*{CELL}\s*[)|│⟌√]\s*{CELL}[^=]*")  # 38 ) 9473
TWO_NUMBERS = re.compile(rf"{CELL} *[×·:÷/] *{CELL}|\S\S [xX*•] {CELL}")  # 9473 : 38
# A sure sign anywhere, an x or a star before the number, or either of them after it: x 42, 42 x.
MULTIPLIER = re.compile(
    r"[×✕✖⨯]|^\s*([xх][A-ZА-Я]|[xXхХ][\W\d_x])|^\s*[*·•] (\s|\S\S|\S$)|\S\S +[xX*]$"
)


def shape(text: str) -> Shape:
    lines, rows = written_lines(text), number_rows(text)
    if rows and shows_working(rows, lines):
        return "working"
    has_rule = len(rows) < len(lines)
    return "columns" if has_rule or (len(rows) > 2 and "=" not in text) else "across"


def written_lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.splitlines() if line.strip()]


def number_rows(text: str) -> list[str]:
    """The lines that are not rules. Underscores make a rule, unless they hide digits."""
    boxed = underscores_as(BOX, text) if has_hiding_underscore(text) else text
    lines = zip(written_lines(text), written_lines(boxed))
    return [line for line, meant in lines if not RULE.fullmatch(meant)]


def shows_working(rows: list[str], lines: list[str]) -> bool:
    if any("+" in row for row in rows[:2]) or any("=" in row for row in rows[1:-1]):
        return False
    if any(BRACKET.fullmatch(row) for row in rows[:2]) or has_remainder(rows[0]):
        return True
    if len(rows) < 3:
        return False
    under_rule = [line for line in dropwhile(rows.__contains__, lines) if line in rows]
    if len(under_rule) > 1 or (TWO_NUMBERS.search(rows[0]) and not under_rule):
        return True
    return len(rows) > 3 and has_times_sign(rows) and not PLUS_OR_MINUS.search(rows[2])


def has_remainder(row: str) -> bool:
    """As in 9473 : 38 = 249 R 11. In PAPER / PEN = ARE, the R is only a letter."""
    try:
        return bool(re.search("[:÷/].*=", row) and layout.read(row)[0].stated)
    except PuzzleError:
        return False


def has_times_sign(rows: list[str]) -> bool:
    """Does the second row have a sign that can hardly be anything but times?"""
    has_only_star = rows[1].lstrip().startswith("*") and "".join(rows).count("*") == 1
    return has_only_star or bool(MULTIPLIER.search(rows[1]))
