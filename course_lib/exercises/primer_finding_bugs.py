"""The primer on finding bugs."""

from course_lib.exercises.exercise import Exercise, Lesson, Prediction, Slip
from course_lib.exercises.random_cases import random_row
from course_lib.exercises.testing import write_the_tests
from course_lib.solutions.primer_finding_bugs import (
    close_holes,
    count_empty,
    longest_gap,
    reads_both_ways,
    test_longest_gap,
)

# The notebook shows a wrong answer to this one. It is not in LESSON, so `progress` leaves it out.
COUNT_EMPTY = Exercise(
    count_empty,
    examples=["■", "□", "□□", "□■□"],
    generate=random_row,
    count=20,
    points=0,
    hints=["What should each empty cell do to `count`?", "A sum has to be stored with `=`."],
    explanation="`count += 1` is short for `count = count + 1`: it adds, and stores the sum.",
)

READS_BOTH_WAYS = Exercise(
    reads_both_ways,
    starter=Slip("len(row) - 1 - i", "len(row) - i"),
    examples=["■", "■□", "■□■", "■□□■", "■□■■", "■■□■■", "■■□□■■", "■■□■■■", ""],
    generate=random_row,
    count=20,
    points=0,
    hints=[
        "A row has 3 cells. Which indexes has it? What is `opposite` when `i` is 0?",
        "The error comes on the line with `row[opposite]`, but its cause is a line earlier.",
        "The last index is `len(row) - 1`. That is the one that should be opposite to 0.",
    ],
    explanation="Indexes start at 0, so the last is `len(row) - 1`. The line that raised the error "
    "was innocent: it was handed a bad index by the line before.",
)

NEVER_RESET = Slip(
    "        else:\n            gap = 0\n", "", "Does any of your rows have more than one gap?"
)
LONGEST_GAP = Exercise(
    longest_gap,
    starter=NEVER_RESET,
    examples=["■□□■", "□■□", "□□■□", "□■□□", "■■", ""],
    generate=random_row,
    count=30,
    points=0,
    hints=[
        "Step through `'□■□'`. What does `gap` stand for, and when does it first hold a number "
        "that you did not expect?",
        "A filled cell ends a gap. What does this code do when it meets one?",
        "Give the first `if` an `else` that sets `gap` back to 0.",
    ],
    explanation="`gap` is the length of the stretch that we are in, so a filled cell must set it "
    "back to 0. No line was wrong: one was missing.",
    mistakes=[
        Slip(
            "else:\n            gap = 0\n        if gap > longest:\n            longest = gap",
            "if gap > longest:\n            longest = gap\n        else:\n            gap = 0",
            "Your results are those of a count that starts again whenever it does not beat the "
            "longest so far. What should end a gap?",
        )
    ],
)

TEST_LONGEST_GAP = write_the_tests(
    test_longest_gap,
    longest_gap,
    wrong=[
        NEVER_RESET,
        Slip("longest = 0", "longest = 1", "What is the smallest result that there can be?"),
        Slip("gap > longest", "gap > 0", "Is the longest gap always the last one in your rows?"),
        Slip("in row:", "in row[:-1]:", "Does your longest gap ever reach the end of the row?"),
        Slip("in row:", "in row[1:]:", "Does your longest gap ever begin the row?"),
    ],
    hints=[
        "What kinds of row are there? Think of how many gaps a row has, and where they lie.",
        "Bugs like edges: no gap at all, a gap at the very start, a gap at the very end.",
        "Add a row with no gap, and two rows with two gaps each: one that begins with the longer "
        "gap, and one that ends with it.",
    ],
    explanation="Each test is a different kind of row. Ten rows with one gap in the middle "
    "would catch no more than one does.",
)

CLOSE_HOLES = Exercise(
    close_holes,
    starter=Slip("i > 0 and ", ""),
    examples=["■□■", "■□□■", "□■", "■□", "□■□■", "■□■□■", "□", ""],
    generate=random_row,
    count=30,
    points=0,
    hints=[
        "`debug(close_holes)` finds a row that goes wrong. Which cell is filled by mistake?",
        "What is `i - 1` when `i` is 0? Which cell does Python give for that index?",
        "`row[-1]` is the last cell. The test needs one more condition: that `i` is above 0.",
    ],
    explanation="The first cell has no left neighbour, but `row[-1]` raises no error: it is the "
    "last cell. A bug that raises nothing is the harder kind, and tests at the edges find it.",
)

SHORTEST_FAILURE = Prediction(
    "shortest_failure",
    3,
    "`'□■□'` gives 2, where 1 is right. Every shorter row comes out right. So the bug needs two "
    "gaps, and that is a strong clue to what it is.",
    wrong={
        **dict.fromkeys(["1", "2"], "Try all the rows of that length: each comes out right."),
        **dict.fromkeys(["4", "5", "6"], "Such a row can go wrong, but it can still lose a cell."),
    },
)

LESSON = Lesson(
    "0_primers/finding_bugs",
    "Finding bugs",
    [READS_BOTH_WAYS, LONGEST_GAP, TEST_LONGEST_GAP, CLOSE_HOLES],
    [SHORTEST_FAILURE],
)
