from itertools import product

from course_lib.solutions.lesson06 import solve_line


def unknown_grid(rows, columns):
    return ["".join("?" for _ in columns) for _ in rows]


def sweep_rows(rows, grid):
    lines = list(map(solve_line, rows, grid))
    return None if None in lines else lines


def sweep(rows, columns, grid):
    for clues in rows, columns:
        if grid := grid and sweep_rows(clues, grid):
            grid = ["".join(cells) for cells in zip(*grid)]
    return grid


def propagate(rows, columns, grid):
    for _ in range(len(rows) * len(columns) + 1):
        grid = grid and sweep(rows, columns, grid)
    return grid


def tip_row(row):
    return "□" * row.count("□") + "■" * row.count("■")


def test_sweep(sweep):
    assert sweep([[1], [2]], [[], [2], [1]], ("???", "???")) == ("□■?", "□■?")
    assert sweep([[3], [3]], [[2], [2], [1]], ("???", "???")) is None
    assert sweep([[1]], [[1], [1]], ("■■",)) is None
    assert sweep([[1], [1]], [[1], [1]], ("■?", "??")) == ("■□", "□■")


def all_hops(distance):
    if distance < 2:
        return [[1] * distance]
    return [[*hops, last] for last in (2, 1) for hops in all_hops(distance - last)]


def plug_holes(picture):
    height, width = len(picture), len(picture[0])
    dry = set(product(range(-1, height + 1), range(-1, width + 1)))
    dry -= {(r, c) for r in range(height) for c in range(width) if picture[r][c] == "■"}
    wet, stack = set(), [(-1, -1)]
    while stack:
        r, c = cell = stack.pop()
        if cell in dry - wet:
            wet.add(cell)
            stack += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
    return ["".join("■□"[(r, c) in wet] for c in range(width)) for r in range(height)]
