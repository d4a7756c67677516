"""Read a Canvas export or a Moodle worksheet, and write it back in the form that it came in."""

import csv
import io
import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from charset_normalizer import from_bytes

from course_lib.teaching.submissions.notebook_file import Unreadable
from course_lib.teaching.submissions.uploads import MB

MAX_SIZE = 20 * MB
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
_PARTICIPANT = re.compile(r"[^\d,;\t]+?(\d+)")  # 'Participant 12', in any language
_NUMBER = re.compile(r"\d+([.,]\d+)?")
Row = list[str]


@dataclass
class Gradebook:
    rows: list[Row]
    header: Row
    encoding: str
    delimiter: str
    newline: str
    preamble: str  # Excel's 'sep=;'

    @property
    def is_canvas(self) -> bool:
        return _is_canvas(self.header)

    @property
    def body(self) -> list[Row]:
        return self.rows[self.rows.index(self.header) + 1 :]

    def column(self, *titles: str) -> int | None:
        return next((n for n, cell in enumerate(self.header) if _plain_title(cell) in titles), None)

    def people(self) -> list[tuple[str, Row]]:
        """Each student's number and row."""
        if self.is_canvas:
            place = self.column("id") or 0
            numbers = ((row[place].strip().removesuffix(".0"), row) for row in self.body)
            return [(number, row) for number, row in numbers if number]
        place = self.column("identifier") or 0
        found = ((_PARTICIPANT.fullmatch(row[place].strip()), row) for row in self.body)
        return [(number[1], row) for number, row in found if number]

    def name_in(self, row: Row) -> str:
        place = self.column("student", "full name", "student name")
        return row[1 if place is None else place].strip()

    def moodle_columns(self) -> tuple[int, int | None]:
        """The grade's, and after it the maximum's, which in any language is one number for all."""
        grade, maximum = self.column("grade"), self.column("maximum grade")
        if grade is not None:
            return grade, maximum
        for place in reversed(range(3, len(self.header))):
            values = {row[place].strip() for _, row in self.people()}
            if len(values) == 1 and number_in(values.pop()):
                return place - 1, place
        raise Unreadable("it has no Grade column with a numeric maximum beside it")

    def points_possible(self) -> Row | None:
        return next((r for r in self.body if "points possible" in map(_plain_title, r)), None)

    def add_column(self, title: str) -> int:
        width = len(self.header)
        for row in filter(any, self.body):
            row.insert(width, "")
        self.header.append(title)
        return width

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(self.rows)
        return (self.preamble + text.getvalue()).encode(self.encoding)


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text.strip()) else None


def read_gradebook(path: Path) -> Gradebook:
    if path.stat().st_size > MAX_SIZE:
        raise Unreadable(f"it is over {MAX_SIZE // MB} MB")
    data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise Unreadable("it is a workbook: save it as CSV")
    # Only the header's start is weighed: names in several scripts can make sound UTF-8 look wrong.
    text = from_bytes(data, steps=1, chunk_size=16, threshold=9, cp_isolation=_ENCODINGS)[0]
    try:
        book = _parse(str(text), "utf_8_sig" if data.startswith(BOM_UTF8) else text.encoding)
    except csv.Error as error:
        raise Unreadable(f"it is damaged ({error})") from None
    for row in book.body:
        row += [""] * (len(book.header) - len(row))
    if not book.people():
        raise Unreadable("it lists no students")
    if not book.is_canvas:
        book.moodle_columns()
    return book


def _parse(text: str, encoding: str) -> Gradebook:
    preamble = found[0] if (found := re.match(r"sep=.[\r\n]+", text)) else ""
    text, newline = text.removeprefix(preamble), "\r\n" if "\r\n" in text else "\n"
    for delimiter in ",;\t|":
        top = list(islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), 50))
        if (place := _header_among(top)) is not None:
            is_spaced = all(title.startswith(" ") for title in top[place][1:])
            rows = _rows(text, delimiter, is_spaced)
            return Gradebook(rows, rows[place], encoding, delimiter, newline, preamble)
    raise Unreadable(
        "it is neither a Canvas export (with columns Student and ID) "
        "nor a Moodle grading worksheet (with Identifier and Grade)"
    )


def _header_among(rows: list[Row]) -> int | None:
    filled = [(place, row) for place, row in enumerate(rows) if sum(map(bool, row)) > 1]
    for place, row in filled:
        if _is_canvas(row) or "identifier" in map(_plain_title, row):
            return place
    for (place, row), (_, below) in pairwise(filled):  # Moodle, in another language
        if len(row) > 4 and _PARTICIPANT.fullmatch(below[0].strip()):
            return place
    return None


def _is_canvas(header: Row) -> bool:
    titles = set(map(_plain_title, header))
    return "id" in titles and not titles.isdisjoint(["student", "section"])


def _rows(text: str, delimiter: str, is_spaced: bool) -> list[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    try:
        return list(reader)
    except csv.Error as error:
        raise Unreadable(f"a quotation mark is astray by line {reader.line_num}") from error


def _plain_title(title: str) -> str:
    return " ".join(title.replace("_", " ").lower().split())
