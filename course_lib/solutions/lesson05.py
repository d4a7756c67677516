"""Lesson 5: what is certain about a line that is only partly known."""

from collections.abc import Callable

from course_lib.nonogram import EMPTY, FILLED, UNKNOWN
from course_lib.solutions.lesson03 import Grid, transpose


def sure_cells(run: int, length: int) -> int:
    """How many cells are filled wherever the one run lies."""
    spare = length - run
    return max(run - spare, 0)


def min_length(clue: list[int]) -> int:
    """The fewest cells that can hold the clue's runs."""
    if len(clue) == 0:
        return 0
    gaps = len(clue) - 1
    return sum(clue) + gaps


def pushed_left(clue: list[int], length: int) -> str:
    """The arrangement in which every run is as far to the left as it can be."""
    cells = [EMPTY] * length
    start = 0
    for run in clue:
        for index in range(start, start + run):
            cells[index] = FILLED
        start += run + 1
    return "".join(cells)


def overlap(clue: list[int], length: int) -> str:
    """A line that is filled where a run overlaps itself, and unknown everywhere else."""
    slack = length - min_length(clue)
    cells = [UNKNOWN] * length
    start = 0  # of this run, when all the runs are pushed to the left
    for run in clue:
        for index in range(start + slack, start + run):
            cells[index] = FILLED
        start += run + 1
    return "".join(cells)


def fits(row: str, line: str) -> bool:
    """Whether the finished row agrees with every known cell of the line."""
    return all(known in (UNKNOWN, cell) for cell, known in zip(row, line))


def consensus(rows: list[str]) -> str:
    """A line that is known where all the rows agree, and unknown where they differ."""
    line = ""
    for index, cell in enumerate(rows[0]):
        if all(row[index] == cell for row in rows):
            line += cell
        else:
            line += UNKNOWN
    return line


def filled_per_column(grid: Grid) -> list[int]:
    """How many filled cells each column has, from left to right."""
    return [line.count(FILLED) for line in transpose(grid)]


def test_consensus(consensus: Callable[[list[str]], str]) -> None:
    """Stop with an error if this version of consensus is wrong."""
    assert consensus(["■□"]) == "■□"  # one row, with both kinds of cell
    assert consensus(["■", "□", "■"]) == "?"  # only the middle row differs
    assert consensus(["■", "■", "□"]) == "?"  # only the last row differs


def most_hidden(length: int) -> int:
    """The most filled cells that a clue can have, if overlap finds none of them."""
    record = 0
    for runs in range(1, length + 1):
        for slack in range(1, length + 1):
            room = length - slack - (runs - 1)
            record = max(record, min(room, runs * slack))  # no run may be longer than the slack
    return record
