"""Project 16: Kakuro."""

from random import Random
from typing import Any

from course_lib.exercises.exercise import Exercise, Lesson, Slip
from course_lib.exercises.kakuro_puzzles import PUZZLES, SOLUTIONS, digits_of, puzzle_of
from course_lib.solutions.lesson16 import (
    Digits,
    Runs,
    is_kakuro_solution,
    solve_kakuro_large,
    solve_kakuro_medium,
    solve_kakuro_small,
)


def random_grid(random: Random, height: int, width: int) -> list[str]:
    """A block of digits with no repeat in any row or column."""
    digits = random.sample("123456789", 9)
    starts, steps = random.sample(range(9), height), random.sample(range(9), width)
    return ["".join(digits[(start + step) % 9] for step in steps) for start in starts]


def random_puzzle(random: Random, height: int, width: int) -> Runs:
    """At times one total is off by one, and then there is no solution."""
    runs = puzzle_of(random_grid(random, height, width))
    if random.random() < 0.25:
        n = random.randrange(len(runs))
        runs[n] = runs[n][0] + random.choice([-1, 1]), runs[n][1]
    return runs


def attempt(random: Random, size: int) -> tuple[Runs, Digits]:
    """A filled grid, in which one digit may be changed before the totals are taken, or after."""
    grid = random_grid(random, *(random.randint(2, 2 + size // 4) for _ in range(2)))
    runs, digits = puzzle_of(grid), digits_of(grid)
    digits[random.choice(list(digits))] += random.choice([0, -1, 1, 2])
    if random.random() < 0.7:
        runs = [(sum(digits[cell] for cell in cells), cells) for total, cells in runs]
    return runs, digits


def square(*totals: int) -> Runs:
    """A puzzle of two cells by two, with the totals of its rows and then of its columns."""
    return [(total, run[1]) for total, run in zip(totals, PUZZLES["first"])]


def named(*names: str) -> list[Runs]:
    """These puzzles, after the first one upside down."""
    return [puzzle_of(SOLUTIONS[names[0]].split()[::-1]), *(PUZZLES[name] for name in names)]


def fault_in(digits: Any, runs: Runs) -> str | None:
    if set(digits) != {cell for total, cells in runs for cell in cells}:
        return "The dictionary should have a key `(row, column)` for each white cell, and no other."
    for total, cells in runs:
        if not is_kakuro_solution([(total, cells)], digits):
            return (
                f"The run from `{cells[0]}` to `{cells[-1]}` needs different digits from 1 to 9 "
                f"that add up to {total}. Yours are `{[digits[cell] for cell in cells]}`."
            )
    return None


EDGE_CASES = [
    PUZZLES["first"],
    square(3, 3, 3, 3),  # two solutions
    square(17, 17, 17, 17),
    square(4, 4, 4, 4),
    square(3, 3, 2, 4),  # none, but for a repeat in a column
    square(2, 4, 3, 3),  # or in a row
    square(3, 17, 4, 16),  # none, though each run alone can be done
    square(3, 4, 3, 5),
]
LITTLE = [
    *EDGE_CASES,
    puzzle_of(["123", "231", "312"]),
    puzzle_of(["12#", "341", "#23"]),
    # In whichever order a solver guesses, one of these is likely to make it take a guess back.
    puzzle_of(["843", "452"]),
    puzzle_of(["476", "543"]),
    puzzle_of(["165", "854"]),
    puzzle_of(["926", "197"]),
]

IS_KAKURO_SOLUTION = Exercise(
    is_kakuro_solution,
    examples=[
        *((PUZZLES["first"], digits_of(grid)) for grid in (["31", "97"], ["13", "97"])),
        *(
            (puzzle_of(grid), digits_of(grid))  # the totals are right, whatever else is not
            for grid in (["22", "13"], ["12", "32"], ["01", "23"], ["12", "21"], ["121", "345"])
        ),
        (square(3, 13, 4, 12), digits_of(["12", "30"]) | {(2, 2): 10}),
        *((square(*t), digits_of(["12", "34"])) for t in ([4, 7, 4, 6], [3, 7, 4, 5])),
    ],
    generate=attempt,
    count=50,
    hints=[
        "Every rule is about one run. In how many ways can the digits of one run be wrong?",
        "For each `total, cells` in `runs`, first make the list of the digits in those cells. "
        "Lesson 2 had a way to tell whether a list has a repeat.",
        "Return `False` as soon as a run has the wrong sum, or a `set` that is smaller than its "
        "list, or a number below 1 or above 9. Return `True` only after the loop.",
    ],
    explanation="Every rule is about one run, and it does not matter whether that goes across or "
    "down. So one loop does it all. A set drops repeats, which makes it smaller than its list "
    "exactly when there is one.",
    mistakes=[
        Slip(
            " or len(set(used)) < len(used)",
            "",
            "Your verdict is right unless a run has the same digit twice. Is that allowed?",
        ),
        Slip(
            " or min(used) < 1 or max(used) > 9",
            "",
            "Your verdict is right unless a cell holds 0, or more than 9. What does rule 1 say?",
        ),
    ],
)

SOLVE_KAKURO_SMALL = Exercise(
    solve_kakuro_small,
    examples=EDGE_CASES,
    generate=lambda random, size: random_puzzle(random, 2, 2),
    count=6,
    verify=fault_in,
    hints=[
        "In how many ways can four cells be filled with the digits 1 to 9? Is that a lot?",
        "Lesson 2 tried every candidate on a verifier. But its letters all had different digits, "
        "and here two cells may be equal if they share no run.",
        "Collect the white cells from the runs, each once. `product(range(1, 10), repeat=n)` from "
        "`itertools` gives every choice of `n` digits, and `dict(zip(cells, choice))` makes a "
        "candidate of it. Return the first that your verifier accepts, or else `None`.",
    ],
    explanation="Four cells can be filled in 9⁴ = 6,561 ways, so we try them all. It takes "
    "`product` and not `permutations`, because cells that share no run may be equal. Each further "
    "cell makes this nine times slower: twelve cells have 282 billion fillings.",
)

SOLVE_KAKURO_MEDIUM = Exercise(
    solve_kakuro_medium,
    examples=LITTLE,
    generate=lambda random, size: random_puzzle(random, 2, 2 + size // 8),
    count=12,
    large=lambda random: named("wheel", "steps", "cross"),
    verify=fault_in,
    points=2,
    hints=[
        "A run of three cells must make 7, and its first cell holds a 6. How many fillings of the "
        "rest of the grid are worth trying?",
        "Lesson 11 chose one digit at a time, and turned back as soon as the sum was out of reach. "
        "What can you say about a run that is only partly filled?",
        "A partly filled run is hopeless if it has a repeat, or if what is missing from its total "
        "is too little or too much for its empty cells. Write that test as a function, and try it "
        "alone. With no empty cell left, it should demand the exact total.",
        "Put the white cells in reading order, and look up once which two runs each is in. "
        "`search` takes the next empty cell and tries 1 to 9 there. It calls itself only if both "
        "runs pass your test. If no digit leads anywhere, it leaves the cell empty and gives up.",
    ],
    explanation="This is backtracking. The state is a dictionary of the digits so far. The "
    "choice is the digit for the next cell in reading order, which finishes runs early. The "
    "pruning test is lesson 11's bound: each empty cell will add at least 1 and at most 9, so "
    "what is missing from the total must lie between those limits. With no cell empty both limits "
    "are 0, so the same test checks a finished run.\n\n"
    "Its weakness shows in a large grid. A wrong digit at the top may come to light only several "
    "rows down. The search then tries every change to the cells in between, most of which have "
    "nothing to do with it.",
)

SOLVE_KAKURO_LARGE = Exercise(
    solve_kakuro_large,
    examples=LITTLE,
    generate=lambda random, size: random_puzzle(random, 2, 2 + size // 8),
    count=12,
    large=lambda random: named("monday", "friday", "sunday"),
    verify=fault_in,
    points=2,
    hints=[
        "By hand you would not begin at the top left. Which digits can make 4 in two cells, and "
        "which can make 3? What follows for a cell where two such runs cross?",
        "A run is like a nonogram's line, and its total is the clue. Lesson 6 listed a line's "
        "arrangements, and lesson 8 let crossing lines narrow each other. What would you keep for "
        "a cell whose digit is not yet known?",
        "Keep a set of possible digits for each cell. List each run's fillings once: those of "
        "`permutations(range(1, 10), len(cells))` that have the right sum. Drop the fillings that "
        "disagree with the sets, then the digits that no filling uses. Repeat until none goes.",
        "An empty set is a contradiction. If you are stuck while a cell has several digits, do as "
        "lesson 10 did: try each in a copy of the state, and search on from there. The check's "
        "small puzzles need that. In some the first guess is wrong, so copy all that a guess can "
        "change, the lists of fillings too.",
    ],
    explanation="The state is the set of digits that each cell may still hold: the pencil marks "
    "of someone who solves by hand.\n\n"
    "The reasoning is lesson 8's propagation, with runs for lines. For each run we list once "
    "the sets of digits that make its total. There are never more than 12, because order does not "
    "count. A set is still useful if the run's cells offer all its digits, and each cell can take "
    "one. A cell keeps only digits from useful sets, less those that are settled elsewhere in the "
    "run. Each cell is in two runs, so what one run learns reaches the next, and we sweep until "
    "nothing changes.\n\n"
    "The search is lesson 10's. If cells are still open, we take the one with the fewest digits "
    "and try each in a new dictionary. `narrow` replaces sets and never changes one, so a failed "
    "guess leaves no trace. Our newspaper puzzles need no guess at all.\n\n"
    "Set this beside project 15's solver. Only the part that narrows one line knows which puzzle "
    "it is solving. The rest would do for Sudoku, or for a school timetable.",
)

LESSON = Lesson(
    "3_advanced/16_kakuro",
    "Project: Kakuro",
    [IS_KAKURO_SOLUTION, SOLVE_KAKURO_SMALL, SOLVE_KAKURO_MEDIUM, SOLVE_KAKURO_LARGE],
)
