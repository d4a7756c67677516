"""From a layout as people type it to its rows of digits, letters and boxes."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from course_lib.errors import PuzzleError
from course_lib.worm_eaten.boxes import BOX, BOXES

SPELLINGS = {"×": "·⋅✕✖⨯", ":": "÷", "-": "−–—‒‐―_─━═‾¯", ")": "|│⟌/√", " ": "↓"}
USUAL = str.maketrans({other: sign for sign, others in SPELLINGS.items() for other in others})
CELL = re.compile(rf"[\w{BOXES}]")
RULE = re.compile(r"[-=+┌)\s]*|[ー\s]+")
# As in 249 R 2.
REMAINDER = re.compile(
    r"(?i:(?<= )(?:remainder|reste?|rem\.?)|r\.?|余り?|あまり|\.\.\.) *[=:]? *"
    rf"(?P<cells>(?:(?!r)[\w{BOXES}] *){{1,100}})$"
)
DIVIDES = re.compile(rf"[\w{BOXES}] *[):][ -]*[\w{BOXES}]")
# As in 6*7 x 3**, with both factors on the first line.
TIMES_ACROSS = re.compile(rf"\A(\s*[\w{BOXES}]{{2,}} )[xX*•](?= [\w{BOXES}]+\s*$)", re.M)
MAX_ROW = 100
MAX_ROWS = 100


class LineError(PuzzleError):
    """A fault in one line. `read` adds the line as it was typed."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line + 1}: {cause}.")
        self.line = line


class Row(NamedTuple):
    """One number of the layout, and where each of its cells stands in the text."""

    cells: str
    columns: tuple[int, ...] = ()
    line: int = -1  # a row that is understood but not written has no line
    text: str = ""

    def error(self, cause: str) -> LineError:
        return LineError(self.line, cause)

    def least(self) -> int:
        return int(re.sub(r"\D", "0", re.sub(r"^\D", "1", self.cells)))

    def most(self) -> int:
        return int(re.sub(r"\D", "9", self.cells))

    def gaps(self) -> set[int]:
        return {right - left for left, right in pairwise(self.columns)}


def spacings(text: str) -> Iterator[list[str]]:
    """The lines as an editor may have shown them: tabs and full-width signs vary in width."""
    text = unicodedata.normalize("NFC", text).translate(USUAL)
    text = TIMES_ACROSS.sub(r"\1×", text)
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))
    seen = set()
    for wide in [(), ("W", "F"), ("W", "F", "A")]:
        padded = (c + " " * (unicodedata.east_asian_width(c) in wide) for c in text)
        narrow = unicodedata.normalize("NFKC", "".join(padded)).translate(USUAL)
        for spaced in (narrow.expandtabs(tab) for tab in (8, 4, 2)):
            if spaced not in seen:
                seen.add(spaced)
                yield [line.rstrip() for line in spaced.splitlines()]


def split_off_remainder(lines: list[str]) -> tuple[list[str], list[Row]]:
    """The lines without a division's 'R 2', and that remainder's row if there is one."""
    top = [n for n, line in enumerate(lines) if CELL.search(line)][:2]
    is_division = any(DIVIDES.search(lines[n]) for n in top)
    found = REMAINDER.search(lines[top[0]]) if is_division else None
    if not (found and CELL.search(before := found.string[: found.start()])):
        return lines, []
    rest = [before if n == top[0] else line for n, line in enumerate(lines)]
    return rest, [read_row(found.string, top[0], *found.span("cells"))]


def read_rows(lines: list[str]) -> list[list[Row]]:
    """The numbers on each line that has any. Only the top lines may have more than one."""
    found: list[list[Row]] = []
    for number, line in enumerate(lines):
        if RULE.fullmatch(line):
            continue
        if stray := re.search(rf"[^-+=×:()\s\w{BOXES}]", line):
            advice = ". Decimal points are not supported" if stray[0] == "." else ""
            raise LineError(number, f"{stray[0]!r} is not a digit, a letter or a box{advice}")
        pieces = re.finditer("[^():]+" if found else "[^():=×]+", line)
        rows = [read_row(line, number, *piece.span()) for piece in pieces if CELL.search(piece[0])]
        found += [rows] if rows else []
        if len(found) > MAX_ROWS:
            raise rows[0].error(f"there are too many rows: the limit is {MAX_ROWS}")
    return found


def read_row(line: str, number: int, start: int, end: int) -> Row:
    columns = tuple(cell.start() for cell in CELL.finditer(line, start, end))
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
    if first not in "xXхХ*•∙・" or "×" in text or len(row.cells) == 1:
        return row
    unique = text.count(first) == 1 and (first != "*" or any(box in text for box in "□?•●#"))
    if first in "xх" or unique or row.columns[1] - row.columns[0] > pitch:
        return row._replace(cells=row.cells[1:], columns=row.columns[1:])
    return row
