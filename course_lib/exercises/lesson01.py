"""Lesson 1: state in a loop."""

from itertools import product
from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import random_row
from course_lib.solutions.lesson01 import check_row, count_filled, first_run, row_matches

SHORT_ROWS = ["".join(cells) for n in range(5) for cells in product("■□", repeat=n)]
ROWS = [*SHORT_ROWS, "□■■□■", "□" + "■" * 12]


def row_and_clue(random: Random, size: int) -> tuple[str, list[int]]:
    """A row with its own clue, or with one that is nearly its own."""
    row = random_row(random, size)
    clue = check_row(row)
    near = [clue[::-1], clue[:-1], [*clue, 1], [sum(clue) or 1], [*clue[:-1], random.randint(1, 4)]]
    return row, random.choice([clue, random.choice(near)])


COUNT_FILLED = Exercise(
    count_filled,
    examples=ROWS,
    generate=random_row,
    hints=[
        "Start from `count_empty`, just above the exercise. What has to change?",
        "Set a counter to 0 before the loop. Inside it, add 1 when `cell == FILLED`.",
        "`return count` comes after the loop, indented as far as the `for`.",
    ],
    explanation="`count` is the state: after each cell it is right for the part seen so far, so "
    "after the last cell it is right for the row. Python can also do it with `row.count(FILLED)`.",
    mistakes=[Slip("==", "!=", "Your results are the numbers of empty cells.")],
)

FIRST_RUN = Exercise(
    first_run,
    examples=[*ROWS, "□□■■■□■"],
    generate=random_row,
    hints=[
        "Count filled cells as before, but stop at the right moment. Which moment is that?",
        "An empty cell before the run means nothing. An empty cell after it means that you are "
        "done. Your counter can tell the two apart.",
        "At an empty cell, return the counter if it is above 0. Return it after the loop as well, "
        "for a run that reaches the edge.",
    ],
    explanation="`length` has two jobs: it counts, and by being above 0 it says that the run has "
    "begun. The last `return` serves both a run that reaches the edge and a row with no run.",
    mistakes=[
        Slip(
            "elif length > 0:",
            "else:",
            "You get 0 whenever the row starts with an empty cell. Does every empty cell end the "
            "run?",
        ),
        Mistake(count_filled, "Later runs are counted too. When should the counting stop?"),
    ],
)

CHECK_ROW = Exercise(
    check_row,
    examples=[*ROWS, "□■□■□■□", "□□□■□■■■□□■■■■■■■□□□"],
    generate=random_row,
    points=3,
    rivals=["nonogram*.check_row"],
    hints=[
        "You must remember two things from cell to cell: the runs that are finished (a list), "
        "and the length of the run that you are in (a number).",
        "A filled cell makes the current run longer. An empty cell ends it, if there is one: "
        "append its length and start again from 0.",
        "Try `'■■'` on paper. No empty cell ever ends that run, so look once more after the loop.",
    ],
    explanation="A run is recorded when it ends, and it can end in two ways: at an empty cell or "
    "at the edge. That is why `append` is there twice. `length > 0` keeps zeros out.",
    mistakes=[
        Slip(
            "    if length > 0:",
            "    if False:",
            "A run that touches the right edge is lost. When is a run recorded?",
        ),
        Slip(
            "elif length > 0:",
            "else:",
            "Your clue has zeros in it. Does every empty cell end a run?",
        ),
        Slip(
            "    if length > 0:",
            "    if True:",
            "A 0 slips in at the end. Is there always a run left to record?",
        ),
        Slip(
            "return clue",
            "return clue or [0]",
            "Printed puzzles write 0 beside a blank row, but our clue lists runs, and it has none.",
        ),
    ],
)

ROW_MATCHES = Exercise(
    row_matches,
    examples=[
        ("■■□■", [2, 1]),
        ("■■□■", [1, 2]),
        ("□□", []),
        ("□", [1]),
        ("■", []),
        ("■□■", [2]),
        ("■□■", [2, 1]),
        ("■□■", [1, 2]),
        ("■□■", [1]),
        ("■", [1, 1]),
        ("■□■□■", [1, 2, 1]),
        ("■□■□■■", [1, 2, 1]),
    ],
    generate=row_and_clue,
    hints=[
        "You need no loop: one of your functions already finds a row's runs.",
        "Two lists are `==` when they have the same items in the same order.",
        "A comparison is already `True` or `False`, so you can return it as it is.",
    ],
    explanation="`check_row` does the work, and `==` compares the lists item by item. A verifier "
    "is often this much shorter than a solver, which is a good reason to write it first.",
    mistakes=[
        Mistake(
            lambda row, clue: count_filled(row) == sum(clue),
            "The right number of filled cells is not enough: they must form the right runs.",
        ),
        Slip(
            "check_row(row) == clue",
            "sorted(check_row(row)) == sorted(clue)",
            "The right runs in the wrong order are accepted. The order matters.",
        ),
        Mistake(
            lambda row, clue: all(a == b for a, b in zip(check_row(row), clue)),
            "An extra run or a missing one goes unnoticed. Are the two lists equally long?",
        ),
    ],
)

LESSON = Lesson(
    "1_beginner/01_check_row", "Reading a row", [COUNT_FILLED, FIRST_RUN, CHECK_ROW, ROW_MATCHES]
)
