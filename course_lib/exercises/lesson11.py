"""Lesson 11: depth-first search with pruning."""

from random import Random
from string import ascii_uppercase

from course_lib.exercises.exercise import Exercise, Lesson, Mistake, Slip
from course_lib.exercises.random_cases import spelled
from course_lib.solutions.lesson02 import Digits, word_value
from course_lib.solutions.lesson11 import (
    column_step,
    columns,
    letter_weights,
    solve_by_bounds,
    solve_by_columns,
)

Sum = tuple[list[str], str]


def sum_of(text: str) -> Sum:
    *words, total = text.split()
    return words, total


def true_sum(random: Random, size: int) -> Sum:
    numbers = [random.randint(1, 10 ** random.randint(1, size)) for _ in range(1 + size // 2)]
    *words, total = spelled(random, [*numbers, sum(numbers)])[0]
    return words, total


def small_sum(random: Random, size: int) -> Sum:
    """Four letters at most, so that trying everything is right here, and only too slow later."""
    while True:
        pool = [random.randint(1, 10 ** random.randint(1, 3)) for _ in range(2)]
        numbers = random.choices(pool, k=random.randint(2, 2 + size // 2))
        (*words, total), digits = spelled(random, [*numbers, sum(numbers)])
        if len(digits) <= 3 + size // 8:
            spoilt = [total[1:] or total, total[::-1], random.choice(total) + total]
            return words, random.choice([total, total, random.choice(spoilt)])


def one_column(random: Random, size: int) -> tuple[str, str, Digits, int]:
    """A column that adds up, or is one out."""
    above, carry = random.choices(range(10), k=random.randint(0, size)), random.randint(0, size)
    below = (sum(above) + carry + random.choice([0, 0, 1, -1])) % 10
    letters, digits = spelled(random, [*above, below])
    return "".join(letters[:-1]), letters[-1], digits, carry


def ten_letters(random: Random) -> list[Sum]:
    """One sum with a solution, and one with none: no lucky order of trying helps with that."""
    *words, total = spelled(random, [526485, 197485, 723970])[0]
    return [sum_of("PUZZLE PUZZLE PROBLEMS"), (words, total)]


def crowded_units(random: Random) -> list[Sum]:
    """A true sum with all ten letters in its units column, and the same sum spoilt."""
    numbers = [10 * 29**digit + digit for digit in range(10)]  # 29 keeps the weights far apart
    *words, total = spelled(random, [*numbers, sum(numbers)])[0]
    weights = letter_weights(words, total)
    rising = "".join(sorted(weights, key=lambda letter: abs(weights[letter])))
    rename = str.maketrans(rising, ascii_uppercase[:10])  # alphabetical order is then the worst
    words, total = sum_of(" ".join([*words, total]).translate(rename))
    return [(words, total), (["A", "B", "C", *words], total)]  # and so is the order of reading


def broken_rule(digits: Digits, words: list[str], total: str) -> str | None:
    if set(digits) != set("".join(words) + total):
        return "The dictionary should have each letter of the puzzle as a key, and no other."
    if len(set(digits.values()) & set(range(10))) < len(digits):
        return "Each letter needs a digit of its own, from 0 to 9."
    if any(digits[word[0]] == 0 for word in [*words, total]):
        return "With your digits a word starts with 0."
    if sum(word_value(word, digits) for word in words) != word_value(total, digits):
        return "With your digits the words do not add up to the total."
    return None


SUMS = [sum_of(text) for text in ("SEND MORE MONEY", "TO GO OUT", "A A A BA", "I BB ILL", "A A")]
SMALL_SUMS = [
    *map(sum_of, ["TO GO OUT", "ABC BAC CACA", "I BB ILL", "A A A A A BA", "A A A A", "A A"]),
    *map(sum_of, ["AB C D", "AB B", "A BA", "A B A", "A B CD", "A " * 21 + "BCA"]),
]
ZERO = Slip(" + [total[0]]", "", "Your total starts with 0. Is its first letter a leading letter?")

COLUMNS = Exercise(
    columns,
    examples=SUMS,
    generate=true_sum,
    count=60,
    hints=[
        "The total has one letter in each column, so it tells you how many columns there are.",
        "`word[-1]` is in the units column and `word[-2]` in the tens. Let `place` run from 1 up "
        "to and including `len(total)`, and use `word[-place]`.",
        "A word has a letter in that column only if `len(word) >= place`. Join those letters, "
        "and append the pair `(above, total[-place])`.",
    ],
    explanation="Negative positions count from the right, so they line the words up at their "
    "units whatever their lengths. A word that has run out adds nothing to the column.",
    mistakes=[
        Mistake(
            lambda words, total: columns(words, total)[::-1],
            "The columns are right, but in reverse. The units come first.",
        )
    ],
)

COLUMN_STEP = Exercise(
    column_step,
    examples=[
        *[("DE", "Y", {"D": 7, "E": 5, "Y": 2}, carry) for carry in (0, 1)],
        ("AAAAA", "A", {"A": 5}, 0),
        ("A" * 13, "B", {"A": 9, "B": 7}, 0),
        ("", "M", {"M": 1}, 1),
    ],
    generate=one_column,
    hints=[
        "Do what you would on paper: add the carry and the digits of the letters in `above`.",
        "`divmod(amount, 10)` gives two numbers: what is carried, and what is written down.",
        "If what is written down is not `digits[below]`, return `None`. Otherwise return what "
        "is carried, even when that is 0.",
    ],
    explanation="`divmod` splits the column's sum into the digit to write and all the rest, which "
    "is carried. So a carry of 2, or of 12, needs no special case.",
    mistakes=[
        Slip(
            "return carry_out",
            "return min(carry_out, 1)",
            "Your carry is never more than 1. Five fives make 25: what is carried then?",
        ),
        Slip(
            "carry + sum",
            "sum",
            "The carry that comes into the column makes no difference to your result.",
        ),
    ],
)

SOLVE_BY_COLUMNS = Exercise(
    solve_by_columns,
    examples=SMALL_SUMS,
    generate=small_sum,
    count=30,
    large=ten_letters,
    verify=broken_rule,
    points=3,
    rivals=["cryptarithm*.solutions"],
    hints=[
        "Copy the shape of `solve_divisible`. Before the inner function, make the table of "
        "columns, the list of leading letters and an empty `digits`.",
        "In `search(place, carry)`, deal first with `place == len(table)`. After that, list the "
        "letters of `above + below` that are not in `digits` yet. Is that list empty?",
        "If it is empty, get the carry from `column_step`: `None` means `return False`, and "
        "otherwise return `search(place + 1, carry_out)`.",
        "If it is not, take its first letter only. For each free digit: set it, return `True` if "
        "`search(place, carry)` does, and `del` it. After the loop, `return False`.",
    ],
    explanation="Each call either guesses one letter or checks one column, so a wrong guess is "
    "caught as soon as its column is full. A call that fails leaves `digits` as it found it; "
    "a call that succeeds returns at once, and the solution stays in `digits`.",
    mistakes=[
        Slip("del digits[letter]", "pass", "Solutions are missed. Is each guess undone?"),
        ZERO,
        Slip(
            "return carry == 0",
            "return True",
            "Your digits leave a carry out of the last column. Where would it be written?",
        ),
        Slip(
            "len(word) > len(total)",
            "False",
            "A word that is longer than the total loses its first letters. Can such a sum be "
            "right?",
        ),
    ],
)

LETTER_WEIGHTS = Exercise(
    letter_weights,
    examples=[*SUMS, sum_of("AB B AC"), sum_of("AB C D")],
    generate=true_sum,
    count=60,
    hints=[
        "Start by giving each of `letters(words + [total])` a weight of 0 in a dictionary.",
        "`enumerate(reversed(word))` gives each letter with its place: 0 for the units, 1 for "
        "the tens. The place is worth `10**place`.",
        "Use `+=` for the letters of each word, and `-=` for those of the total.",
    ],
    explanation="A word is the sum of its digits times their place values, so the whole puzzle is "
    "too. Gathering the terms letter by letter leaves one number for each letter.",
    mistakes=[
        Slip("-=", "+=", "The total's letters count as plus. Which side of the `=` are they on?"),
        Mistake(
            lambda words, total: letter_weights([word[::-1] for word in words], total[::-1]),
            "The places are reversed. The last letter of a word is the one that is worth 1.",
        ),
    ],
)

SOLVE_BY_BOUNDS = Exercise(
    solve_by_bounds,
    examples=SMALL_SUMS,
    generate=small_sum,
    count=60,
    large=crowded_units,
    verify=broken_rule,
    points=3,
    rivals=["cryptarithm*.solutions"],
    hints=[
        "Sort the letters once, before the search: by `abs` of their weights, largest first. "
        "Then `order[depth]` is the letter to guess, and `order[depth:]` are those still open.",
        "Begin `search(depth, balance)` by asking `can_balance` about the weights of the open "
        "letters. If it says no, `return False`. If it says yes and none is open, you are done.",
        "The loop is the same as before: choose, explore, undo. The call in it is "
        "`search(depth + 1, balance + digit * weights[letter])`.",
    ],
    explanation="The heavy letters move the balance so far that the light ones can seldom bring "
    "it back, so most guesses die at once. Carries, and totals that are too short, need no code: "
    "the weights already say all that there is to say.",
    mistakes=[
        ZERO,
        Slip(
            "reverse=True",
            "reverse=False",
            "Too little is pruned. Which letters must be guessed first, for the rest to be too "
            "light to matter? Is every guess tested?",
        ),
    ],
)

LESSON = Lesson(
    "3_advanced/11_cryptarithm_dfs",
    "Searching by columns",
    [COLUMNS, COLUMN_STEP, SOLVE_BY_COLUMNS, LETTER_WEIGHTS, SOLVE_BY_BOUNDS],
)
