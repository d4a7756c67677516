"""Random rows, grids and sums, for the lessons to make cases of."""

from random import Random
from string import ascii_uppercase

from course_lib.nonogram import EMPTY, FILLED


def row_of(random: Random, length: int, density: float = 0.5) -> str:
    return "".join(FILLED if random.random() < density else EMPTY for _ in range(length))


def random_row(random: Random, size: int) -> str:
    """Up to 30 cells, at times so dense that a run has two digits."""
    return row_of(random, random.randint(1, 3 * size), random.choice([0.3, 0.5, 0.7, 0.92]))


def scribbled(random: Random, row: str, chance: float, marks: str) -> str:
    """The row with some of its cells overwritten."""
    return "".join(random.choice(marks) if random.random() < chance else cell for cell in row)


def random_grid(random: Random, size: int) -> tuple[str, ...]:
    """Seldom square, and at times so sparse that lines are blank."""
    height, width = random.randint(1, size + 1), random.randint(1, size + 1)
    density = random.choice([0.2, 0.5, 0.8])
    return tuple(row_of(random, width, density) for _ in range(height))


def spelled(random: Random, numbers: list[int]) -> tuple[list[str], dict[str, int]]:
    """The numbers as words, with a letter for each digit, and which digit each letter is."""
    alphabet = random.sample(ascii_uppercase, 10)
    words = ["".join(alphabet[int(digit)] for digit in str(number)) for number in numbers]
    return words, {letter: alphabet.index(letter) for letter in "".join(words)}
