from collections import defaultdict
from itertools import count

from course_lib.solutions.lesson14 import solve_clauses


def satisfies(true, clauses):
    return not any(all((abs(x) in true) != (x > 0) for x in clause) for clause in clauses)


def exactly_one(variables):
    return [(-a, -b) for a in variables for b in variables if a != b] + [variables[::-1]]


def keep_order(first, length, second):
    return [[-start, *second[place + length + 1 :]] for place, start in enumerate(first)]


def line_clauses(clue, cells, fresh):
    """Another encoding altogether: a variable for each state of a machine that reads the line."""
    pattern = [-1] + [sign for run in clue for sign in [1] * run + [-1]]
    state = defaultdict(lambda: next(fresh))
    clauses = [[state[0, 0]]]
    for place, cell in enumerate(cells):
        for n, sign in enumerate(pattern):
            onward = range(n + (sign == 1), min(n + 2, len(pattern)))
            clauses.append([-state[place, n], *(state[place + 1, m] for m in onward)])
            clauses.append([-state[place + 1, n], sign * cell])
    return clauses + [[-state[len(cells), n]] for n in range(len(pattern) - 2)]


def solve_with_sat(rows, columns):
    size, width = len(rows) * len(columns), len(columns)
    across = [list(range(start, start + width)) for start in range(1, size + 1, width)]
    lines, fresh = zip(rows + columns, across + list(zip(*across))), count(size + 1)
    true = solve_clauses([c for clue, cells in lines for c in line_clauses(clue, cells, fresh)])
    return None if true is None else ["".join("□■"[v in true] for v in row) for row in across]


def run_clauses(length, cells, fresh):
    return line_clauses([length], cells, fresh)


def solve_sudoku(grid):
    groups = defaultdict(list)
    for v in range(729):
        r, c, d = v // 81, v // 9 % 9, v % 9
        for key in ("cell", r, c), ("row", r, d), ("column", c, d), (r // 3, c // 3, d):
            groups[key].append(v + 1)
    givens = [[9 * n + int(mark)] for n, mark in enumerate("".join(grid)) if mark != "."]
    true = solve_clauses(givens + [c for group in groups.values() for c in exactly_one(group)])
    text = "".join(str((v - 1) % 9 + 1) for v in sorted(true or []))
    return true and [text[n : n + 9] for n in range(0, 81, 9)]
