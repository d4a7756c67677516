"""Lesson 3: grids, and a verifier."""

from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import random_grid, random_row
from course_lib.solutions.lesson01 import check_row
from course_lib.solutions.lesson03 import (
    Clue,
    Grid,
    clue_table,
    column,
    is_solution,
    make_clues,
    pad_clue,
    transpose,
)

FLAG = ("■■□", "□■■")
GRIDS = [FLAG, ("■",), ("□",), ("■□■",), ("■", "□", "■"), ("■□", "□□"), ("■□■", "□□□", "■■□")]
LONG_RUNS = [("■" * 11,), ("■",) * 11]


def grid_and_index(random: Random, size: int) -> tuple[Grid, int]:
    grid = random_grid(random, size)
    return grid, random.randrange(len(grid[0]))


def clues_and_grid(random: Random, size: int) -> tuple[list[Clue], list[Clue], Grid]:
    """Clues with their own grid, or with one that is mirrored, or a line longer or shorter."""
    grid = random_grid(random, size)
    taller, wider = (*grid, "□" * len(grid[0])), tuple(row + "□" for row in grid)
    pair = [grid, random.choice([grid, grid, grid[::-1], mirror(grid), taller, wider])]
    random.shuffle(pair)
    return *make_clues(pair[0]), pair[1]


def clue_and_size(random: Random, size: int) -> tuple[Clue, int]:
    clue = check_row(random_row(random, size))
    return clue, len(clue) + random.randint(0, 3)


def mirror(grid: Grid) -> Grid:
    return tuple(row[::-1] for row in grid)


def zipped(rows: list[Clue], columns: list[Clue], grid: Grid) -> bool:
    pairs = [*zip(rows, grid), *zip(columns, transpose(grid))]
    return all(check_row(line) == clue for clue, line in pairs)


COLUMN = Exercise(
    column,
    examples=[(FLAG, 0), (FLAG, 1), (FLAG, 2)],
    generate=grid_and_index,
    hints=[
        "A column takes one cell from every row. Which cell?",
        "Loop over the rows themselves: `row[index]` is the cell that you want.",
        "Add each cell to a string that starts as `''`, or collect a list and `''.join` it.",
    ],
    explanation="The comprehension takes the same position from every row, and `join` makes one "
    "string of those cells. It never asks for the grid's size, so it can't get that wrong.",
    mistakes=[
        Slip('"".join(', "list(", "The cells are right, but a column is one string, like a row.")
    ],
)

TRANSPOSE = Exercise(
    transpose,
    examples=GRIDS,
    generate=random_grid,
    hints=[
        "The result has one string for each column. You have a function that makes those.",
        "There are as many columns as there are cells in one row.",
        "Collect `column(grid, index)` for every `index` in `range(len(grid[0]))`.",
    ],
    explanation="The width is the length of any row, and there is always a row 0. Column number "
    "`index` becomes row number `index`.",
    mistakes=[
        Slip(
            "len(grid[0])",
            "len(grid)",
            "This works only on a square grid. How many columns has a grid?",
        )
    ],
)

MAKE_CLUES = Exercise(
    make_clues,
    examples=GRIDS + LONG_RUNS,
    generate=random_grid,
    points=2,
    rivals=["nonogram*.from_grid", "nonogram*.clue_table"],
    hints=[
        "`check_row` gives the clue of one line. You need a list of those, twice.",
        "The columns of `grid` are the rows of `transpose(grid)`.",
        "Build the two lists, and end with `return rows, columns`.",
    ],
    explanation="The two lines differ only in `transpose`. All that we ever write for rows will "
    "serve for columns in the same way.",
    mistakes=[
        Slip("rows, columns", "columns, rows", "The two lists are swapped: rows come first."),
        Slip(
            "transpose(grid)",
            "grid",
            "Both lists hold the clues of the rows. Where are the columns?",
        ),
    ],
)

IS_SOLUTION = Exercise(
    is_solution,
    examples=[
        ([[2], [2]], [[1], [2], [1]], FLAG),
        ([[2], [2]], [[1], [2], [1]], ("■■□", "■■□")),
        ([[1], []], [[1]], ("■",)),
        ([[]], [[], []], ("□", "□")),
        ([[1], [1]], [[1], [1]], ("■■", "□□")),
    ],
    generate=clues_and_grid,
    hints=[
        "If the grid is a solution, what must `make_clues(grid)` return?",
        "`==` compares lists of lists all the way down, and notices if one is longer.",
        "Unpack the result of `make_clues`, and compare both halves. Join the tests with `and`.",
    ],
    explanation="A grid solves a puzzle when it would have produced that puzzle. Comparing whole "
    "lists checks the size too, which a loop over `zip` would not.",
    mistakes=[
        Slip(
            " and grid_columns == columns",
            "",
            "A grid with right rows and wrong columns is accepted.",
        ),
        Slip("grid_rows == rows and ", "", "A grid with right columns and wrong rows is accepted."),
        Mistake(
            zipped,
            "A grid of the wrong size is accepted. Does every clue have a line, and every line a "
            "clue?",
        ),
    ],
)

PAD_CLUE = Exercise(
    pad_clue,
    examples=[([2, 11], 4), ([], 2), ([3], 1), ([], 0)],
    generate=clue_and_size,
    hints=[
        "Make two lists, the numbers and the padding, and join them with `+`.",
        "`str(number)` turns a number into a string. Do that for each number of the clue.",
        "`[BLANK] * n` is a list of `n` blanks. How many do you need to reach `size`?",
    ],
    explanation="`+` makes a new list, so the clue is left as it was. A clue that is long enough "
    "needs no `if`: a list times 0 is empty.",
    mistakes=[
        Slip(
            "str(number)", "number", "The numbers are still numbers. Every field must be a string."
        ),
        Slip(
            "(size - len(clue))",
            "size",
            "The list is too long: `size` counts the numbers as well as the blanks.",
        ),
    ],
)

CLUE_TABLE = Exercise(
    clue_table,
    examples=[*GRIDS, *LONG_RUNS, ("□□", "□□"), ("■□■", "■■□")],
    generate=random_grid,
    count=60,
    points=3,
    rivals=["nonogram*.clue_table"],
    hints=[
        "Begin with `make_clues`, and work out `left` and `top` with `max`. Then write two loops, "
        "one for the top part and one for the lines of the rows.",
        "A row's line is `pad_clue(clue, left)` and then one `BLANK` for each column. "
        "Join the fields with `'\\t'`, and add `'\\n'`.",
        "Top line number `level` is `left` blanks, and then for each column's clue one field: "
        "`pad_clue(clue, top)[level]`.",
    ],
    explanation="Padding makes all the clues equally long, so the top part can be read across, "
    "one field from each. Each line is a list of fields until the last moment.",
    mistakes=[
        Slip("return text", "return text[:-1]", "The last line needs its newline too."),
        Slip(
            "return text",
            "return text.replace(BLANK, ' ')",
            "Your unused fields hold an ordinary space, and not `BLANK`.",
        ),
        Slip(
            "return text",
            "return text.replace(BLANK, '·')",
            "The dot is only how we draw an unused field. Use `BLANK`.",
        ),
        Slip("[BLANK] * left + ", "", "The top lines lack the blank corner, above the row clues."),
        Slip(
            " + [BLANK] * len(columns)",
            "",
            "A row's line stops after its clue. It needs a field for each column.",
        ),
    ],
)

LESSON = Lesson(
    "2_intermediate/03_clue_generation",
    "From picture to clues",
    [COLUMN, TRANSPOSE, MAKE_CLUES, IS_SOLUTION, PAD_CLUE, CLUE_TABLE],
)
