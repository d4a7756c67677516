"""Lesson 6: recursion."""

from itertools import product
from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Mistake
from course_lib.exercises.random_cases import random_row, row_of, scribbled
from course_lib.nonogram import EMPTY, FILLED, UNKNOWN
from course_lib.solutions.lesson01 import check_row
from course_lib.solutions.lesson05 import consensus, fits, min_length
from course_lib.solutions.lesson06 import (
    all_rows,
    arrangements,
    mirror,
    put_in_front,
    slide_run,
    solve_line,
)


def start_and_rows(random: Random, size: int) -> tuple[str, list[str]]:
    rows = [row_of(random, size) for _ in range(random.randint(1, 4))]
    return row_of(random, random.randint(1, 4)), rows


def clue_and_length(random: Random, size: int) -> tuple[list[int], int]:
    """At times a cell too short for the clue."""
    return check_row(row_of(random, size, 0.6)), size - random.choice([0, 0, 1])


def clue_and_line(random: Random, size: int) -> tuple[list[int], str]:
    """A part of a true row, at times with a wrong cell in it."""
    row = row_of(random, size, 0.6)
    return check_row(row), scribbled(random, scribbled(random, row, 0.2, "■□"), 0.7, UNKNOWN)


def endless(*given: object) -> object:
    """Any recursion that misses its base case."""
    return endless(*given)


def with_gap(clue: list[int], length: int, gap: str) -> list[str]:
    """`arrangements`, with this gap after each run, but no room allowed for it."""
    if min_length(clue) > length or clue in ([], [length]):
        return arrangements(clue, length)
    after_run = with_gap(clue[1:], length - clue[0], gap)
    after_empty = with_gap(clue, length - 1, gap)
    return put_in_front(FILLED * clue[0] + gap, after_run) + put_in_front(EMPTY, after_empty)


def gap_after_last_run(clue: list[int], length: int) -> list[str]:
    return [row + EMPTY * row.endswith(FILLED) for row in arrangements(clue, length)]


def unpadded(clue: list[int], length: int) -> list[str]:
    """What is left of each arrangement when the base case for no runs gives ['']."""
    return [row[: row.rfind(FILLED) + 2] if clue else "" for row in arrangements(clue, length)]


def sifted(clue: list[int], line: str) -> str | None:
    every_row = map("".join, product(FILLED + EMPTY, repeat=len(line)))
    rows = [row for row in every_row if check_row(row) == clue and fits(row, line)]
    return consensus(rows) if rows else None


MIRROR = Exercise(
    mirror,
    examples=["", "■", "■□", "■■□", "□■□■■"],
    generate=random_row,
    count=40,
    hints=[
        "Answer the three questions. The smallest row is `''`. What is its mirror image?",
        "Trust `mirror(row[1:])` to turn the rest round. Only `row[0]` is left to place. At which "
        "end of the result does it belong?",
        "If the row is `''`, return `''`. If not, return the mirrored rest, plus the first cell.",
    ],
    explanation="The first cell of a row is the last of its mirror image, and all before it is the "
    "mirror image of the rest. Outside this lesson, `row[::-1]` does the same.",
    mistakes=[
        Mistake(endless, "Nothing stops the calls at `''`. That row must be your base case."),
        Mistake(lambda row: row, "The row comes back as it was. Where should the first cell go?"),
        Mistake(
            lambda row: row[1:] + row[:1],
            "The first cell moves to the end, but the rest is not turned round. Call `mirror` on "
            "it.",
        ),
        Mistake(lambda row: "", "Each call drops its first cell. Add it to the smaller answer."),
        Mistake(
            lambda row: mirror(row[1:]) + row[0],
            "A row with no cells has no `row[0]`. Deal with `''` before anything else.",
        ),
    ],
)

PUT_IN_FRONT = Exercise(
    put_in_front,
    examples=[("■", ["■□", "□□"]), ("■■□", ["■"]), ("■", [""]), ("■", []), ("", ["□"])],
    generate=start_and_rows,
    count=40,
    hints=[
        "This one needs no recursion: one new string for each string in `rows`.",
        "The new string for `row` is `start + row`.",
        "A list comprehension does it in a line: `[... for row in rows]`.",
    ],
    explanation="The result has as many rows as the list had. So `['']`, which has one row, gives "
    "one row, and `[]` gives none. The base cases that follow depend on that difference.",
    mistakes=[
        Mistake(lambda start, rows: [row + start for row in rows], "`start` is at the wrong end."),
        Mistake(
            lambda start, rows: rows, "The rows are unchanged. Collect the new ones in a list."
        ),
        Mistake(
            lambda start, rows: [start, *rows],
            "`start` has become a row of its own. Join it to the front of each row.",
        ),
        Mistake(
            lambda start, rows: put_in_front(start, rows[:1]) or None,
            "Only the first row is done. A `return` inside the loop ends it at once.",
        ),
    ],
)

ALL_ROWS = Exercise(
    all_rows,
    examples=[0, 1, 2],
    generate=lambda random, size: size,
    count=10,
    any_order=True,
    points=2,
    hints=[
        "The base case is `length == 0`. How many rows have no cells? It is not none.",
        "For any other length, trust `all_rows(length - 1)`, and keep its result in a variable.",
        "Return `['']` in the base case. Otherwise put `FILLED` in front of the shorter rows, put "
        "`EMPTY` in front of them, and join the two lists with `+`.",
    ],
    explanation="Every row is a first cell and then a shorter row, so none is missed and none "
    "comes twice. The list doubles at each level, which is why it must start with one row in it.",
    mistakes=[
        Mistake(
            lambda length: [],
            "Your base case gives `[]`, so there is nothing to put cells in front of. There is one "
            "row of length 0, and the list must hold it.",
        ),
        Mistake(
            lambda length: [] if length else "",
            "`''` is the one row of length 0, but the result is always a list of rows.",
        ),
        Mistake(
            endless, "Your base case must catch the length 0, or the length just keeps falling."
        ),
        Mistake(
            lambda length: all_rows(length) if length else [],
            "Only the length 0 is wrong. There is one such row, and it is `''`.",
        ),
    ],
)

SLIDE_RUN = Exercise(
    slide_run,
    examples=[(2, 4), (3, 3), (3, 2), (1, 1), (1, 0), (5, 1)],
    generate=lambda random, size: (random.randint(1, size), random.randint(0, size)),
    count=40,
    any_order=True,
    hints=[
        "Base case first. When is there no room for the run, and how many rows are there then?",
        "One row has the run at the left edge: `FILLED * run`, and empty cells for the rest. All "
        "the others are an empty cell in front of a row from `slide_run(run, length - 1)`.",
        "If `run > length`, return `[]`. Otherwise return a list of that one row, plus "
        "`put_in_front(EMPTY, slide_run(run, length - 1))`.",
    ],
    explanation="The run stays the same and the room shrinks, until there is too little. That dead "
    "end returns `[]`, so it adds no rows to those found on the way there.",
    mistakes=[
        Mistake(
            lambda run, length: [*slide_run(run, length), EMPTY * max(length - run + 1, 0)],
            "With no room for the run there are no rows at all. `['']` is a list of one row.",
        ),
        Mistake(
            endless, "The run may be too long from the very start. Does your base case see that?"
        ),
        Mistake(
            lambda run, length: slide_run(run, length)[:-1],
            "The run never reaches the right edge. A run that fills its row exactly still fits.",
        ),
        Mistake(
            lambda run, length: [row.rstrip(EMPTY) for row in slide_run(run, length)],
            "Some rows are too short. After the run, fill the row up with empty cells.",
        ),
        Mistake(
            lambda run, length: [row.lstrip(EMPTY) for row in slide_run(run, length)],
            "The smaller call gives shorter rows. Put the empty cell back in front of them.",
        ),
    ],
)

ARRANGEMENTS = Exercise(
    arrangements,
    examples=[([2, 1], 5), ([], 3), ([2, 2], 4), ([3], 3), ([], 0), ([1], 0), ([1, 1, 1], 7)],
    generate=clue_and_length,
    count=60,
    large=lambda random: [([random.randint(7, 10), 9], 22), ([12, random.randint(10, 14), 9], 40)],
    any_order=True,
    points=3,
    hints=[
        "Write the three base cases first, one `if` each, in the order of the table. Each returns "
        "a list. Only then think about the two calls.",
        "If the first run starts here, it and its gap use `clue[0] + 1` cells, and `clue[1:]` must "
        "go in the rest. If the row starts with an empty cell, the whole clue must go in one cell "
        "fewer. Make those two calls.",
        "Put `FILLED * clue[0] + EMPTY` in front of the rows from the first call, and `EMPTY` in "
        "front of those from the second. Return the two lists joined with `+`.",
    ],
    explanation="A row starts with its first run or with an empty cell, never both, so each "
    "arrangement is made once. Both calls get fewer cells, so a base case is always reached. Since "
    "`min_length` stops a hopeless call at once, nearly all the work goes into real answers.",
    mistakes=[
        Mistake(
            lambda clue, length: with_gap(clue, length, ""),
            "Two runs touch and become one. Put an empty cell after the run.",
        ),
        Mistake(
            lambda clue, length: with_gap(clue, length, EMPTY),
            "Some rows are too long. The gap after the run uses up a cell as well.",
        ),
        Mistake(
            lambda clue, length: [r for r in arrangements(clue, length) if r[-1:] != FILLED],
            "Rows whose last run touches the right edge are missing. That run has no gap after "
            "it, so it needs its own base case.",
        ),
        Mistake(
            gap_after_last_run,
            "A gap is added beyond the right edge. A run that fills the row needs its own base "
            "case.",
        ),
        Mistake(
            lambda clue, length: [r for r in arrangements(clue, length) if r[-1:] == FILLED],
            "With no runs left there is still one arrangement, the blank row. `[]` says none.",
        ),
        Mistake(unpadded, "With no runs left, the cells that remain must still be there, empty."),
    ],
)

SOLVE_LINE = Exercise(
    solve_line,
    examples=[([3], "?????"), ([3], "■????"), ([3], "??□??"), ([], "??"), ([], "■"), ([2], "?")],
    generate=clue_and_line,
    count=80,
    large=lambda random: [([12, random.randint(7, 9), 5], UNKNOWN * 30)],
    points=2,
    hints=[
        "It takes three steps, and you have a function for each: list, sift, compare.",
        "List `arrangements(clue, len(line))`, and keep each row for which `fits(row, line)`.",
        "If no row is left, return `None`. Otherwise return the `consensus` of those that are.",
    ],
    explanation="The rows that are left all agree with the known cells, so `consensus` keeps those "
    "without being told. And it misses nothing: for a cell that it leaves unknown, there is an "
    "arrangement that fills it and one that does not.",
    mistakes=[
        Mistake(
            lambda clue, line: solve_line(clue, UNKNOWN * len(line)),
            "The known cells are ignored, and get erased. Keep only the rows that fit the line.",
        ),
        Mistake(
            lambda clue, line: solve_line(clue, line) or consensus([]),
            "When no arrangement fits, `consensus` has no rows to compare. Look for that first.",
        ),
        Mistake(
            lambda clue, line: solve_line(clue, line) or line,
            "When no arrangement fits, the caller must be told: return `None`.",
        ),
        Mistake(
            lambda clue, line: None if UNKNOWN in line else solve_line(clue, line),
            "No row fits a line with a `?` in it. The row comes first: `fits(row, line)`.",
        ),
        Mistake(
            sifted, "Every possible row is tried. `arrangements` builds only those that are wanted."
        ),
    ],
)

LESSON = Lesson(
    "2_intermediate/06_recursion",
    "Recursion",
    [MIRROR, PUT_IN_FRONT, ALL_ROWS, SLIDE_RUN, ARRANGEMENTS, SOLVE_LINE],
)
