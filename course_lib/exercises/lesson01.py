"""Lesson 1: state in a loop."""

from itertools import product
from random import Random

from course_lib.exercises.exercise import (
    Exercise,
    Lesson,
    Mistake,
    Prediction,
    Slip,
)
from course_lib.exercises.random_cases import random_row
from course_lib.exercises.testing import write_the_tests
from course_lib.solutions.lesson01 import (
    check_row,
    count_filled,
    first_run,
    inner_gaps,
    row_matches,
    split_words,
    test_check_row,
)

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
        "What must you remember as you go along the row? Does every cell change it?",
        "Set a counter to 0 before the loop. Inside it, add 1 only `if cell == FILLED`.",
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

SPLIT_WORDS = Exercise(
    split_words,
    examples=["mind  the gap", "go on", " up ", "to be ", "a b c", "  ", "go on go on", "a banana"],
    starter=Slip(
        '    if word != "":  # no space comes after the last word\n        words.append(word)\n', ""
    ),
    points=0,
    hints=[
        "Step to the `return`. Where is the missing word at that moment?",
        "A word is recorded when a space ends it. What ends the last word?",
        "After the loop, and before the `return`, append `word` if it is not `''`.",
    ],
    explanation="The loop records a word when it meets a space, and no space follows the last "
    "one. So the loop needs a finishing step, for whatever is still under way.",
    mistakes=[
        Slip(
            '    if word != "":',
            "    if True:",
            "An empty word slips in at the end. Is there always a word left over?",
        )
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

TEST_CHECK_ROW = write_the_tests(
    test_check_row,
    check_row,
    wrong=[
        Slip(
            "    if length > 0:",
            "    if False:",
            "Does one of your rows have a run at the right edge?",
        ),
        Slip("in row:", "in row[1:]:", "Does one of your rows have a run at the left edge?"),
        Slip("return clue", "return clue or [0]", "What is the fewest runs that a row can have?"),
        Slip(
            "return clue",
            "return sorted(clue)",
            "Would your tests notice if the runs came out shortest first?",
        ),
        Slip("return clue", "return list(dict.fromkeys(clue))", "May two runs be equally long?"),
    ],
    hints=[
        "Which rows did your own first attempts get wrong?",
        "Bugs live at the edges: no runs, a run at the very start, a run at the very end.",
        "Test a blank row, and a row with runs at both edges whose clue is `[2, 1, 1]`.",
    ],
    explanation="Ten ordinary rows would all test the same thing. Each of these asks something "
    "that the others don't: an edge, nothing at all, the order, a repeat.",
)

INNER_GAPS = Exercise(
    inner_gaps,
    examples=[*ROWS, "□■□□■■□■□□", "□□■■□"],
    generate=random_row,
    count=30,
    points=0,
    hints=[
        "A gap counts if there is a run on each side. When do you learn about each side?",
        "Record a gap when a filled cell ends it, but only if a filled cell came before it too. "
        "That takes one more piece of state.",
        "Keep `seen_a_run`, which starts as `False`. At a filled cell, append the gap's length if "
        "that is above 0 and `seen_a_run` is true. Then update both.",
    ],
    explanation="`seen_a_run` rules out the gap at the left edge. The one at the right edge is "
    "never ended by a run, so this time the right finishing step is none at all.",
    mistakes=[
        Mistake(
            lambda row: inner_gaps("■" + row),
            "The empty cells at the left edge are counted too. Has a run come before them?",
        ),
        Mistake(
            lambda row: inner_gaps(row + "■"),
            "The empty cells at the right edge are counted too. Does a run come after them?",
        ),
    ],
)

PREDICTIONS = [
    Prediction(
        "row_length",
        5,
        "`*` repeats a string and `+` joins two. As in arithmetic, `*` is done first.",
        wrong={
            "4": "There are four names, but `FILLED * 2` is two cells.",
            "6": "Only `FILLED` is doubled, and not the `EMPTY` before it.",
        },
    ),
    Prediction(
        "gap_state",
        [0, 2],
        "The fourth cell is filled, so `length` drops to 0 while `longest` keeps the record. "
        "`length` tells us two things at once: how long the gap is and, by being above 0, that we "
        "are in a gap at all.",
        wrong={
            "[2, 2]": "That is the state after the third cell. The fourth ends the gap.",
            "[0, 0]": "Only `length` starts again. No line ever makes `longest` smaller.",
        },
    ),
    Prediction(
        "matching_rows",
        3,
        "The runs and the gap between them take four cells. The spare one can go before, between "
        "or after.",
        wrong={
            "2": "The gap between the runs may be wider than one cell.",
            "6": "The order is fixed: the run of 2 comes first.",
        },
    ),
]

LESSON = Lesson(
    "1_beginner/01_check_row",
    "Reading a row",
    [COUNT_FILLED, FIRST_RUN, SPLIT_WORDS, CHECK_ROW, ROW_MATCHES, TEST_CHECK_ROW, INNER_GAPS],
    PREDICTIONS,
)
