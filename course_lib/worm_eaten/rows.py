"""From a layout as people type it to its rows of digits, letters and boxes."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from course_lib.errors import PuzzleError

BOX = "□"
BOXES = "□*?☐▢◻⬜■○∗"
SPELLINGS = {"×": "·⋅✕✖⨯", "-": "−–—‒‐―_─━═‾¯", ")": "|│⟌/√", " ": "↓"}
USUAL = str.maketrans({other: sign for sign, others in SPELLINGS.items() for other in others})
CELL = re.compile(rf"[\w{BOXES}]")
RULE = re.compile(r"[-=+┌)\s]*|[ー\s]+")
MAX_ROW = 100
MAX_ROWS = 100


class Row(NamedTuple):
    """One number of the layout, and where each of its cells stands in the text."""

    cells: str
    columns: tuple[int, ...] = ()
    line: int = -1  # a row that is understood but not written has no line
    text: str = ""

    def error(self, cause: str) -> PuzzleError:
        quote = "".join(char if char.isprintable() else " " for char in self.text[:80])
        return PuzzleError(f"Line {self.line + 1}: {cause}.\n{quote}")

    def gaps(self) -> set[int]:
        return {right - left for left, right in pairwise(self.columns)}


def spacings(text: str) -> Iterator[list[str]]:
    """The lines as an editor may have shown them: tabs and full-width signs vary in width."""
    text = unicodedata.normalize("NFC", text).translate(USUAL)
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))
    seen = set()
    for wide in [(), ("W", "F"), ("W", "F", "A")]:
        padded = (c + " " * (unicodedata.east_asian_width(c) in wide) for c in text)
        narrow = unicodedata.normalize("NFKC", "".join(padded)).translate(USUAL)
        for spaced in (narrow.expandtabs(tab) for tab in (8, 4, 2)):
            if spaced not in seen:
                seen.add(spaced)
                yield [line.rstrip() for line in spaced.splitlines()]


def read_rows(lines: list[str]) -> list[list[Row]]:
    """The numbers on each line that has any. Only a division's bracket has more than one."""
    found = []
    for number, line in enumerate(lines):
        if RULE.fullmatch(line):
            continue
        if stray := re.search(rf"[^-+=×()\s\w{BOXES}]", line):
            raise Row("", (), number, line).error(f"{stray[0]!r} is not a digit, a letter or a box")
        parts = re.finditer("[^()]+", line)
        rows = [read_row(line, number, part) for part in parts if CELL.search(part[0])]
        found += [rows] if rows else []
        if len(found) > MAX_ROWS:
            raise rows[0].error(f"there are too many rows: the limit is {MAX_ROWS}")
    return found


def read_row(line: str, number: int, part: re.Match[str]) -> Row:
    columns = tuple(cell.start() for cell in CELL.finditer(line, *part.span()))
    row = Row("".join(as_cell(line[column]) for column in columns), columns, number, line)
    if len(columns) > MAX_ROW:
        raise row.error(f"this row is too long: the limit is {MAX_ROW} digits")
    if re.search("[-+=×]", line[columns[0] : columns[-1]]):
        raise row.error("write each number on a line of its own")
    if odd := [cell for cell in row.cells if not (cell.isalpha() or cell in "0123456789□")]:
        raise row.error(f"{odd[0]!r} is not a digit, a letter or a box")
    return row


def as_cell(char: str) -> str:
    if char in BOXES:
        return BOX
    if char.isdecimal():
        return str(int(char))
    return char.upper() if len(char.upper()) == 1 else char


def without_times_sign(row: Row, lines: list[str], pitch: int) -> Row:
    """An x or * before the multiplier is a sign if it stands apart or is used nowhere else."""
    text, first = "".join(lines), row.text[row.columns[0]]
    if first not in "xXхХ*" or "×" in text or len(row.cells) == 1:
        return row
    unique = text.count(first) == 1 and (first != "*" or any(box in text for box in "□?"))
    if first in "xх" or unique or row.columns[1] - row.columns[0] > pitch:
        return row._replace(cells=row.cells[1:], columns=row.columns[1:])
    return row
