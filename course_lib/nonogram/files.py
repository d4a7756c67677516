"""Read a puzzle from a file, whatever its format and encoding, and write one."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from course_lib.errors import PuzzleError
from course_lib.nonogram import formats, images, python_lists, tables, webpbn
from course_lib.nonogram.puzzle import EMPTY, FILLED, MAX_SIDE, Grid, Puzzle, Rows, as_grid, spell
from course_lib.storage import write_atomically

MAX_BYTES = 5_000_000
MAX_LINES = 10 * MAX_SIDE
BYTE_ORDER_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11")  # how they begin
OLDER_ENCODINGS = ["cp1252", "utf-8", "cp932", "euc_jp", "gbk", "cp949", "big5"]
TELLING = "■□\r\n/\u3000"  # the right encoding is the one that shows these, the first above all
IGNORED = re.compile("[\ufeff\u200b\ufe0e\ufe0f\x1a]|^```.*", re.M)  # unseen, or from Markdown
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as １ is to 1


def read(path: str | PathLike[str]) -> Puzzle:
    """The puzzle in a file: .non, webpbn XML, a Pattern game ID, a clue table or a picture."""
    with naming(path):
        content = load(Path(path))
        return content if isinstance(content, Puzzle) else Puzzle.from_grid(content)


def read_grid(path: str | PathLike[str]) -> Grid:
    """The picture in a text or CSV file, or the goal of a .non or XML file."""
    with naming(path):
        if isinstance(content := load(Path(path)), Puzzle):
            raise PuzzleError("The file holds clues, not a picture: use read.")
        return content


def write(puzzle: Puzzle | Rows, path: str | PathLike[str]) -> None:
    """Save a puzzle as .non text. A grid is saved as a picture, unless the name ends in .non."""
    file = Path(path)
    if file.suffix.lower() not in (".non", ".txt", ""):
        raise PuzzleError(f"{file.name}: Use a name that ends in .non or .txt.")
    if isinstance(puzzle, Puzzle):
        lines = non_lines(puzzle)
    else:
        grid = as_grid(puzzle)
        clues = Puzzle.from_grid(grid)
        goal = "".join(grid).replace(FILLED, "1").replace(EMPTY, "0")
        is_non = file.suffix.lower() == ".non"
        lines = [*non_lines(clues), "", f'goal "{goal}"'] if is_non else [*grid]
    write_atomically(file, "\n".join(lines) + "\n")


def non_lines(puzzle: Puzzle) -> list[str]:
    return [
        f"width {puzzle.width}",
        f"height {puzzle.height}",
        "\nrows",
        *(spell(clue, ",") for clue in puzzle.rows),
        "\ncolumns",
        *(spell(clue, ",") for clue in puzzle.columns),
    ]


@contextmanager
def naming(path: str | PathLike[str]) -> Iterator[None]:
    """Put the file's name before any complaint about it."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{Path(path).name}: {error}") from None


def load(path: Path) -> Puzzle | Grid:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"The file is past the limit of {MAX_BYTES // 10**6} MB.")
    if images.is_image(data):
        raise PuzzleError("This is an image: use from_picture.")
    if data.startswith(ARCHIVES):
        raise PuzzleError("This is a workbook or an archive: save the sheet as CSV.")
    text = re.sub(r"\r?\r\n|\r", "\n", decode(data))
    return parse(IGNORED.sub("", text).translate(NARROW))


def parse(text: str) -> Puzzle | Grid:
    if not text.strip(" \n"):
        raise PuzzleError("The file is empty.")
    if text.lstrip().startswith("<"):
        return webpbn.parse(text)
    lines = text.removesuffix("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise PuzzleError(f"The file is past the limit of {MAX_LINES} lines.")
    if formats.is_non(lines):
        return formats.parse_non(lines)
    if found := formats.PATTERN_ID.search(text):
        return formats.parse_pattern(found)
    try:
        return tables.parse(lines)
    except PuzzleError:
        if not (start := python_lists.START.search(text)):
            raise
    return python_lists.parse(start)


def decode(data: bytes) -> str:
    """The text of a file. Few files say how they are encoded, so look at the evidence."""
    for encoding, marks in BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return data.decode(encoding, "replace")
    candidates = OLDER_ENCODINGS
    if data.count(0) > 1 or 0 in data[-2:]:  # one half of a plain character in UTF-16
        candidates = ["utf-16-le", "utf-16-be"]
    else:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8")
    texts = (data.decode(encoding, "replace") for encoding in candidates)
    return max(texts, key=lambda text: [sign in text for sign in TELLING])
