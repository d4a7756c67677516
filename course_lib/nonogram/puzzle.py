"""The nouns: cells, lines, grids, clues, and the puzzle that the clues make."""

import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from numbers import Integral
from typing import Self

from course_lib.errors import PuzzleError
from course_lib.nonogram.svg import Panel, as_html, side_by_side

FILLED, EMPTY, UNKNOWN = "■", "□", "?"
UNUSED_FIELD = "\u3000"  # a space as wide as a square
MAX_SIDE = 500

Cell = tuple[int, int]  # (row, column), counted from 0
Clue = tuple[int, ...]  # the lengths of a line's runs
Grid = tuple[str, ...]  # a string for each row
Rows = Iterable[Iterable[str]]  # a grid in any shape: a list of lists of cells will do


def check_row(row: Iterable[str]) -> list[int]:
    """The lengths of the runs of filled cells: '□■■□■' gives [2, 1]."""
    return [len(run) for run in as_line(row, FILLED + EMPTY).split(EMPTY) if run]


def as_line(cells: Iterable[str], allowed: str, name: str = "The row") -> str:
    """The cells as a string, provided that each is one of those allowed."""
    if isinstance(cells, str) and not cells.strip(allowed):
        return cells
    if not isinstance(cells, Iterable):
        raise PuzzleError(f"{name} should be a string of cells, not {cells!r}.")
    line, symbols = list(cells), tuple(allowed)
    for place, cell in enumerate(line, 1):
        if cell not in symbols:
            raise PuzzleError(f"{name} has {cell!r} in cell {place}: use {' or '.join(allowed)}.")
    return "".join(line)


def as_grid(rows: Rows, allowed: str = FILLED + EMPTY) -> Grid:
    """The rows as a grid, provided that they make a rectangle of the allowed cells."""
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise PuzzleError(f"A grid is a list of rows, such as ['■□', '□■'], not {rows!r:.40}.")
    grid = tuple(as_line(row, allowed, f"Row {number}") for number, row in enumerate(rows, 1))
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise PuzzleError(f"Row {number} has {len(row)} cells, but row 1 has {len(grid[0])}.")
    return grid


def transpose(grid: Grid) -> Grid:
    return tuple("".join(column) for column in zip(*grid))


def differences(one: Grid, other: Grid) -> tuple[Cell, ...]:
    """The cells in which two grids differ."""
    return tuple((r, c) for r, row in enumerate(one) for c, x in enumerate(row) if x != other[r][c])


def painted(grid: Grid, cells: Iterable[Cell], state: str) -> Grid:
    """The grid with these cells filled, empty or unknown."""
    rows = [list(row) for row in grid]
    for r, c in cells:
        rows[r][c] = state
    return tuple(map("".join, rows))


def min_length(clue: Clue) -> int:
    """The cells that the runs need when they are pushed together."""
    return max(sum(clue) + len(clue) - 1, 0)


def spell(clue: Clue, separator: str = " ") -> str:
    return separator.join(map(str, clue)) or "0"


def check_size(height: int, width: int) -> None:
    if not all(isinstance(n, Integral) and 1 <= n <= MAX_SIDE for n in (height, width)):
        raise PuzzleError(f"A puzzle has 1 to {MAX_SIDE} rows and columns, not {height}×{width}.")


def as_clue(runs: Iterable[int], name: str, length: float = math.inf) -> Clue:
    """The runs as a clue, provided that they fit in `length` cells. A lone 0 means no runs."""
    try:
        clue = tuple(map(operator.index, runs))
    except TypeError:
        raise PuzzleError(f"{name} needs a list of whole numbers, not {runs!r:.40}.") from None
    if clue == (0,):
        return ()
    if any(run < 1 for run in clue):
        raise PuzzleError(f"{name} has a run of {min(clue)}, but a run has at least one cell.")
    if (needed := min_length(clue)) > length:
        raise PuzzleError(f"{name} has {length} cells, but {spell(clue):.40} needs {needed}.")
    return clue


@dataclass(frozen=True, init=False)
class Puzzle:
    """A clue for each row and each column. Each fits its line; together they may be impossible."""

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]

    def __init__(self, rows: Iterable[Iterable[int]], columns: Iterable[Iterable[int]]) -> None:
        rows, columns = list(rows), list(columns)
        check_size(len(rows), len(columns))
        across = (as_clue(runs, f"Row {n}", len(columns)) for n, runs in enumerate(rows, 1))
        down = (as_clue(runs, f"Column {n}", len(rows)) for n, runs in enumerate(columns, 1))
        object.__setattr__(self, "rows", tuple(across))  # the only way into a frozen dataclass
        object.__setattr__(self, "columns", tuple(down))
        by_rows, by_columns = sum(map(sum, self.rows)), sum(map(sum, self.columns))
        if by_rows != by_columns:
            raise PuzzleError(
                f"The totals differ: the rows fill {by_rows} cells and the columns {by_columns}."
            )

    @classmethod
    def from_grid(cls, grid: Rows) -> Self:
        """The clues that describe a picture."""
        picture = as_grid(grid)
        return cls(map(check_row, picture), map(check_row, transpose(picture)))

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.columns)

    def _repr_svg_(self) -> str:
        return side_by_side([Panel([EMPTY * self.width] * self.height, self.rows, self.columns)])

    def _repr_html_(self) -> str:
        return as_html(self._repr_svg_())


def check_shape(grid: Grid, puzzle: Puzzle) -> None:
    height, width = len(grid), len(grid[0]) if grid else 0
    if (height, width) != (puzzle.height, puzzle.width):
        raise PuzzleError(
            f"The grid is {height}×{width}, but the puzzle is {puzzle.height}×{puzzle.width}."
        )


def clue_table(grid: Rows) -> str:
    """A picture's clues as text to paste into a spreadsheet, with room to solve it."""
    puzzle = Puzzle.from_grid(grid)
    indent = max(map(len, puzzle.rows))
    above = zip_longest(*puzzle.columns, fillvalue=UNUSED_FIELD)
    header = [[UNUSED_FIELD] * indent + list(runs) for runs in above]
    body = [[*clue] + [UNUSED_FIELD] * (indent - len(clue) + puzzle.width) for clue in puzzle.rows]
    return "".join("\t".join(map(str, fields)) + "\n" for fields in header + body)
