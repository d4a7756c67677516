from course_lib.solutions.lesson08 import propagate, unknown_grid
from course_lib.solutions.lesson10 import unknown_cells, with_cell


def probe(rows, columns, grid, cell):
    tries = (propagate(rows, columns, with_cell(grid, cell, value)) for value in "□■")
    alive = [after for after in tries if after]
    return [None, *alive[:1], grid][len(alive)]


def all_solutions(rows, columns):
    """With a stack for the recursion, and the guesses in the opposite order."""
    stack = [unknown_grid(rows, columns)]
    while stack:
        grid = propagate(rows, columns, stack.pop())
        if grid and (cells := unknown_cells(grid)):
            stack += [with_cell(grid, cells[-1], value) for value in "■□"]
        elif grid:
            yield list(grid)


def solve_nonogram(rows, columns):
    return next(all_solutions(rows, columns), None)


def is_unique(rows, columns):
    grids = all_solutions(rows, columns)
    return bool(next(grids, None)) and not next(grids, None)


def test_is_unique(is_unique):
    assert [is_unique([[1]] * n, [[1]] * n) for n in (1, 2, 4)] == [True, False, False]
    assert is_unique([[2], []], [[2], []]) is False
    assert is_unique([[2], [2], [1], [1]], [[2], [2], [1, 1]]) is True


def probe_all(rows, columns, grid):
    for cell in reversed(unknown_cells(grid)):
        if (after := probe(rows, columns, grid, cell)) != grid:
            return after and probe_all(rows, columns, after)
    return grid


def place_queens(size):
    stack = [[]]
    while stack:
        queens = stack.pop()
        if len(queens) == size:
            return queens
        attacked = {c + way * n for n, c in enumerate(queens[::-1], 1) for way in (-1, 0, 1)}
        stack += [[*queens, c] for c in range(size) if c not in attacked]
    return None
