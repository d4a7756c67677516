"""Lesson 8: line logic over a whole grid, until nothing changes."""

from collections.abc import Callable
from typing import Any

from course_lib.nonogram import EMPTY, FILLED, UNKNOWN
from course_lib.running.limits import Stopped, call_limited
from course_lib.solutions.lesson03 import transpose
from course_lib.solutions.lesson06 import solve_line

Clues = list[list[int]]
Grid = tuple[str, ...]
PATIENCE = 10  # seconds for which a demonstration waits for a learner's function


def limited(function: Callable[..., Any], *arguments: Any) -> Any:
    """`function(*arguments)`, or a TimeoutError if that would keep the notebook busy."""
    try:
        return call_limited(lambda: function(*arguments), PATIENCE, tracer=None)
    except Stopped:
        raise TimeoutError("Your code was stopped: it took too much time or memory.") from None


def count_unknown(grid: Grid) -> int:
    """How many cells of the grid are still unknown."""
    return "".join(grid).count(UNKNOWN)


def unknown_grid(rows: Clues, columns: Clues) -> Grid:
    """A grid of the puzzle's size in which every cell is unknown."""
    return tuple([UNKNOWN * len(columns)] * len(rows))


def sweep_rows(rows: Clues, grid: Grid) -> Grid | None:
    """The grid after line logic on each row, or None if a row contradicts its clue."""
    lines = []
    for clue, line in zip(rows, grid):
        solved = solve_line(clue, line)
        if solved is None:
            return None
        lines.append(solved)
    return tuple(lines)


def sweep(rows: Clues, columns: Clues, grid: Grid) -> Grid | None:
    """The grid after line logic on each row and then on each column, or None."""
    across = sweep_rows(rows, grid)
    if across is None:
        return None
    down = sweep_rows(columns, transpose(across))
    if down is None:
        return None
    return transpose(down)


def propagate(rows: Clues, columns: Clues, grid: Grid) -> Grid | None:
    """The grid once sweeping changes nothing more, or None at a contradiction."""
    while True:
        after = sweep(rows, columns, grid)
        if after is None or after == grid:
            return after
        grid = after


def tip_row(row: str) -> str:
    """The row once its filled cells have slid as far to the right as they can."""
    cells = list(row)
    while True:
        before = list(cells)
        for place in range(len(cells) - 1):
            if cells[place] == FILLED and cells[place + 1] == EMPTY:
                cells[place] = EMPTY
                cells[place + 1] = FILLED
        if cells == before:
            return "".join(cells)


def test_sweep(sweep: Callable[[Clues, Clues, Grid], Grid | None]) -> None:
    """Assert what a right `sweep` must do."""
    # Rows and columns both find something, and a second sweep would find more.
    assert sweep([[2], [1]], [[1], [2], []], ("???", "???")) == ("?■□", "?■□")
    # A cell that is known at the start matters.
    assert sweep([[1], [1]], [[1], [1]], ("??", "■?")) == ("□■", "■□")
    # A contradiction in a row, and then one in a column.
    assert sweep([[1]], [[]], ("□",)) is None
    assert sweep([[1]], [[]], ("?",)) is None


def all_hops(distance: int) -> list[list[int]]:
    """Every list of hops of 1 or 2 that adds up to the distance."""
    if distance == 0:
        return [[]]
    found = []
    for first in [1, 2]:
        if first <= distance:
            for rest in all_hops(distance - first):
                found.append([first] + rest)
    return found


def plug_holes(picture: Grid) -> Grid:
    """The picture with every empty cell filled that water can't reach from outside."""
    # An empty cell is one that the water has reached, and an unknown one is still dry.
    moat = EMPTY * (len(picture[0]) + 2)
    dry = [EMPTY + row.replace(EMPTY, UNKNOWN) + EMPTY for row in picture]
    grid = tuple([moat] + dry + [moat])
    while True:
        before = grid
        for _ in range(2):  # along the rows, and then along the columns
            lines = [line.replace(EMPTY + UNKNOWN, EMPTY + EMPTY) for line in grid]
            lines = [line.replace(UNKNOWN + EMPTY, EMPTY + EMPTY) for line in lines]
            grid = transpose(tuple(lines))
        if grid == before:
            return tuple([row[1:-1].replace(UNKNOWN, FILLED) for row in grid[1:-1]])
