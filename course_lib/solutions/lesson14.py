"""Lesson 14: a nonogram as clauses for a SAT solver."""

from collections.abc import Callable, Iterator
from itertools import combinations, count, product
from time import perf_counter
from typing import Any

from course_lib.nonogram import EMPTY, FILLED
from course_lib.running.limits import OutOfTime, call_limited
from course_lib.solutions.lesson08 import Clues, Grid

Clauses = list[list[int]]


def dominoes(n: int) -> tuple[Clues, Clues]:
    """A puzzle of 2n + 1 rows and columns, after Josh Greifer's Domino Logic."""
    rows = [[3], [1]] + [[3, 1], [1]] * (n - 1) + [[1]]
    columns = [[1], [1]] + [[1, 3], [1]] * (n - 1) + [[3]]
    return rows, columns


def solve_clauses(clauses: Clauses) -> set[int] | None:
    """A set of variables that satisfies the clauses when just those are true, or None."""
    from pysat.solvers import Cadical195  # slow to load, so not until it is needed

    with Cadical195() as solver:
        for clause in clauses:
            if 0 in clause:
                raise ValueError(f"The clause {clause} has a 0. Variables are numbered from 1.")
            solver.add_clause(clause)
        possible = None
        while possible is None:  # in short spells, because Python can stop only between them
            solver.conf_budget(1000)
            possible = solver.solve_limited()
        return {literal for literal in solver.get_model() if literal > 0} if possible else None


def timed(solver: Callable[..., Any], puzzle: tuple[Any, ...], limit: float) -> tuple[Any, Any]:
    """The result of `solver(*puzzle)` and the seconds it took, or (None, None) past the limit."""
    start = perf_counter()
    try:
        return call_limited(lambda: (solver(*puzzle), perf_counter() - start), limit, None)
    except OutOfTime:
        return None, None


def satisfies(true: set[int], clauses: Clauses) -> bool:
    """Whether every clause holds when just the variables in `true` are true."""

    def holds(literal: int) -> bool:
        return literal in true if literal > 0 else -literal not in true

    return all(any(holds(literal) for literal in clause) for clause in clauses)


def exactly_one(variables: list[int]) -> Clauses:
    """Clauses that hold when exactly one of the variables is true."""
    clauses = [list(variables)]  # at least one
    for a, b in combinations(variables, 2):
        clauses.append([-a, -b])  # and never two
    return clauses


def run_clauses(length: int, cells: list[int], fresh: Iterator[int]) -> Clauses:
    """Clauses that can be satisfied exactly when the cells hold one run of this length."""
    starts = [next(fresh) for _ in range(len(cells) - length + 1)]
    clauses = exactly_one(starts)
    covers = {cell: [-cell] for cell in cells}  # a cell is empty, or else the run covers it
    for place, start in enumerate(starts):
        for cell in cells[place : place + length]:
            clauses.append([-start, cell])  # if the run starts here, the cell is filled
            covers[cell].append(start)
    return clauses + list(covers.values())


def keep_order(first: list[int], length: int, second: list[int]) -> Clauses:
    """Clauses that make the second run begin after the first run and a gap."""
    clauses = []
    for p, a in enumerate(first):
        for q, b in enumerate(second):
            if q <= p + length:
                clauses.append([-a, -b])
    return clauses


def line_clauses(clue: list[int], cells: list[int], fresh: Iterator[int]) -> Clauses:
    """Clauses that can be satisfied exactly when the cells match the clue."""
    clauses = []
    runs = []  # for each run, its start variables
    covers = {cell: [-cell] for cell in cells}  # a cell is empty, or else a run covers it
    for length in clue:
        starts = [next(fresh) for _ in range(len(cells) - length + 1)]
        runs.append(starts)
        clauses += exactly_one(starts)
        for place, start in enumerate(starts):
            for cell in cells[place : place + length]:
                clauses.append([-start, cell])
                covers[cell].append(start)
    for n in range(len(clue) - 1):
        clauses += keep_order(runs[n], clue[n], runs[n + 1])
    return clauses + list(covers.values())


def solve_with_sat(rows: Clues, columns: Clues) -> Grid | None:
    """A grid that matches all the clues, or None if there is none."""
    fresh = count(1)
    cells = [[next(fresh) for _ in columns] for _ in rows]
    clauses = []
    for r, clue in enumerate(rows):
        clauses += line_clauses(clue, cells[r], fresh)
    for c, clue in enumerate(columns):
        clauses += line_clauses(clue, [row[c] for row in cells], fresh)
    true = solve_clauses(clauses)
    if true is None:
        return None
    return tuple("".join(FILLED if cell in true else EMPTY for cell in row) for row in cells)


def solve_sudoku(grid: Grid) -> Grid | None:
    """The Sudoku with a digit in place of every dot, or None if that can't be done."""

    def variable(r: int, c: int, digit: int) -> int:
        return 100 * r + 10 * c + digit  # true if that cell holds that digit

    places, digits = range(9), range(1, 10)
    clauses = []
    for r, c in product(places, places):
        clauses += exactly_one([variable(r, c, digit) for digit in digits])
        if grid[r][c] != ".":
            clauses.append([variable(r, c, int(grid[r][c]))])
    for n, digit in product(places, digits):
        block = [(n // 3 * 3 + k // 3, n % 3 * 3 + k % 3) for k in places]
        for group in [(n, k) for k in places], [(k, n) for k in places], block:
            clauses += exactly_one([variable(r, c, digit) for r, c in group])
    true = solve_clauses(clauses)
    if true is None:
        return None
    return tuple(
        "".join(str(digit) for c in places for digit in digits if variable(r, c, digit) in true)
        for r in places
    )
