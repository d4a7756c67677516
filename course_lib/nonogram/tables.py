"""Pictures and clue tables, as typed in an editor or saved from a spreadsheet."""

import csv
import re
from collections import Counter
from itertools import accumulate

from course_lib.errors import PuzzleError
from course_lib.nonogram.formats import FORMATS, assemble
from course_lib.nonogram.puzzle import (
    EMPTY,
    FILLED,
    MAX_SIDE,
    UNUSED_FIELD,
    Grid,
    Puzzle,
    check_size,
)

Fields = tuple[int, list[str]]  # the number of a line in the file, and the fields on it
Table = dict[int, list[str]]  # the fields of each line, by its number in the file

FILLED_MARKS, EMPTY_MARKS = "■#x1█⬛◼", "□.0·_-⬜◻"
MARKS = dict.fromkeys(FILLED_MARKS, FILLED) | dict.fromkeys(EMPTY_MARKS, EMPTY)
BLANKS = ("", UNUSED_FIELD)
DELIMITERS = "\t,;|"
SPACES = " \t\xa0"
WHOLE_NUMBER = re.compile(r"^(\d+)([.,]0+)?(e\+00)?$")  # as programs save it: 1.0 or 1.0e+00
TWO_LETTERS = re.compile(r"([^\W\d_x])(?!\1)[^\W\d_x]", re.I)  # different ones, and x is a mark


def parse(lines: list[str]) -> Puzzle | Grid:
    table = split(without_captions(lines))
    if not table:
        raise PuzzleError(f"There is no puzzle here. {FORMATS}")
    # An encoding that lacks the wide space leaves a question mark in its place.
    restored = {n: [UNUSED_FIELD if f == "?" else f for f in row] for n, row in table.items()}
    if holds_clues(clues := without_padding(restored, [UNUSED_FIELD])):
        return parse_clues(clues)
    return parse_picture(list(without_padding(table, [*EMPTY_MARKS, UNUSED_FIELD]).items()))


def without_captions(lines: list[str]) -> dict[int, str]:
    """The lines by number, less blank ones, a title above, and notes set apart below."""
    body = {n: line for n, line in enumerate(lines, 1) if line.strip(" \xa0")}
    written = {n for n, line in body.items() if line.strip(SPACES + DELIMITERS)}
    captions = {n for n in written if is_caption(body[n], set_apart=n + 1 not in written)}
    first = min(written - captions, default=len(lines) + 1)
    last = max(written - captions, default=0)
    above = max((n for n in captions if n < first), default=0)
    if above and above + 1 not in written:  # an unused row of a spreadsheet, under the title
        above += 1
    below = min((n for n in captions if n > last and n - 1 not in written), default=len(lines) + 1)
    return {n: line for n, line in body.items() if above < n < below}


def is_caption(line: str, set_apart: bool) -> bool:
    """Words, as opposed to a row with a slip in it, which must be reported rather than dropped."""
    pieces = [piece.strip(' "') for piece in re.split(f"[{DELIMITERS}]", line.lower())]
    if not TWO_LETTERS.search(line) or any(piece in MARKS for piece in pieces):
        return False
    signs = re.sub(r'[\s,;|"]', "", line.lower())
    return 2 * sum(map(signs.count, MARKS)) < len(signs) or (set_apart and " " in line.strip())


def split(body: dict[int, str]) -> Table:
    """Cut each line at the commonest delimiter, or into characters if it is one piece."""
    text = "\n".join(body.values())
    delimiter = max(DELIMITERS, key=text.count)
    if len(text) > 10 * MAX_SIDE**2 or text.count(delimiter) > 2 * MAX_SIDE**2:
        raise PuzzleError(f"The table is past the size limit of {MAX_SIDE}×{MAX_SIDE} cells.")
    if delimiter not in text and UNUSED_FIELD in text and re.search(r"\d", text):
        delimiter = " "  # a clue table whose tabs were lost on the way
    table = {n: fields(line, delimiter, n) for n, line in body.items()}
    pieces = {n: [field for field in row if field] for n, row in table.items()}
    in_one_piece = all(len(row) <= 1 for row in pieces.values())
    if in_one_piece and any(len(row[0]) > 1 for row in pieces.values() if row):
        return characters({n: row[0] for n, row in pieces.items() if row})
    return table


def fields(line: str, delimiter: str, place: int) -> list[str]:
    try:
        row = next(csv.reader([line.lower()], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise PuzzleError(f"Line {place}: This is not a row of cells ({error}).") from None
    stripped = [field.strip(SPACES + "'") for field in row]
    return [WHOLE_NUMBER.sub(r"\1", field) for field in stripped] if len(row) > 1 else stripped


def characters(rows: dict[int, str]) -> Table:
    """Spaces only space the cells out. If nothing else marks an empty cell, that is in doubt."""
    has_empty = any(mark in row for row in rows.values() for mark in EMPTY_MARKS)
    spaced = [place for place, row in rows.items() if len(row.split()) > 1]
    table = {n: list("".join(row.split())) for n, row in rows.items()}
    if spaced and not has_empty and len(set(rows.values())) > 1:
        check_is_picture(list(table.items()))
        raise PuzzleError(f"Line {spaced[0]}: Mark the empty cells with '.' or '□', not spaces.")
    return table


def without_padding(table: Table, empties: list[str]) -> Table:
    """Drop a spreadsheet's unused rows and columns, if the file has its own way to say "empty"."""
    if not any(empty in row for row in table.values() for empty in empties):
        return table
    columns = {i for row in table.values() for i, field in enumerate(row) if field}
    kept = slice(min(columns), max(columns) + 1)
    return {n: row[kept] for n, row in table.items() if any(row)}


def holds_clues(table: Table) -> bool:
    """A clue table has numbers and a blank corner. So may a picture of ones, so look at where."""
    used = Counter(field for row in table.values() for field in row if field not in BLANKS)
    numbers = [field for field in used if field.isdecimal()]
    if not numbers or "".join(next(iter(table.values()))[:1]) not in BLANKS:
        return False
    return not set(numbers) <= {"0", "1"} or (len(used) == len(numbers) and bool(corner(table)))


def corner(table: Table) -> tuple[int, int] | None:
    """The last line of the column clues and the width of the row clues, which lie to their left."""
    used = {
        n: [i for i, field in enumerate(row) if field not in BLANKS] for n, row in table.items()
    }
    spans = [(n, places[0], places[-1]) for n, places in used.items() if places]
    starts_above = accumulate((first for _, first, _ in spans), min)
    ends_below = list(accumulate((last for _, _, last in spans[:0:-1]), max))[::-1]
    for (n, _, _), start, end in zip(spans, starts_above, ends_below):
        if start > end:
            return n, end + 1
    return None


def parse_clues(table: Table) -> Puzzle:
    if (found := corner(table)) is None:
        raise PuzzleError(
            f"Line {min(table)}: In a clue table the column clues stand above the grid, "
            "the row clues to its left, and nothing inside it."
        )
    last, indent = found
    header = [row for n, row in table.items() if n <= last]
    width = max(map(len, table.values()))
    check_size(len(table) - len(header), width - indent)
    columns = [
        (min(table), " ".join(row[i] for row in header if i < len(row)))
        for i in range(indent, width)
    ]
    return assemble([(n, " ".join(row)) for n, row in table.items() if n > last], columns)


def check_is_picture(rows: list[Fields]) -> None:
    """A few strange rows are slips in a picture. More of them are a format that we don't know."""
    strange = [place for place, row in rows if not set(row) <= {*MARKS, *BLANKS}]
    if 2 * len(strange) > len(rows) or not rows:
        place = f"Line {strange[0]}: " if strange else ""
        raise PuzzleError(f"{place}This is neither clues nor a picture. {FORMATS}")


def parse_picture(rows: list[Fields]) -> Grid:
    """A picture keeps to one mark for filled and one for empty: any other is a slip."""
    check_is_picture(rows)
    width = Counter(len(row) for _, row in rows).most_common(1)[0][0]
    check_size(len(rows), width)
    meanings = MARKS | dict.fromkeys(BLANKS, EMPTY)
    counts = Counter(field for _, row in rows for field in row)
    commonest = {meanings.get(field): field for field, _ in reversed(counts.most_common())}
    known = {commonest[cell]: cell for cell in (FILLED, EMPTY) if cell in commonest}
    for number, (place, row) in enumerate(rows, 1):
        for column, field in enumerate(row, 1):
            if field not in known:
                expected = " or ".join(map(repr, known)) or "■□, #., X. or 1/0"
                raise PuzzleError(f"Line {place}: Cell {column} is {field!r:.20}, not {expected}.")
        if len(row) != width:
            raise PuzzleError(
                f"Line {place}: Row {number} has {len(row)} cells, but others have {width}."
            )
    return tuple("".join(known[field] for field in row) for _, row in rows)
