"""CSV files as spreadsheets save them, and as spreadsheets must get them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from course_lib.errors import Refusal
from course_lib.storage import text_of, write_atomically

MAX_MEGABYTES = 20
# What a spreadsheet would run as a formula, or turn into a date or a different number.
_NOT_TEXT = re.compile(
    r"\s*[=+\-@].*|[\t\r].*|0\d+|\d{12,}|\d+([-/.:,]\d+)+|[\d.]+e[+-]?\d+|true|false"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|march|april|june|july)[ -]?\d+",
    re.IGNORECASE | re.DOTALL,
)
Row = list[str]
HeaderTest = Callable[[Row, Row], bool]  # is given a row's plain titles, and the row below it


class Table:
    """A CSV file, with all that is needed to write it back in the form that it came in."""

    def __init__(self, path: Path, is_header: HeaderTest, fault: str, errors: str = "strict"):
        """`fault` is what to say if, with any delimiter, no header is among the first rows."""
        self.path = path
        text, self._encoding = self._text(errors)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.delimiter, top = self._find_header(text, is_header, fault)
        numbered = list(self._rows(text, self.delimiter, is_strict=True))
        self._all = [row for _, row in numbered]
        self.header = self._all[top]
        self.rows = {line: row for line, row in numbered[top + 1 :] if "".join(row).strip()}
        for row in self.rows.values():
            row += [""] * (len(self.header) - len(row))

    def fault(self, cause: str) -> Refusal:
        return Refusal(f"Can't use {self.path}: {cause}.")

    def _text(self, errors: str) -> tuple[str, str]:
        if self.path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise self.fault(f"it is over {MAX_MEGABYTES} MB")
        data = self.path.read_bytes()
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            raise self.fault("it is a workbook. Save it as “CSV UTF-8”")
        try:
            return text_of(data, errors=errors), json.detect_encoding(data)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise self.fault(f"line {line} is not in UTF-8. Save it as “CSV UTF-8”") from None

    def _find_header(self, text: str, is_header: HeaderTest, fault: str) -> tuple[str, int]:
        for delimiter in ",;\t|":
            rows = [row for _, row in islice(self._rows(text, delimiter), 50)]
            for place, row in enumerate(rows):
                below = next(filter(any, rows[place + 1 :]), [""])
                if is_header(list(map(plain_title, row)), below):
                    return delimiter, place
        raise self.fault(fault)

    def _rows(self, text: str, between: str, is_strict: bool = False) -> Iterator[tuple[int, Row]]:
        lines, line = io.StringIO(text, newline=""), 1
        is_spaced = f'{between} "' in text  # as when it is typed by hand
        reader = csv.reader(lines, delimiter=between, skipinitialspace=is_spaced, strict=is_strict)
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            raise self.fault(f"a quotation mark is astray on line {line} ({error})") from None

    def column(self, *titles: str) -> int | None:
        return next((n for n, cell in enumerate(self.header) if plain_title(cell) in titles), None)

    def cell(self, row: Row, *titles: str) -> str:
        """What the row has in the column of one of these titles, or '' if there is none."""
        place = self.column(*titles)
        cell = "" if place is None else row[place].strip()
        return cell[1:] if cell == as_text(cell[1:]) != cell[1:] else cell

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator=self._newline)
        writer.writerows(self._all)
        return text.getvalue().encode(self._encoding, "replace")


def read_table(path: Path, *titles: str) -> Table:
    """A table whose header has all these titles."""
    fault = f"its first line must have the titles {', '.join(titles)}"
    return Table(path, lambda row, _: set(titles) <= set(row), fault)


def plain_title(title: str) -> str:
    return " ".join(title.replace("_", " ").lower().split())


def number_in(cell: str) -> float | None:
    """From '12.5', '12,5', '1,000.00', '1.000,00' or '12.5 pts'. '1,000' could be either."""
    text = re.sub(r"\s*[^\W\d_]+\.?$", "", cell.strip())
    if grouped := re.fullmatch(r"\d{1,3}([,.'’\s])\d{3}(\1\d{3})*((?!\1)[.,]\d+)", text):
        text = text.replace(grouped[1], "")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text) or not re.fullmatch(r"\d*[.,]?\d+", text):
        return None
    return float(text.replace(",", "."))


def rounded(score: float) -> float:
    """To two decimal places, and a whole number without any. A half goes up, as in Excel."""
    score = round(score + 1e-9, 2)
    return int(score) if score.is_integer() else score


def write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig", "replace"))  # Excel needs the mark


def as_text(value: object) -> object:
    """With a ' before any text that a spreadsheet would take for something else."""
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.fullmatch(value) else value
