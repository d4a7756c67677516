"""Two formats in which puzzles are published: .non and Pattern's game IDs."""

import re

from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import EMPTY, FILLED, MAX_SIDE, Grid, Puzzle, as_clue, check_size

Written = tuple[int, str]  # the number of a line in the file, and a clue as it is written there

NON_KEY = re.compile(r"(width|height|rows|columns)[\s:=]*(?:([-+\d][\d.]*)\s*)?(?:#.*)?", re.I)
GOAL = re.compile(r'^[ \t]*goal[\s:="]+([01][01\s]{0,300000})', re.I | re.M)
COMMENT = re.compile(r"(#|//|%|--|==|; *[^\d\s,;]).*")
PATTERN_ID = re.compile(r"\b(\d+) *[x×] *(\d+) *:([\d.\s]*/[\d./\s]*)(.*)", re.I)
NO_COLOUR = "Colour puzzles are not supported."
FORMATS = (
    "The formats that can be read are .non, webpbn XML, a Pattern game ID, a clue table, "
    "and a picture in rows of ■□, #., X. or 1/0, as text, CSV or a Python list."
)


def assemble(rows: list[Written], columns: list[Written]) -> Puzzle:
    """The puzzle with these clues. A complaint about a clue says which line it is on."""
    check_size(len(rows), len(columns))
    across = [parse_clue(row, f"Row {n}", len(columns)) for n, row in enumerate(rows, 1)]
    down = [parse_clue(column, f"Column {n}", len(rows)) for n, column in enumerate(columns, 1)]
    return Puzzle(across, down)


def parse_clue(written: Written, name: str, length: int) -> tuple[int, ...]:
    line, text = written
    words = re.split(r"[\s,;]+", text, maxsplit=MAX_SIDE)
    return as_clue([number(word, line) for word in words if word], f"Line {line}: {name}", length)


def number(word: str, line: int) -> int:
    if re.fullmatch(r"\d+[a-zA-Z]", word):
        raise PuzzleError(f"Line {line}: {word!r:.20} is a run with a colour. {NO_COLOUR}")
    if not word.isdecimal():
        raise PuzzleError(f"Line {line}: {word!r:.20} is not a number of cells.")
    if len(word) > 6 or int(word) > MAX_SIDE:
        raise PuzzleError(f"Line {line}: {word:.20} is past the size limit of {MAX_SIDE} cells.")
    return int(word)


def is_non(lines: list[str]) -> bool:
    """One key is enough, but with a comment after it, it could be the title of a picture."""
    keys = [line.strip() for line in lines if NON_KEY.fullmatch(COMMENT.sub("", line).strip())]
    return len(keys) > 1 or any(map(NON_KEY.fullmatch, keys))


def parse_non(lines: list[str]) -> Puzzle | Grid:
    """The file's picture, its `goal`, if it has one that fits the clues. Otherwise the clues."""
    sizes, sections = non_sections(lines)
    goal = GOAL.search("\n".join(lines))
    cells = "".join(goal[1].split()).replace("1", FILLED).replace("0", EMPTY) if goal else ""
    if not sections and cells and len(cells) == sizes.get("width", 0) * sizes.get("height", 0):
        return in_rows(cells, sizes["width"])
    for key in "rows", "columns":
        if key not in sections:
            advice = "" if sections else f" {FORMATS}"
            raise PuzzleError(f"The line '{key}' is missing, and so are its clues.{advice}")
    rows = fit_section(sections["rows"], sections["columns"], sizes.get("height"), "height")
    columns = fit_section(sections["columns"], sections["rows"], sizes.get("width"), "width")
    puzzle = assemble(rows, columns)
    return picture_or_clues(in_rows(cells, puzzle.width), puzzle)


def in_rows(cells: str, width: int) -> Grid:
    return tuple(cells[start : start + width] for start in range(0, len(cells), width))


def picture_or_clues(picture: Grid, puzzle: Puzzle) -> Puzzle | Grid:
    """A picture says more than its clues, since they may fit other pictures too."""
    same_shape = [len(row) for row in picture] == [puzzle.width] * puzzle.height
    return picture if same_shape and Puzzle.from_grid(picture) == puzzle else puzzle


def non_sections(lines: list[str]) -> tuple[dict[str, int], dict[str, list[Written]]]:
    """The width and the height, and the lines under `rows` and under `columns`."""
    sizes: dict[str, int] = {}
    sections: dict[str, list[Written]] = {}
    section = None
    for place, line in enumerate(map(str.strip, lines), 1):
        text = COMMENT.sub("", line).strip()
        if found := NON_KEY.fullmatch(line) or commented_key(text, sizes):
            key, section = found[1].lower(), None
            if key in sizes or key in sections:
                raise PuzzleError(f"Line {place}: A second '{key}'. A file holds one puzzle.")
            if key in ("rows", "columns"):
                section = sections[key] = []
            else:
                sizes[key] = number(found[2] or "", place)
        elif line[:1].isalpha():  # a title, an author, or another key that we have no use for
            section = None
        elif section is not None and (not line or is_clue(text)):
            section.append((place, text))
    return sizes, sections


def commented_key(text: str, sizes: dict[str, int]) -> re.Match[str] | None:
    """A key that had a comment after it. One that tells no new size is just a remark."""
    found = NON_KEY.fullmatch(text)
    if found and found[1].lower() in ("width", "height"):
        return found if found[2] and found[1].lower() not in sizes else None
    return found


def is_clue(text: str) -> bool:
    """A clue, even with a slip in it, as opposed to a rule or a remark such as '(c) 2020 Ann'."""
    has_numbers_only = re.search(r"\d", text) and not any(map(str.isalpha, text))
    return bool(re.match(r"\d|[\s,;]+$|[-–?]$", text) or has_numbers_only)


def fit_section(
    lines: list[Written], crossing: list[Written], size: int | None, key: str
) -> list[Written]:
    """A blank line is spacing or an empty clue, depending on the dialect. The size tells which."""
    used = [i for i, (_, text) in enumerate(lines) if text]
    inner = lines[used[0] : used[-1] + 1] if used else []
    if size is None or size == len(inner):
        return inner
    if size == len(used):
        return [lines[i] for i in used]
    if max(used, default=0) < size <= len(lines) and blanks_are_clues(lines, crossing):
        return lines[:size]
    place = f"Lines {lines[0][0]} to {lines[-1][0]}: " if lines else ""
    kind = "row" if key == "height" else "column"
    raise PuzzleError(f"{place}There are {len(used)} {kind} clues, but the {key} is {size}.")


def blanks_are_clues(lines: list[Written], crossing: list[Written]) -> bool:
    """In a file that also writes 0, a blank line at the end may just hide that a clue is lost."""
    own, others = ([text for _, text in section] for section in (lines, crossing))
    if "0" not in own + others:
        return True
    totals = {sum(map(int, re.findall(r"\d{1,6}", " ".join(texts)))) for texts in (own, others)}
    return len(totals) == 1 and ("0" not in own or not own[0])


def parse_pattern(found: re.Match[str]) -> Puzzle:
    line = found.string.count("\n", 0, found.start()) + 1
    width, height = number(found[1], line), number(found[2], line)
    if found[4] and "\n" not in found[3][len(found[3].rstrip()) :]:
        raise PuzzleError(
            f"Line {line}: Only clues can be read from a game ID, not {found[4]!r:.20}."
        )
    fields = found[3].split("/")
    if len(fields) != width + height:
        raise PuzzleError(
            f"Line {line}: {width}x{height} needs {width + height} clues, not {len(fields)}."
        )
    clues = [(line, "".join(field.split()).replace(".", " ")) for field in fields]
    return assemble(clues[width:], clues[:width])
