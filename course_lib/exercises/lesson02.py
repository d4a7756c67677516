"""Lesson 2: dictionaries, and trying everything."""

from random import Random

from course_lib.exercises.exercise import Exercise, Lesson, Slip
from course_lib.exercises.random_cases import spelled
from course_lib.solutions.lesson02 import Digits, letters, solve_by_trying, sum_holds, word_value


def random_numbers(random: Random, size: int) -> list[int]:
    return [random.randint(1, 10 ** random.randint(1, 1 + size // 2)) for _ in range(2 + size // 5)]


def word_and_digits(random: Random, size: int) -> tuple[str, Digits]:
    words, digits = spelled(random, random_numbers(random, size))
    return words[0][:: random.choice([1, -1])], digits


def sum_and_digits(random: Random, size: int) -> tuple[list[str], str, Digits]:
    """A solved sum, or one that breaks a single rule."""
    numbers = random_numbers(random, size)
    words, digits = spelled(random, [*numbers, sum(numbers) + random.choice([0, 0, 0, 0, 1, -1])])
    which, twist = random.randrange(len(words)), random.randrange(4)
    spare = min(set("ABCDEFGHIJK") - set(digits))
    if twist == 0:
        zero = next((letter for letter in digits if digits[letter] == 0), spare)
        words[which], digits[zero] = zero + words[which], 0
    elif twist == 1:
        words[which], digits[spare] = words[which][:-1] + spare, digits[words[which][-1]]
    return words[:-1], words[-1], {letter: digits[letter] for letter in letters(words)}


def small_sum(random: Random, size: int) -> tuple[list[str], str]:
    """A solvable sum of up to three letters, which takes a moment to try in full."""
    while True:
        numbers = [random.randint(1, 30 * size) for _ in range(random.randint(2, 3))]
        words, digits = spelled(random, [*numbers, sum(numbers)])
        if len(digits) <= 3:
            return words[:-1], words[-1]


def broken_rule(digits: Digits, words: list[str], total: str) -> str | None:
    """The first rule that these digits break, in words."""
    if sorted(digits) != letters([*words, total]):
        return "The dictionary's keys should be the puzzle's letters: all of them, and no others."
    if not all(digit in range(10) for digit in digits.values()):
        return "Each letter stands for one digit, from 0 to 9."
    if len(set(digits.values())) < len(digits):
        return "In your result, two letters have the same digit."
    if any(digits[word[0]] == 0 for word in [*words, total]):
        return "In your result, a word starts with 0."
    return None if sum_holds(words, total, digits) else "With your digits, the sum is wrong."


LETTERS = Exercise(
    letters,
    examples=[["ABC", "BAC", "CACA"], ["TO", "GO", "OUT"], ["A"], ["BA"], ["AA"], []],
    generate=lambda random, size: spelled(random, random_numbers(random, size))[0],
    hints=[
        "You need a loop in a loop: one over the words, one over the letters of each word.",
        "Keep a list of the letters found so far. `letter not in found` says if one is new.",
        "Sort once, after both loops. `sorted(found)` returns the sorted list.",
    ],
    explanation="`not in` lets each letter in once, and `sorted` puts them in order at the end. "
    "With a set it is one line: `sorted(set(''.join(words)))`.",
    mistakes=[
        Slip("letter not in found", "True", "A letter that occurs twice is listed twice."),
        Slip("sorted(found)", "found", "The letters are right, but they are not in order."),
    ],
)

WORD_VALUE = Exercise(
    word_value,
    examples=[("CACA", {"A": 2, "B": 9, "C": 1}), ("ON", {"N": 7, "O": 0}), ("A", {"A": 5})],
    generate=word_and_digits,
    hints=[
        "`digits[letter]` is the digit that one letter stands for.",
        "Writing one more digit on the right turns 29 into 291. What arithmetic does that?",
        "Start from 0. For each letter, multiply what you have by 10 and add the letter's digit.",
    ],
    explanation="Multiplying by 10 moves all the digits so far one place to the left, and makes "
    "room for the next. The loop never needs to know how long the word is.",
    mistakes=[
        Slip(
            "in word:",
            "in word[::-1]:",
            "The places are reversed. The first letter is worth the most.",
        ),
        Slip(
            "10 * value",
            "value",
            "Your result is the sum of the digits. What is each one's place worth?",
        ),
    ],
)

SUM_HOLDS = Exercise(
    sum_holds,
    examples=[
        (["ABC", "BAC"], "CACA", {"A": 2, "B": 9, "C": 1}),
        (["A", "B"], "CD", {"A": 1, "B": 2, "C": 0, "D": 3}),
        (["A", "B"], "A", {"A": 1, "B": 0}),
        (["B", "A"], "A", {"A": 1, "B": 0}),
        (["A", "A", "BA"], "C", {"A": 1, "B": 0, "C": 3}),
        (["A", "A", "A"], "B", {"A": 2, "B": 6}),
        (["A", "A"], "BC", {"A": 5, "B": 1, "C": 0}),
        (["A"], "A", {"A": 1}),
        (["A", "B"], "C", {"A": 2, "B": 2, "C": 4}),
        # Each digit in turn is used twice, and no other rule is broken.
        *((["AB"], "AC", {"A": 1 + (twice == 1), "B": twice, "C": twice}) for twice in range(10)),
    ],
    generate=sum_and_digits,
    points=2,
    hints=[
        "Take the three rules one at a time, and return `False` as soon as one is broken.",
        "If two letters share a digit, `set(digits.values())` is smaller than `digits`. "
        "For leading letters, loop over `words + [total]` and look up `word[0]`.",
        "Last, add up `word_value` of every word in a loop, and compare with that of the total.",
    ],
    explanation="Each rule gets its own few lines and its own way out. Only digits that survive "
    "the two cheap tests reach the arithmetic.",
    mistakes=[
        Slip(
            "< len(digits)", "< 0", "Two letters with the same digit get through, against rule 1."
        ),
        Slip(
            "digits[word[0]] == 0",
            "False",
            "A word that starts with 0 gets through, against rule 2.",
        ),
        Slip(
            "words + [total]",
            "words",
            "A total that starts with 0 gets through. Rule 2 holds for it too.",
        ),
        Slip(
            "digits[word[0]] == 0",
            "0 in digits.values()",
            "Every 0 is refused. Only a leading letter may not be 0.",
        ),
    ],
)

SOLVE_BY_TRYING = Exercise(
    solve_by_trying,
    examples=[
        (["ABC", "BAC"], "CACA"),
        (["TO", "GO"], "OUT"),
        (["I", "BB"], "ILL"),
        (["A", "B"], "A"),
        (["A", "A"], "B"),
        (["A", "A"], "BA"),
        (["A", "B"], "AC"),
        (["A", "AB"], "BA"),
        (["AA", "B"], "BC"),
        (["SPRING"], "SPRING"),
    ],
    generate=small_sum,
    count=10,
    points=3,
    verify=broken_rule,
    rivals=["cryptarithm*.solutions"],
    hints=[
        "You have all the parts. First find the letters of the words and the total together.",
        "Loop over `permutations(range(10), n)`, where `n` is the number of letters. "
        "`dict(zip(...))` turns each choice into a dictionary.",
        "Return the dictionary as soon as `sum_holds` accepts it. `return None` comes after the "
        "loop, since only then do you know that nothing works.",
    ],
    explanation="Generate and test: `permutations` proposes, and `sum_holds` decides. The solver "
    "knows none of the rules itself, so it is right as long as the verifier is.",
    mistakes=[
        Slip(
            "range(10)",
            "range(1, 10)",
            "Solutions with a 0 in them are missed. It may stand anywhere but at a word's start.",
        ),
        Slip(
            "range(10)",
            "range(9)",
            "Solutions with a 9 in them are missed. Which digits are tried?",
        ),
    ],
)

LESSON = Lesson(
    "1_beginner/02_letters_to_digits",
    "Letters to digits",
    [LETTERS, WORD_VALUE, SUM_HOLDS, SOLVE_BY_TRYING],
)
