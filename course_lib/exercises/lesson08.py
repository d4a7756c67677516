"""Lesson 8: a fixed point."""

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import POSITIONS, SOLVERS, random_position
from course_lib.solutions.lesson03 import make_clues
from course_lib.solutions.lesson06 import solve_line
from course_lib.solutions.lesson08 import (
    propagate,
    sweep,
    sweep_rows,
    unknown_grid,
)

ELEVEN_SWEEPS = ("□□■□■□□", "□□■□■□■", "□■□□■□■", "□■□■□□□", "■□□■□■□", "■□■□■□□")


UNKNOWN_GRID = Exercise(
    unknown_grid,
    examples=[([[1]], [[1]]), ([[2], [1]], [[1], [1], [1]]), ([[], [], []], [[]])],
    generate=lambda random, size: random_position(random, size)[:2],
    count=30,
    hints=[
        "The numbers in the clues don't matter. Only how many clues there are does.",
        "The grid has a string for each clue in `rows`. How long is each of those strings?",
        "One line is `UNKNOWN * len(columns)`. Make a list of such lines, and `tuple()` it.",
    ],
    explanation="A row crosses every column, so its length is the number of column clues. "
    "`*` repeats a list just as it repeats a string.",
    mistakes=[
        Mistake(
            lambda rows, columns: unknown_grid(columns, rows),
            "Your grid has its height and width swapped. How many cells has a row?",
        )
    ],
)

SWEEP_ROWS = Exercise(
    sweep_rows,
    examples=[([[2], [1]], ("???", "??■")), ([[2], [1]], ("???", "■?■")), ([[]], ("??",))],
    generate=lambda random, size: random_position(random, size)[::2],
    count=80,
    rivals=SOLVERS,
    hints=[
        "`zip(rows, grid)` gives you each clue together with its line.",
        "Collect what `solve_line` returns in a new list, and make that a tuple at the end.",
        "Look at each result before you append it. If it `is None`, return `None` at once.",
    ],
    explanation="It is the pattern of `halve_all`: build a new list, and give up as soon as one "
    "item fails. The old grid is untouched, so the caller can compare the two.",
    mistakes=[
        Mistake(
            lambda rows, grid: tuple(map(solve_line, rows, grid)),
            "A `None` has become a row of your grid. One impossible row makes the whole grid "
            "impossible: what should the result be then?",
        ),
        Slip(
            "return None",
            "solved = line",
            "An impossible row comes back as it was. How would the caller find out?",
        ),
    ],
)

SWEEP = Exercise(
    sweep,
    examples=POSITIONS,
    generate=random_position,
    count=60,
    rivals=SOLVERS,
    hints=[
        "Follow the four pictures above: sweep, transpose, sweep, transpose.",
        "The rows of the transposed grid are the columns, so their clues are `columns`.",
        "Either call of `sweep_rows` may return `None`, and `None` can't be transposed. "
        "Test after each call.",
    ],
    explanation="`sweep_rows` does not know that its second grid is lying on its side. One "
    "routine for both directions is half the code, and half the places for a bug.",
    mistakes=[
        Slip(
            "return transpose(down)",
            "return down",
            "Your result is the right grid, lying on its side.",
        ),
        Slip(
            "transpose(across)",
            "transpose(grid)",
            "Your result has what the columns find alone. Which grid should they start from?",
        ),
    ],
)

PROPAGATE = Exercise(
    propagate,
    examples=[*POSITIONS, (*make_clues(ELEVEN_SWEEPS), ("???????",) * 6)],
    generate=random_position,
    count=50,
    points=3,
    rivals=SOLVERS,
    hints=[
        "Start from `settle`, above the exercise. `sweep` takes the place of `fall`.",
        "Keep the old grid and the new one under two names, and compare them with `==`.",
        "There are two ways out of the loop: the sweep gave `None`, or it gave the same grid. "
        "Otherwise the new grid becomes the old one.",
    ],
    explanation="The loop asks whether anything changed, and never whether the grid is full. So "
    "it ends on a puzzle that is stuck, and it gives a full grid one more sweep, which checks it.",
    mistakes=[
        Mistake(sweep, "Your result is that of one sweep. Could the next one find more?"),
        Slip(
            "after == grid",
            "after == grid or count_unknown(after) == 0",
            "Your grid is full, but breaks a row's clue. What would one more sweep find?",
        ),
        Slip(
            "return after",
            "return None if after and count_unknown(after) else after",
            "You get `None` where line logic is only stuck. Is being stuck a contradiction?",
        ),
    ],
)

LESSON = Lesson(
    "3_advanced/08_propagation", "Propagation", [UNKNOWN_GRID, SWEEP_ROWS, SWEEP, PROPAGATE]
)
