"""Lesson 12: the same search on a new puzzle."""

from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.solutions.lesson12 import (
    BOX,
    Layout,
    division_steps,
    layout_holds,
    matches,
    partial_products,
    solve_worm_eaten,
    suffix_fits,
)


def number_of(random: Random, length: int) -> int:
    """A number with more than its share of zeros."""
    digits = [random.choice("123456789"), *random.choices("000123456789", k=length - 1)]
    return int("".join(digits))


def two_numbers(random: Random, size: int) -> tuple[int, int]:
    return number_of(random, random.randint(1, 2 * size)), number_of(random, 1 + size // 3)


def eaten(random: Random, number: int, appetite: float) -> str:
    return "".join(BOX if number and random.random() < appetite else d for d in str(number))


def numbers_in(top: int, bottom: int) -> list[int]:
    return [top, bottom, *partial_products(top, bottom), top * bottom]


def number_and_pattern(random: Random, size: int) -> tuple[int, str]:
    """A pattern with its own number, or with one that is nearly its own."""
    number = number_of(random, random.randint(1, size))
    near = [number // 10, number * 10, number + 10 ** random.randrange(size)]
    return random.choice([number, random.choice(near)]), eaten(random, number, 0.4)


def numbers_and_layout(random: Random, size: int) -> tuple[int, int, Layout]:
    top, bottom = two_numbers(random, 1 + size // 2)
    numbers = numbers_in(top, bottom)
    numbers[random.randrange(len(numbers))] += random.choice([0, 1, 10])
    return top, bottom, [eaten(random, number, 0.3) for number in numbers]


def small_layout(random: Random, size: int) -> Layout:
    """Four digits to find at most, so that trying every pair is right here, if slow."""
    lengths = random.choice([(1, 1), (1, 2), (2, 1), (2, 2), (1, 3)][:size])
    numbers = numbers_in(*(number_of(random, length) for length in lengths))
    numbers[random.randrange(len(numbers))] += random.choice([0, 0, 1])
    return [eaten(random, number, 0.6) for number in numbers]


def long_layouts(random: Random) -> list[Layout]:
    """Twelve hidden digits on top, and four rows that have lost every fourth digit."""
    top = 10 * number_of(random, 11) + random.choice([3, 7])
    bottom = int("".join(random.sample("1379", 4)))
    rows = [
        "".join(BOX if (n + place - len(row)) % 4 == 0 else d for place, d in enumerate(row))
        for n, row in enumerate(map(str, partial_products(top, bottom)))
    ]
    return [[BOX * 12, BOX * 4, *rows, BOX * len(str(top * bottom))]]


LAYOUT = ["**", "**", "7*", "1*", "2*0"]

MATCHES = Exercise(
    matches,
    examples=[(376, "*7*"), (76, "*7*"), (386, "*7*"), (37, "*7*"), (0, "*"), (0, "0"), (5, "0")],
    generate=number_and_pattern,
    hints=[
        "`str(number)` gives you the digits as characters, ready to compare with the pattern's.",
        "Deal with 0 first, and then with a wrong length. `zip` would not notice that.",
        "Go through `zip(str(number), pattern)`. A place is wrong if the pattern has neither "
        "`BOX` nor that digit there.",
    ],
    explanation="Each place is judged alone, so there is nothing to remember. `str` never writes "
    "a leading zero, except for 0 itself, which is why that has a line of its own.",
    mistakes=[
        Slip(
            "len(str(number)) != len(pattern)",
            "False",
            "A number of the wrong length is accepted. Did you know that `zip` stops at the end of "
            "the shorter?",
        )
    ],
)

PARTIAL_PRODUCTS = Exercise(
    partial_products,
    examples=[(47, 14), (437, 208), (5, 10), (1, 1)],
    generate=two_numbers,
    count=60,
    hints=[
        "You need the digits of `bottom`, one at a time. `str(bottom)` has them as characters.",
        "`reversed` puts the units first, and `int` turns a character back into a number.",
        "Collect `top * int(digit)` for each of them. A list comprehension does it in one line.",
    ],
    explanation="Each row is the top number times one digit. The shift to the left on paper is "
    "not stored, because a row's position in the list already tells it.",
    mistakes=[
        Slip(
            "reversed(str(bottom))",
            "str(bottom)",
            "The rows are in reverse. On paper the first row belongs to the units digit.",
        ),
        Mistake(
            lambda top, bottom: [r * 10**n for n, r in enumerate(partial_products(top, bottom))],
            "Your rows have zeros added for the shift. Multiply by the bare digit: 1, not 10.",
        ),
    ],
)

LAYOUT_HOLDS = Exercise(
    layout_holds,
    examples=[
        *[(14, 15, LAYOUT), (15, 15, LAYOUT), (3, 2, ["*", "*", "*", "*", "*"])],
        *[(3, 12, ["*", "**", "*", "*"]), (4, 7, ["*", "*", "*", "*"])],
    ],
    generate=numbers_and_layout,
    count=80,
    hints=[
        "Write down the numbers of the multiplication in a list, in the same order as the layout.",
        "That list is `[top, bottom]`, then the partial products, then `[top * bottom]`. "
        "`+` joins lists.",
        "If the two lists are equally long, `zip` them and ask `matches` about every pair.",
    ],
    explanation="Once the numbers are listed in the layout's order, no line of the sum is special, "
    "and one `all` checks every one of them.",
    mistakes=[
        Slip(
            "len(numbers) != len(layout)",
            "False",
            "A layout with the wrong number of lines is accepted. Are the two lists equally long?",
        ),
        Mistake(
            lambda top, bottom, layout: matches(top * bottom, layout[-1]),
            "Only the total decides your result. Every line of the layout is evidence.",
        ),
    ],
)

SUFFIX_FITS = Exercise(
    suffix_fits,
    examples=[
        *[(188, "9*8", 2), (188, "9*8", 3), (8, "*08", 2), (8, "*18", 2)],
        *[(5, "7", 0), (347, "*7", 3), (0, "**", 2)],
    ],
    generate=lambda random, size: (*number_and_pattern(random, size), random.randint(0, size)),
    hints=[
        "Count places from the right: 0 for the units. Which places must you look at? Both "
        "`known` and the pattern's length set a limit.",
        "At each place the number has `number // 10**place % 10`, and the pattern has "
        "`pattern[-1 - place]`.",
        "Return `False` as soon as the pattern has neither `BOX` nor `str(digit)`. If the loop "
        "ends, return `True`.",
    ],
    explanation="Taking digits by arithmetic gives 0 for the places that a short number lacks, "
    "which is just what an ending such as 08 needs. Places beyond `known` are never read.",
    mistakes=[
        Slip(
            "min(known, len(pattern))",
            "len(pattern)",
            "Places that are not settled yet affect your result. Which places does `known` cover?",
        ),
        Slip(
            "min(known, ",
            "min(known, len(str(number)), ",
            "Places that the number lacks are let through. With two places known, 8 stands for 08.",
        ),
    ],
)

SOLVE_WORM_EATEN = Exercise(
    solve_worm_eaten,
    examples=[
        LAYOUT,
        *[["*", "*", "*7", "**"], ["*", "*", "*1", "*3"], ["*7", "*", "*8*", "***"]],
        *[["*", "***", "*5", "0", "7", "***"], ["1*1", "*", "*0*", "9**"], ["*", "*", "5", "*"]],
        ["**", "**", "***", "**", "658"],
    ],
    generate=small_layout,
    count=24,
    large=long_layouts,
    any_order=True,
    points=3,
    rivals=["worm_eaten*.solutions"],
    hints=[
        "Define `search`, and put `yield from search(0, 0)` below it. Prune first: in a "
        "generator, a bare `return` means that this branch has nothing to yield.",
        "The rows are `layout[2:-1]`. A row is still possible if "
        "`any(suffix_fits(ending * digit, row, known) for digit in range(10))`.",
        "While `known < len(layout[0])`, each next digit leads to "
        "`search(digit * 10**known + ending, known + 1)`. Remember the `yield from`.",
        "When the top number is complete, `ending` is all of it. The last three lines of "
        "`solve_by_tops` do the rest.",
    ],
    explanation="The pruning only has to be safe, never complete: whatever it lets through meets "
    "`layout_holds` at the end. The guess travels in the arguments, so there is nothing to undo.",
    mistakes=[
        Slip(
            "layout_holds(ending, bottom, layout)",
            "True",
            "In some of your pairs the rows match, but another line does not. Does `layout_holds` "
            "have the last word?",
        ),
        Slip(
            "layout[2:-1]",
            "layout[2:]",
            "Solutions are missed. Do you prune with the total? No single digit makes that.",
        ),
        Slip(
            "range(10):",
            "range(1, 10):",
            "Top numbers with a 0 in them are missed. Only the first digit can't be 0.",
        ),
    ],
)

DIVISION_STEPS = Exercise(
    division_steps,
    examples=[(4921, 7), (950, 4), (3, 7), (7, 7), (700, 7), (12, 1)],
    generate=two_numbers,
    count=60,
    points=2,
    hints=[
        "This is a loop with state, as in lesson 1. It runs over `str(dividend)`, and remembers "
        "the number that you have.",
        "Bringing a digit down is `have = have * 10 + int(digit)`.",
        "If `have >= divisor`, the divisor goes in `have // divisor` times. Multiply back to get "
        "what you take away, record the pair, and only then subtract.",
    ],
    explanation="`have` is the state. When it is too small, the quotient gets a 0 and nothing is "
    "written underneath, which is why two digits sometimes come down together.",
    mistakes=[
        Slip(
            "have >= divisor",
            "True",
            "Some of your steps take away 0. What is written if the divisor does not go in?",
        ),
        Slip(
            "(have, take)",
            "(have, take // divisor)",
            "That is how many times the divisor goes in. What is taken away?",
        ),
    ],
)

LESSON = Lesson(
    "3_advanced/12_worm_eaten",
    "Worm-eaten arithmetic",
    [MATCHES, PARTIAL_PRODUCTS, LAYOUT_HOLDS, SUFFIX_FITS, SOLVE_WORM_EATEN, DIVISION_STEPS],
)
