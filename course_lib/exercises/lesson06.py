"""Lesson 6: recursion."""

from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import random_row, row_of, scribbled
from course_lib.nonogram import UNKNOWN
from course_lib.solutions.lesson01 import check_row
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
        Slip(
            "mirror(row[1:])",
            "row[1:]",
            "The first cell moves to the end, but the rest is not turned round.",
        )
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
    mistakes=[Slip("start + row", "row + start", "`start` is at the wrong end.")],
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
            lambda length: all_rows(length) if length else [],
            "Only the length 0 is wrong. There is one such row, and it is `''`.",
        )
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
        Slip(
            "return []",
            "return ['']",
            "There is a row too many. With no room, is there one way, or no way?",
        ),
        Slip(
            "run > length",
            "run >= length",
            "The run never reaches the right edge. Does a run fit that fills its row exactly?",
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
        Slip(
            "return [FILLED * run]",
            "return []",
            "Rows whose last run touches the right edge are missing. Does a gap follow that run?",
        ),
        Slip(
            "return [FILLED * run]",
            "return [FILLED * run + EMPTY]",
            "Some rows have a gap beyond the right edge. Does a gap follow every run?",
        ),
        Slip(
            "[EMPTY * length]",
            "[]",
            "Rows that end in an empty cell are missing. With no runs left, how many arrangements "
            "are there?",
        ),
        Slip(
            "[EMPTY * length]",
            "['']",
            "Some rows stop short. With no runs left, what becomes of the cells that remain?",
        ),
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
        Slip(
            " if fits(row, line)",
            "",
            "The known cells make no difference to your result. Which arrangements do they rule "
            "out?",
        ),
        Slip(
            "return None",
            "return line",
            "When no arrangement fits, the caller must be told, with `None`.",
        ),
    ],
)

LESSON = Lesson(
    "2_intermediate/06_recursion",
    "Recursion",
    [MIRROR, PUT_IN_FRONT, ALL_ROWS, SLIDE_RUN, ARRANGEMENTS, SOLVE_LINE],
)
