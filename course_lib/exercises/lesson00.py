"""The warm-up."""

from course_lib.exercises.exercise import Exercise, Lesson, Prediction, Slip
from course_lib.solutions.lesson00 import count_cells

COUNT_CELLS = Exercise(
    count_cells,
    examples=[(2, 3), (5, 5)],
    generate=lambda random, size: (random.randint(2, 4 * size), random.randint(2, 4 * size)),
    hints=[
        "The grid has `height` rows, and each row has `width` cells.",
        "Python multiplies with `*`.",
        "You need one line. It begins with `return`, indented as the `...` was.",
    ],
    explanation="Each of the `height` rows has `width` cells. `return` hands the product back to "
    "whoever called the function: here, the checker.",
    mistakes=[
        Slip(
            "height * width",
            "height + width",
            "Your result is one row and one column added up. How many cells are there in all the "
            "rows "
            "together?",
        ),
    ],
)

PREDICTIONS = [
    Prediction(
        "first_guess",
        6,
        "`range(4)` counts 0, 1, 2, 3, and those add up to 6.",
        wrong={
            "10": "That is 1 + 2 + 3 + 4. But a `range` starts at 0, and stops before its end.",
            "3": "That is the last number alone. Each one is added to the total so far.",
        },
    ),
]

LESSON = Lesson("00_start_here", "Start here", [COUNT_CELLS], PREDICTIONS)
