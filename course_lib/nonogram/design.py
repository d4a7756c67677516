"""Puzzles worth solving: the gallery, random ones, and ambiguous pictures made unique."""

import random
from collections.abc import Iterator
from pathlib import Path

from course_lib.deadline import Deadline
from course_lib.nonogram.board import Board
from course_lib.nonogram.puzzle import (
    EMPTY,
    FILLED,
    UNKNOWN,
    Cell,
    Grid,
    Puzzle,
    Rows,
    as_grid,
    check_size,
    differences,
    painted,
    transpose,
)
from course_lib.nonogram.solver import completions

PICTURES = Path(__file__).with_name("pictures")
DENSITY = 0.55  # the share of a random picture that starts out filled
CHANGES_COMPARED = 16
BAND = 8  # lines
REPAIR_SECONDS = 20


def gallery() -> dict[str, Grid]:
    """Pictures by name, easiest first. The clues of each have no other solution."""
    files = sorted(PICTURES.glob("[0-9][0-9]_*.txt"))
    return {file.stem[3:]: tuple(file.read_text("utf-8").split()) for file in files}


def random_puzzle(height: int, width: int, seed: int = 0) -> Puzzle:
    """A puzzle that line logic solves, so it has one solution. The same seed gives the same one."""
    check_size(height, width)
    chance = random.Random(seed).random
    rows = [[FILLED if chance() < DENSITY else EMPTY for _ in range(width)] for _ in range(height)]
    if not any(FILLED in row for row in rows):
        rows[0][0] = FILLED
    grid = as_grid(rows)
    while undecided := list(after_line_logic(grid, Deadline()).unknown()):
        # Longer runs overlap more, and a full grid is certain, so filling cells gets there.
        gaps = sorted(((r, c) for r, c in undecided if grid[r][c] == EMPTY), key=lambda _: chance())
        grid = painted(grid, gaps[: 1 + len(gaps) // 20], FILLED)
    return Puzzle.from_grid(grid)


def repair(grid: Rows, timeout: float | None = REPAIR_SECONDS) -> Grid:
    """The picture with a few more cells filled, if need be, so that its clues have one solution."""
    try:
        return fill_until_unique(as_grid(grid), Deadline(timeout))
    except TimeoutError:
        raise TimeoutError(
            f"The picture was not repaired within {timeout:g} seconds. Speckles and thin lines "
            "take longest: try a smaller or a bolder picture, or a longer timeout."
        ) from None


def fill_until_unique(original: Grid, deadline: Deadline) -> Grid:
    picture = original
    while doubtful := ambiguous_cells(picture, deadline):
        # Erasing would take slightly fewer changes, but it makes whole thin lines vanish.
        gaps = [(r, c) for r, c in doubtful if picture[r][c] == EMPTY]
        picture = painted(picture, [best_change(picture, gaps, deadline)], FILLED)
    for cell in differences(original, picture):  # a later change may have made this one needless
        if not ambiguous_cells(plainer := painted(picture, [cell], EMPTY), deadline):
            picture = plainer
    return picture


def ambiguous_cells(picture: Grid, deadline: Deadline) -> tuple[Cell, ...]:
    """Where some other solution of the picture's clues differs from it."""
    puzzle = Puzzle.from_grid(picture)
    certain = after_line_logic(picture, deadline)
    for partial in openings(picture) if any(certain.unknown()) else ():
        for other in completions(Board.start(puzzle, deadline, partial)):
            if other != picture:
                return differences(picture, other)
    return ()


def openings(picture: Grid) -> Iterator[Grid]:
    """The picture with a band rubbed out, and at last all of it.

    Most other solutions differ in one small place, and are far quicker to find there.
    """
    for grid, turn_back in (picture, tuple), (transpose(picture), transpose):
        blank = (UNKNOWN * len(grid[0]),)
        for top in range(0, len(grid) - BAND // 2, BAND // 2):
            yield turn_back((grid[:top] + blank * BAND + grid[top + BAND :])[: len(grid)])
    yield (UNKNOWN * len(picture[0]),) * len(picture)


def best_change(picture: Grid, cells: list[Cell], deadline: Deadline) -> Cell:
    """The cell whose change leaves the least undecided."""

    def cost(cell: Cell) -> int:
        return after_line_logic(painted(picture, [cell], FILLED), deadline).count_unknown()

    return min(cells[:: 1 + len(cells) // CHANGES_COMPARED], key=cost)


def after_line_logic(picture: Grid, deadline: Deadline) -> Board:
    board = Board.start(Puzzle.from_grid(picture), deadline)
    board.propagate()
    return board
