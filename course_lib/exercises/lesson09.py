"""Lesson 9: memoisation, and a queue."""

from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import (
    POSITIONS,
    SOLVERS,
    partly_known,
    random_position,
    row_of,
)
from course_lib.nonogram import EMPTY, FILLED, UNKNOWN, check_row
from course_lib.solutions.lesson03 import make_clues
from course_lib.solutions.lesson06 import solve_line
from course_lib.solutions.lesson08 import Clues, Grid, propagate, unknown_grid
from course_lib.solutions.lesson09 import (
    count_fits,
    propagate_queue,
    run_fits,
    solve_line_fast,
)

RIVALS = [*SOLVERS, "nonogram*.fits"]
LINES = [
    ([], ""), ([1], ""), ([], "??"), ([], "?■"), ([1], "?"), ([1], "□"), ([1], "■■"), ([3], "??"),
    ([1, 1], "??"), ([1, 1], "????"), ([2, 1], "?????"), ([2, 1], "■????"), ([2], "?□?"),
    ([3], "????"), ([2], "■???"), ([1], "■?■"), ([11], "?" * 13),
]  # fmt: skip


def clue_and_line(random: Random, size: int) -> tuple[list[int], str]:
    row = row_of(random, random.randint(1, size + 3), random.choice([0.3, 0.5, 0.8]))
    clue = check_row(row if random.random() < 0.85 else row_of(random, len(row)))
    return clue, partly_known(random, row, random.choice([0, 0.2, 0.5]))


def line_and_run(random: Random, size: int) -> tuple[str, int, int]:
    line = "".join(random.choices([UNKNOWN, FILLED, EMPTY], [4, 3, 1], k=size + 1))
    return line, random.randint(0, len(line)), random.randint(1, 1 + size // 2)


def long_lines(random: Random) -> list[tuple[list[int], str]]:
    """Lines that tens of millions of arrangements fit. A long run makes some cells certain."""
    clue, line = [1] * 11, [UNKNOWN] * 44
    line[random.randrange(44)] = EMPTY
    clue[random.randrange(11)] = 2
    return [(clue, "".join(line)), ([3, *clue], "?■■■?" + "".join(line))]


def wide_puzzle(random: Random) -> list[tuple[Clues, Clues, Grid]]:
    """Two rows that have twenty million arrangements each."""
    top = "".join(random.sample(["■□□□"] * 7 + ["■■□□□"] * 2 + ["■□"], 10))
    rows, columns = make_clues((top, top[::-1]))
    return [(rows, columns, unknown_grid(rows, columns))]


RUN_FITS = Exercise(
    run_fits,
    examples=[("?■?□?", 0, 2), ("?■?□?", 0, 1), ("?■?□?", 2, 2), ("?■?□?", 4, 1), ("?■?□?", 4, 2)],
    generate=line_and_run,
    hints=[
        "Let `end = start + length`. The run covers `line[start:end]`, and `end` is the place of "
        "the cell just after it.",
        "Test the three conditions one at a time, and return `False` as soon as one fails. "
        "`EMPTY in text` tells you whether a string holds an empty cell.",
        "If the run touches the edge, `line[end]` does not exist. Ask `end < len(line)` first.",
    ],
    explanation="A slice never fails: past the edge, `line[end : end + 1]` is just `''`, which is "
    "not `FILLED`. That kindness is also why the first test is needed.",
    mistakes=[
        Slip(
            "end <= len(line) and ",
            "",
            "A run that sticks out of the line is accepted. Did you know that a slice just stops "
            "at the edge, with no error?",
        ),
        Slip(
            " and line[end : end + 1] != FILLED",
            "",
            "A filled cell just after the run is accepted. How long would the run be then?",
        ),
        Slip(
            "!= FILLED",
            "in ('', EMPTY)",
            "An unknown cell after the run is refused. Could it not turn out empty?",
        ),
    ],
)

COUNT_FITS = Exercise(
    count_fits,
    examples=LINES,
    generate=clue_and_line,
    large=long_lines,
    points=3,
    rivals=RIVALS,
    hints=[
        "Copy the shape of `count_routes`: an inner function `ways(placed, start)` with `@cache` "
        "above it, and `return ways(0, 0)` after it. A memo of your own belongs just above "
        "`ways`, inside `count_fits`.",
        "Base cases first, and in this order: `placed == len(clue)`, then `start >= len(line)`. "
        "The first must look for `FILLED in line[start:]`.",
        "Start a total at 0. If `line[start]` is not filled, add `ways(placed, start + 1)`. If "
        "the run `clue[placed]` fits here, add the ways for one more run placed, from just past "
        "the run and its gap.",
    ],
    explanation="Without `@cache` this visits every arrangement, as lesson 6 did. With it, each "
    "pair `(placed, start)` is worked out once. `ways` is made afresh for each call of "
    "`count_fits`, so answers about one line never leak into another.",
    mistakes=[
        Slip(
            "@cache",
            "",
            "The counts are right, but the time grows with the number of arrangements. Is the same "
            "question answered many times?",
        ),
        Slip(
            "if run_fits",
            "elif run_fits",
            "Your counts are too low. Where two choices are allowed, are both counted?",
        ),
        Slip(
            "0 if FILLED in line[start:] else 1",
            "1",
            "Your count includes arrangements that leave a filled cell over, after the last run.",
        ),
        Slip(
            "line[start] != FILLED",
            "True",
            "Your count includes arrangements that leave a filled cell out, before a run.",
        ),
        Slip(
            "clue[placed] + 1",
            "clue[placed]",
            "Your count includes runs that touch. After a run, where can the next one begin?",
        ),
    ],
)

SOLVE_LINE_FAST = Exercise(
    solve_line_fast,
    examples=LINES,
    generate=clue_and_line,
    count=80,
    large=long_lines,
    points=2,
    rivals=RIVALS,
    hints=[
        "Count once for the line as it is. If that total is 0, you are done.",
        "For an unknown cell at `place`, the line with that cell filled is "
        "`line[:place] + FILLED + line[place + 1:]`. Count again for that line.",
        "Compare the second count with the total, and with 0. Build the result a cell at a time, "
        "and copy the known cells as they are.",
    ],
    explanation="One count for the line and one for each unknown cell take the place of a list "
    "of all the arrangements. No count is needed for an empty cell: it is the total less the "
    "count for a filled one.",
    mistakes=[
        Mistake(
            solve_line,
            "The results are right, but slow to come. Are the arrangements still being listed?",
        ),
        Slip(
            "cell = EMPTY",
            "pass",
            "No cell is ever found to be empty. What does it mean if no arrangement fills it?",
        ),
    ],
)

PROPAGATE_QUEUE = Exercise(
    propagate_queue,
    examples=POSITIONS,
    generate=random_position,
    count=40,
    large=wide_puzzle,
    points=3,
    rivals=RIVALS,
    hints=[
        "Start with a list of all the pairs: `('row', 0)`, `('row', 1)`, … and `('column', 0)`, … "
        "Then loop as `spread` does, with `kind, index = queue.pop(0)`.",
        "In the loop: `get_line`, then `solve_line_fast` with that line's clue, then a test for "
        "`None`, then `grid = put_line(...)`. Keep the line from before and from after.",
        "Compare the two lines place by place. A change at place 3 of a row concerns "
        "`('column', 3)`, and a change at place 3 of a column concerns `('row', 3)`.",
    ],
    explanation="A line that is not in the queue has nothing new to say, so an empty queue is the "
    "fixed point. Lines join it only when a cell becomes known, so it must run dry.",
    mistakes=[
        Mistake(propagate, "Long lines take too long. Is it `solve_line_fast` that solves them?"),
        Slip(
            "queue.append((crossing, place))",
            "pass",
            "Your result is that of solving each line once. What happens when a line gets news?",
        ),
        Slip(
            ' + [("column", c) for c in range(len(columns))]',
            "",
            "What a column could find with no news from a row is missed. Which lines should be "
            "waiting at the start?",
        ),
    ],
)

LESSON = Lesson(
    "3_advanced/09_memoisation",
    "Memoisation",
    [RUN_FITS, COUNT_FITS, SOLVE_LINE_FAST, PROPAGATE_QUEUE],
)
