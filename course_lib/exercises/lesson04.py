"""Lesson 4: numpy arrays."""

from random import Random
from typing import Any

from course_lib.exercises.exercise import Exercise, Lesson, Slip
from course_lib.solutions.lesson04 import Array, picture_to_grid, shrink, threshold, to_gray


def array(values: list[Any], kind: str = "uint8") -> Array:
    import numpy as np  # not at the top, so that listing the lessons does not load it

    return np.array(values, kind)


def random_picture(random: Random, size: int) -> Array:
    height, width = random.randint(1, size + 1), random.randint(1, size + 1)
    return array(list(random.randbytes(height * width * 3))).reshape(height, width, 3)


def random_gray(random: Random, size: int) -> Array:
    return random_picture(random, size)[:, :, 0].astype(float)


def gray_and_cutoff(random: Random, size: int) -> tuple[Array, float]:
    """The cutoff is one of the picture's own values, which tells < from <=."""
    gray = random_gray(random, size) / random.choice([1, 2])
    return gray, float(random.choice(gray.ravel().tolist()))


def picture_size_and_cutoff(random: Random, size: int) -> tuple[Array, int, float]:
    """No mean is near the cutoff, so the way in which an answer rounds can't matter."""
    while True:
        case = random_picture(random, size), random.randint(1, 6), random.randint(100, 160)
        if len({picture_to_grid(*case[:2], case[2] + nudge) for nudge in (-0.01, 0.01)}) == 1:
            return case


BLACK, WHITE = [0, 0, 0], [255, 255, 255]
SMALL = [[0, 20, 100], [40, 60, 200]]
STRIPE = [[BLACK, BLACK, WHITE, WHITE, BLACK]]

TO_GRAY = Exercise(
    to_gray,
    examples=lambda: [
        array([[[200, 100, 0]]]),
        array([[BLACK, WHITE]]),
        array([[[0, 0, 255]], [BLACK]]),
    ],
    generate=random_picture,
    count=30,
    hints=[
        "You need no loop. Take out the three channels, and do arithmetic on them whole.",
        "`picture[:, :, 0]` is the red channel. What is `6 * 255` when it must fit in a `uint8`?",
        "Begin with `values = picture.astype(float)`. Take the channels from `values`, and "
        "return the formula as it stands in the exercise.",
    ],
    explanation="Each channel has the shape (height, width), so their weighted sum has it too. "
    "`astype(float)` comes first: after an overflow it is too late to convert.",
    mistakes=[
        Slip(
            "picture.astype(float)",
            "picture",
            "These are the results that `uint8` gives when it overflows. Is the arithmetic done "
            "on floats?",
        ),
        Slip("/ 10", "// 10", "Your results are rounded down. Keep the decimals."),
    ],
)

SHRINK = Exercise(
    shrink,
    examples=lambda: [(array(SMALL, "float"), block) for block in (1, 2, 3, 5)],
    generate=lambda random, size: (random_gray(random, size), random.randint(2, 4)),
    count=40,
    points=2,
    hints=[
        "`shrink_line` has one loop over the starts of its blocks. You need two: one for the top "
        "of a block, and inside it one for the left side.",
        "With `height, width = gray.shape`, the tops are `range(0, height, block)`. One block is "
        "`gray[top : top + block, left : left + block]`, with one pair of brackets.",
        "For each `top`, make a list of the means along that strip. Collect those lists in a "
        "list, and give that to `np.array`.",
    ],
    explanation="The outer loop cuts a strip, and the comprehension cuts it into blocks. The edges "
    "need no code of their own: a slice stops at the edge, and `mean` divides by what it got.",
    mistakes=[
        Slip("np.array(rows)", "np.array(rows).T", "Rows and columns have changed places."),
        Slip(
            "np.array(rows)",
            "np.array(rows).ravel()",
            "All the means are in one long row. Each strip of blocks needs a row of its own.",
        ),
    ],
)

THRESHOLD = Exercise(
    threshold,
    examples=lambda: [(array(SMALL, "float"), cutoff) for cutoff in (50, 100, 0, 256)],
    generate=gray_and_cutoff,
    count=40,
    hints=[
        "Dark pixels have small numbers. Which comparison with `cutoff` is true for them?",
        "`np.where(test, FILLED, EMPTY)` gives an array of cells. A grid needs strings, though.",
        'A `for` over that array gives its rows. `"".join(row)` makes one a string; collect the '
        "strings in a list, and return its `tuple`.",
    ],
    explanation="`gray < cutoff` asks one question of every pixel, and `np.where` turns the "
    "answers into cells. Joining each row takes us from numpy back to the course's own grids.",
    mistakes=[
        Slip(
            "gray < cutoff",
            "gray > cutoff",
            "The bright cells are filled. Which numbers are the dark ones?",
        ),
        Slip(
            "gray < cutoff",
            "gray <= cutoff",
            "A value that equals the cutoff is not below it, so its cell stays empty.",
        ),
    ],
)

PICTURE_TO_GRID = Exercise(
    picture_to_grid,
    examples=lambda: [
        *((array(STRIPE), size, 128) for size in (1, 3, 5, 9)),
        (array([[BLACK, WHITE]]), 2, 128),
        (array([[BLACK], [WHITE]]), 1, 100),
    ],
    generate=picture_size_and_cutoff,
    count=30,
    points=2,
    rivals=["nonogram*.from_picture"],
    hints=[
        "Your three functions do the work, each on the result of the one before. All that is "
        "missing is the `block` for `shrink`.",
        "The longer side decides. `max(gray.shape)` is its length, and that must be divided by "
        "`size`, rounding up.",
        "`block = (longer + size - 1) // size`. Then shrink the grey picture, and threshold that.",
    ],
    explanation="Each step makes the kind of value that the next one takes. The order matters: "
    "`shrink` needs shades of grey to average, and `threshold` throws the shades away.",
    mistakes=[
        Slip(
            "max(gray.shape)",
            "max(picture.shape)",
            "Only tiny pictures go wrong. A colour picture's shape ends in 3: is that taken for a "
            "side?",
        ),
        Slip(
            "(longer + size - 1) // size",
            "longer // size + 1",
            "The block is too big just when the division comes out exactly.",
        ),
        Slip(
            "max(gray.shape)",
            "gray.shape[1]",
            "Only pictures that are higher than they are wide go wrong. Which side decides?",
        ),
    ],
)

LESSON = Lesson(
    "2_intermediate/04_pictures_to_puzzles",
    "Pictures to puzzles",
    [TO_GRAY, SHRINK, THRESHOLD, PICTURE_TO_GRID],
)
