"""Lesson 5: reasoning with unknown cells."""

from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import random_row, scribbled
from course_lib.nonogram import EMPTY, FILLED, UNKNOWN
from course_lib.solutions.lesson01 import check_row
from course_lib.solutions.lesson05 import consensus, fits, min_length, overlap


def clue_and_length(random: Random, size: int) -> tuple[list[int], int]:
    clue = check_row(random_row(random, size))
    return clue, min_length(clue) + random.randint(0, 4)


def row_and_line(random: Random, size: int) -> tuple[str, str]:
    row = random_row(random, size)
    return scribbled(random, row, 2 / len(row), FILLED + EMPTY), scribbled(random, row, 0.4, "?")


def similar_rows(random: Random, size: int) -> list[str]:
    row = random_row(random, (size + 1) // 2)
    return [scribbled(random, row, 0.3, FILLED + EMPTY) for _ in range(random.randint(1, 5))]


def filled_in_both_extremes(clue: list[int], length: int) -> str:
    tight = EMPTY.join(FILLED * run for run in clue)
    return consensus([tight.ljust(length, EMPTY), tight.rjust(length, EMPTY)]).replace(EMPTY, "?")


MIN_LENGTH = Exercise(
    min_length,
    examples=[[], [1], [5], [4, 3], [1, 1, 1], [12, 10]],
    generate=lambda random, size: check_row(random_row(random, size)),
    hints=[
        "Draw `[4, 3]` and `[1, 1, 1]` as tightly as you can. Count the filled and empty cells.",
        "The runs take `sum(clue)` cells. There is one gap between each run and the next.",
        "That makes `len(clue) - 1` gaps. Try your formula on `[]`, which needs an `if`.",
    ],
    explanation="Gaps lie between runs, as panels do between fence posts, so there is one fewer "
    "of them. That rule would give a clue with no runs −1 gaps, so it is dealt with first.",
    mistakes=[
        Slip(
            "len(clue) - 1",
            "len(clue)",
            "Your results are one too big. How many gaps lie between three runs?",
        ),
        Slip(" + gaps", "", "That is room for the runs alone. Runs that touch would be one run."),
        Slip(
            "return 0", "return -1", "Only `[]` goes wrong. A clue with no runs has no gaps either."
        ),
    ],
)

OVERLAP = Exercise(
    overlap,
    examples=[([4], 5), ([4, 3], 10), ([1, 1], 5), ([2, 1], 4), ([], 3), ([1], 1), ([12], 14)],
    generate=clue_and_length,
    points=2,
    rivals=["nonogram*.solve_line"],
    hints=[
        "Work out the slack first. Then start from `[UNKNOWN] * length`, and go through the runs "
        "as `show_leftmost` does.",
        "Pushed left, a run covers `start` up to `start + run`. Pushed right, it begins at "
        "`start + slack`. Which cells are in both?",
        "Fill `range(start + slack, start + run)`. If the run is too short, that range is empty "
        "and nothing happens. Then move on with `start += run + 1`.",
    ],
    explanation="A run begins no later than `start + slack` and ends no earlier than "
    "`start + run`, so it always covers the cells between. Each run is compared only with itself.",
    mistakes=[
        Mistake(
            filled_in_both_extremes,
            "You fill a cell that one run covers when pushed left and another when pushed right. "
            "A gap could "
            "lie there. It must be the same run both times.",
        ),
        Slip(
            "[UNKNOWN]",
            "['□']",
            "A cell that need not be filled may still be. It is unknown, and not empty.",
        ),
        Slip(
            "run + 1",
            "run",
            "Later runs are too far left. How far is it from one run's start to the next?",
        ),
    ],
)

FITS = Exercise(
    fits,
    examples=[("■■□", "■??"), ("■■□", "?□?"), ("■■□", "??■"), ("■■□", "???"), ("□", "□")],
    generate=row_and_line,
    hints=[
        "Look at the row and the line cell by cell, side by side: `zip(row, line)`.",
        "A pair is fine if the line's cell is `UNKNOWN`, or if the two cells are the same.",
        "The row fits if `all` the pairs are fine. With a plain loop, return `False` at the first "
        "bad pair, and `True` only after the loop.",
    ],
    explanation="`known in (UNKNOWN, cell)` is short for `known == UNKNOWN or known == cell`. "
    "One clash is enough to rule a row out, and `all` stops reading as soon as it finds one.",
    mistakes=[
        Mistake(
            lambda row, line: row == line.replace(UNKNOWN, EMPTY), "Unknown does not mean empty."
        ),
        Slip(
            "(UNKNOWN, cell)",
            "(UNKNOWN, '□', cell)",
            "A row gets through that is filled where the line is known to be empty.",
        ),
        Slip(
            "all(", "any(", "One cell that agrees is enough for your function. They must all agree."
        ),
    ],
)

CONSENSUS = Exercise(
    consensus,
    examples=[["■■□□", "□■■□"], ["■□■", "■■■", "■□■"], ["□■"], ["■", "□"]],
    generate=similar_rows,
    points=2,
    hints=[
        "Build the line one position at a time. What must be true of all the rows at a position?",
        "They all agree if they all have what the first row has. `enumerate(rows[0])` gives you "
        "each index with that cell.",
        "If `all(row[index] == cell for row in rows)`, add `cell` to the line, or else `UNKNOWN`.",
    ],
    explanation="Comparing with the first row serves filled and empty cells alike. One of the rows "
    "is the true one, so whatever they all say is true, although we don't know which row it is.",
    mistakes=[
        Slip(
            "return line",
            "return line.replace('□', UNKNOWN)",
            "A cell that is empty in every row is certain too.",
        ),
        Slip(
            "for row in rows",
            "for row in rows[-1:]",
            "Only the first and last rows count. Does a later row undo what an earlier one showed?",
        ),
    ],
)

LESSON = Lesson(
    "2_intermediate/05_line_logic", "Line logic", [MIN_LENGTH, OVERLAP, FITS, CONSENSUS]
)
