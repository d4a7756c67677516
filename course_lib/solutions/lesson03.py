"""Lesson 3: the clues of a whole grid."""

from collections.abc import Callable

from course_lib.nonogram import FILLED
from course_lib.solutions.lesson01 import check_row

Grid = tuple[str, ...]
Clue = list[int]
BLANK = "\u3000"  # a wide space, for the unused fields of a clue table


def column(grid: Grid, index: int) -> str:
    """One column of the grid, from top to bottom."""
    return "".join([row[index] for row in grid])


def transpose(grid: Grid) -> Grid:
    """The grid whose rows are this grid's columns."""
    width = len(grid[0])
    return tuple([column(grid, index) for index in range(width)])


def make_clues(grid: Grid) -> tuple[list[Clue], list[Clue]]:
    """The clues of the rows, and the clues of the columns."""
    rows = [check_row(line) for line in grid]
    columns = [check_row(line) for line in transpose(grid)]
    return rows, columns


def is_solution(rows: list[Clue], columns: list[Clue], grid: Grid) -> bool:
    """Whether the grid has exactly these clues."""
    grid_rows, grid_columns = make_clues(grid)
    return grid_rows == rows and grid_columns == columns


def pad_clue(clue: Clue, size: int) -> list[str]:
    """The clue's numbers as strings, then BLANKs, to make `size` fields in all."""
    return [str(number) for number in clue] + [BLANK] * (size - len(clue))


def table_text(lines: list[list[str]]) -> str:
    """The lines of fields as one string, with tabs between fields and a newline after each line."""
    return "".join(["\t".join(fields) + "\n" for fields in lines])


def top_fields(columns: list[Clue]) -> list[list[str]]:
    """The lines of fields in which each column's clue reads downwards."""
    top = max([len(clue) for clue in columns])
    padded = [pad_clue(clue, top) for clue in columns]
    lines = []
    for level in range(top):
        lines.append([fields[level] for fields in padded])
    return lines


def clue_table(grid: Grid) -> str:
    """The grid's clues, as text to paste into a spreadsheet."""
    rows, columns = make_clues(grid)
    left = max([len(clue) for clue in rows])  # the fields that the row clues need
    top = max([len(clue) for clue in columns])  # the lines that the column clues need
    text = ""
    for level in range(top):
        fields = [BLANK] * left + [pad_clue(clue, top)[level] for clue in columns]
        text += "\t".join(fields) + "\n"
    for clue in rows:
        fields = pad_clue(clue, left) + [BLANK] * len(columns)
        text += "\t".join(fields) + "\n"
    return text


def count_changes(line: str) -> int:
    """How many cells differ from the cell just before them."""
    changes = 0
    previous = None
    for cell in line:
        if previous is not None and cell != previous:
            changes += 1
        previous = cell
    return changes


def test_is_solution(is_solution: Callable[[list[Clue], list[Clue], Grid], bool]) -> None:
    """Stop with an error if this version of is_solution is wrong."""
    assert is_solution([[1], []], [[1], []], ("■□", "□□"))
    assert not is_solution([[1], []], [[1], []], ("□■", "□□"))  # only the rows are right
    assert not is_solution([[1], []], [[1], []], ("□□", "■□"))  # only the columns are right
    assert not is_solution([[1], []], [[1], []], ("■",))  # too small
    assert not is_solution([[1, 1]], [[1], [1], []], ("■■□",))  # as many cells, but other runs


def crop_grid(grid: Grid) -> Grid:
    """The grid without the blank rows and columns around its picture."""
    for _ in range(2):  # once for the rows, and once for the columns
        used = []
        for index in range(len(grid)):
            if FILLED in grid[index]:
                used.append(index)
        grid = transpose(tuple([grid[index] for index in range(min(used), max(used) + 1)]))
    return grid
