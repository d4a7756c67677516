"""Lesson 10: probing, backtracking and generators."""

from itertools import islice
from random import Random
from typing import Any

from course_lib.exercises.exercise import Exercise, Function, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import (
    ONE_SOLUTION,
    PUZZLES,
    SOLVERS,
    STUCK,
    TWO_SOLUTIONS,
    Puzzle,
    random_puzzle,
    solves,
    turned,
)
from course_lib.solutions.lesson03 import make_clues
from course_lib.solutions.lesson08 import Clues, Grid, unknown_grid
from course_lib.solutions.lesson09 import propagate_queue
from course_lib.solutions.lesson10 import (
    Cell,
    all_solutions,
    is_unique,
    probe,
    solve_nonogram,
    unknown_cells,
)

# This has one solution, and even probing every cell does not find it.
BEYOND_PROBING = make_clues((
    "■■■□□□□■□□", "■□■□□□□□□□", "■□■■□□□■□□", "□□□□■□□□■□",
    "□□□□■■■□■■", "□□□□□□■□□■", "□□□□□■■□■■", "□□■□■□□□□■",
))  # fmt: skip


def stuck_cell(random: Random, size: int) -> tuple[Clues, Clues, Grid, Cell]:
    rows, columns = turned(random, *random.choice(STUCK))
    grid = propagate_queue(rows, columns, unknown_grid(rows, columns)) or ()
    return rows, columns, grid, random.choice(unknown_cells(grid))


def rooks(random: Random) -> list[Puzzle]:
    """One cell in each row and column: 40,320 solutions among 2 ** 64 ways to fill the grid."""
    rows, columns = [[1] for _ in range(8)], [[1] for _ in range(8)]
    rows.insert(random.randrange(8), [])
    return [(rows, columns)]


def first_few(function: Function, rows: Clues, columns: Clues, number: int) -> list[Grid]:
    return list(islice(function(rows, columns), number))


def all_solve(grids: list[Any], rows: Clues, columns: Clues, number: int) -> str | None:
    if any(grid and type(grid) not in (list, tuple) for grid in grids):
        return "Each item should be a grid. Use `yield` for a grid, and `yield from` for a search."
    if fault := next(filter(None, (solves(grid, rows, columns) for grid in grids)), None):
        return fault
    if len(set(map(tuple, grids))) < len(grids):
        return "The same solution comes more than once."
    wanted = len(first_few(all_solutions, rows, columns, number))
    return None if len(grids) == wanted else f"You yield {len(grids)} of the {wanted} solutions."


NO_PROOF = "No contradiction is not a proof. If both values survive, you have learnt nothing."

PROBE = Exercise(
    probe,
    examples=[
        (*ONE_SOLUTION, ("????", "■■□□", "????"), (0, 0)),
        (*TWO_SOLUTIONS, ("??", "??"), (0, 0)),
        ([[1], [1]], [[1], [1], [1]], ("???", "???"), (0, 0)),
        # Here the choice of cell matters: probing the first one proves nothing.
        ([[2], [1, 1], [1]], [[2], [1], [1], [1]], ("????", "■□??", "????"), (0, 1)),
    ],
    generate=stuck_cell,
    count=24,
    rivals=SOLVERS,
    hints=[
        "Make two new grids with `with_cell`, one for each value, and run `propagate_queue` on "
        "each. Give the two results names of their own.",
        "Each result is a grid or `None`, so there are four cases: the four lines of the table.",
        "If one result is `None`, return the other, whatever it is. That covers three of the four.",
    ],
    explanation="The cell must have one of two values, so ruling one out proves the other, and "
    "all that follows from it. `grid` itself never changes, so there is nothing to rub out.",
    mistakes=[
        Slip("return grid", "return if_filled", NO_PROOF),
        Slip("return grid", "return if_empty", NO_PROOF),
        Slip(
            "if if_empty is None",
            "if False",
            "Nothing is learnt when only the empty cell leads to a contradiction. What does that "
            "prove?",
        ),
        Slip(
            "return if_empty",
            "return if_empty or grid",
            "You get a grid when both values fail. Can any solution come of it then?",
        ),
    ],
)

SOLVE_NONOGRAM = Exercise(
    solve_nonogram,
    examples=PUZZLES,
    generate=random_puzzle,
    count=20,
    large=lambda random: [*rooks(random), BEYOND_PROBING],
    verify=solves,
    points=3,
    rivals=SOLVERS,
    hints=[
        "Write an inner function `search(grid)`, as `pay` does, and finish with "
        "`return search(unknown_grid(rows, columns))`.",
        "`search` begins with `propagate_queue`. It has two base cases: that gave `None`, or it "
        "left no `unknown_cells`.",
        "Take `cell = unknown_cells(grid)[0]`. For each value, call `search` on "
        "`with_cell(grid, cell, value)`, and return the result only if it is not `None`.",
    ],
    explanation="Line logic never loses a solution, and the two guesses cover every case, so "
    "`None` means that there really is none. Each call has its own `grid`: to take a guess back, "
    "it is enough to return.",
    mistakes=[
        Slip(
            "[FILLED, EMPTY]",
            "[FILLED]",
            "A solution is missed when filling a cell was the wrong guess. Is the other value "
            "tried, and from the same grid?",
        ),
        Mistake(
            lambda rows, columns: propagate_queue(rows, columns, unknown_grid(rows, columns)),
            "Your result is where line logic stops. What can you do about a cell that is still "
            "unknown?",
        ),
    ],
)

ALL_SOLUTIONS = Exercise(
    all_solutions,
    examples=[(*puzzle, 10) for puzzle in PUZZLES],
    generate=lambda random, size: (*random_puzzle(random, size), 10),
    count=16,
    large=lambda random: [(*puzzle, 3) for puzzle in rooks(random)],
    use=first_few,
    call="list(islice(all_solutions({}, {}), {}))",
    verify=all_solve,
    points=2,
    rivals=SOLVERS,
    hints=[
        "Copy your `solve_nonogram`, and change it as `pay` was changed into `all_payments`.",
        "At a contradiction, yield nothing: a bare `return`. At a full grid, `yield grid`, and "
        "make sure that no guessing follows.",
        "For each value, `yield from search(...)`, with no test of the result. The last line of "
        "`all_solutions` needs `yield from` as well.",
    ],
    explanation="It is shorter than `solve_nonogram`, because failure needs no signal: a dead end "
    "just yields nothing. The two guesses differ in one cell, so no solution can come twice.",
    mistakes=[
        Mistake(
            lambda rows, columns: list(all_solutions(rows, columns)),
            "The first few of very many solutions take too long. Is each handed over as soon as it "
            "is found?",
        ),
        Slip(
            "yield from search(with_cell",
            "search(with_cell",
            "No solution that needs a guess comes out. Calling a generator runs none of it: are "
            "its items passed on?",
        ),
    ],
)

IS_UNIQUE = Exercise(
    is_unique,
    examples=PUZZLES,
    generate=random_puzzle,
    count=16,
    large=lambda random: [*rooks(random), BEYOND_PROBING],
    rivals=SOLVERS,
    hints=[
        "How many solutions must you see before you are sure that there is more than one?",
        "`list(islice(all_solutions(rows, columns), 2))` has 0, 1 or 2 items. Which means unique?",
    ],
    explanation="Two solutions settle the question, so the generator is never asked for a third. "
    "A unique puzzle is the dear case: the whole tree is searched to show that there is no second.",
    mistakes=[
        Slip("== 1", "< 2", "A puzzle with no solution is called unique."),
        Slip(
            "== 1",
            "> 0",
            "Any puzzle that has a solution is called unique. Might there be a second?",
        ),
    ],
)

LESSON = Lesson(
    "3_advanced/10_nonogram_solver",
    "A complete solver",
    [PROBE, SOLVE_NONOGRAM, ALL_SOLUTIONS, IS_UNIQUE],
)
