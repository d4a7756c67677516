"""Lesson 10: probing and backtracking, which together with line logic solve any nonogram."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice
from types import FrameType
from typing import Any

from course_lib.nonogram import EMPTY, FILLED, UNKNOWN
from course_lib.running.calls import call
from course_lib.solutions.lesson08 import PATIENCE, Clues, Grid, unknown_grid
from course_lib.solutions.lesson09 import propagate_queue, put_line

Cell = tuple[int, int]  # (row, column)


def unknown_cells(grid: Grid) -> list[Cell]:
    """The places of the unknown cells, in reading order."""
    return [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == UNKNOWN]


def with_cell(grid: Grid, cell: Cell, value: str) -> Grid:
    """A new grid, in which one cell has this value."""
    r, c = cell
    return put_line(grid, "row", r, grid[r][:c] + value + grid[r][c + 1 :])


def watch(solver: Callable[..., object], rows: Clues, columns: Clues) -> list[Grid | None]:
    """Run a solver, and list the grids that its helpers see. None is a contradiction."""
    seen: list[Grid | None] = []

    def note(frame: FrameType, event: str, result: Any) -> Any:
        """Python tells this of every call, and then of the end of those that it asks to follow."""
        if frame.f_code.co_name not in ("with_cell", "put_line", "propagate", "propagate_queue"):
            return None
        if event == "call" and "grid" in frame.f_locals:
            seen.append(tuple(frame.f_locals["grid"]))
        elif event == "return":
            seen.append(result and tuple(result))
        return note

    outcome = call(solver, (rows, columns), PATIENCE, note)
    if outcome.kind != "returned":
        why = outcome.detail or "It was stopped."
        print(f"Your solver did not finish, so these are only its first steps.\n{why}")
        while seen and seen[-1] is None:  # a helper that was cut short found no contradiction
            seen.pop()
    return [grid for grid, _ in groupby(seen)]  # a grid that repeats is no new step


def probe(rows: Clues, columns: Clues, grid: Grid, cell: Cell) -> Grid | None:
    """Try both values in one unknown cell, and keep only what a contradiction proves."""
    if_filled = propagate_queue(rows, columns, with_cell(grid, cell, FILLED))
    if_empty = propagate_queue(rows, columns, with_cell(grid, cell, EMPTY))
    if if_filled is None:
        return if_empty  # which is None too, if both values fail
    if if_empty is None:
        return if_filled
    return grid


def solve_nonogram(rows: Clues, columns: Clues) -> Grid | None:
    """A grid that matches all the clues, or None if there is none."""

    def search(start: Grid) -> Grid | None:
        grid = propagate_queue(rows, columns, start)
        if grid is None:
            return None
        cells = unknown_cells(grid)
        if not cells:
            return grid
        for value in [FILLED, EMPTY]:
            found = search(with_cell(grid, cells[0], value))
            if found is not None:
                return found
        return None  # neither value works, so an earlier guess was wrong

    return search(unknown_grid(rows, columns))


def all_solutions(rows: Clues, columns: Clues) -> Iterator[Grid]:
    """Yield every grid that matches the clues, once each."""

    def search(start: Grid) -> Iterator[Grid]:
        grid = propagate_queue(rows, columns, start)
        if grid is None:
            return
        cells = unknown_cells(grid)
        if not cells:
            yield grid
        else:
            for value in [FILLED, EMPTY]:
                yield from search(with_cell(grid, cells[0], value))

    yield from search(unknown_grid(rows, columns))


def is_unique(rows: Clues, columns: Clues) -> bool:
    """Whether the puzzle has exactly one solution."""
    return len(list(islice(all_solutions(rows, columns), 2))) == 1


def test_is_unique(is_unique: Callable[[Clues, Clues], bool]) -> None:
    """Assert what a right `is_unique` must do."""
    assert is_unique([[1]], [[1]])
    assert not is_unique([[1]], [[]])  # no solution
    assert not is_unique([[1], [1]], [[1], [1]])  # two
    assert not is_unique([[1], [1], [1]], [[1], [1], [1]])  # six
    assert is_unique([[2], [2], [1, 1]], [[2], [2], [1], [1]])  # one, beyond line logic


def probe_all(rows: Clues, columns: Clues, grid: Grid) -> Grid | None:
    """The grid once no probe proves anything more, or None if there is no solution."""
    while True:
        before = grid
        for r, c in unknown_cells(before):
            if grid[r][c] == UNKNOWN:  # an earlier probe may have settled it
                after = probe(rows, columns, grid, (r, c))
                if after is None:
                    return None
                grid = after
        if grid == before:
            return grid


def place_queens(size: int) -> list[int] | None:
    """For each row, the column of its queen, so that no two queens attack. Or None."""

    def is_safe(queens: list[int], column: int) -> bool:
        for row, other in enumerate(queens):
            distance = len(queens) - row
            if column in [other - distance, other, other + distance]:
                return False
        return True

    def search(queens: list[int]) -> list[int] | None:
        if len(queens) == size:
            return queens
        for column in range(size):
            if is_safe(queens, column):
                found = search(queens + [column])
                if found is not None:
                    return found
        return None

    return search([])
