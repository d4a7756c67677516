"""Lesson 2: cryptarithms, by trying everything."""

from itertools import permutations

Digits = dict[str, int]


def letters(words: list[str]) -> list[str]:
    """The different letters in the words, in alphabetical order."""
    found = []
    for word in words:
        for letter in word:
            if letter not in found:
                found.append(letter)
    return sorted(found)


def has_leading_zero(words: list[str], digits: Digits) -> bool:
    """Whether some word starts with a letter that stands for 0."""
    for word in words:
        if digits[word[0]] == 0:
            return True
    return False


def word_value(word: str, digits: Digits) -> int:
    """The number that the word spells."""
    value = 0
    for letter in word:
        value = 10 * value + digits[letter]
    return value


def has_repeat(digits: Digits) -> bool:
    """Whether two letters stand for the same digit."""
    return len(set(digits.values())) < len(digits)


def sum_holds(words: list[str], total: str, digits: Digits) -> bool:
    """Whether the digits solve the puzzle, by all three rules."""
    if len(set(digits.values())) < len(digits):
        return False
    for word in words + [total]:
        if digits[word[0]] == 0:
            return False
    left = 0
    for word in words:
        left += word_value(word, digits)
    return left == word_value(total, digits)


def factor_pair(target: int) -> tuple[int, ...] | None:
    """Two different digits whose product is the target, or None if there are none."""
    for choice in permutations(range(10), 2):
        if choice[0] * choice[1] == target:
            return choice
    return None


def pair_up(unknowns: list[str], choice: tuple[int, ...]) -> Digits:
    """The dictionary that gives each letter the digit at the same position."""
    digits = {}
    for position in range(len(unknowns)):
        digits[unknowns[position]] = choice[position]
    return digits


def solve_by_trying(words: list[str], total: str) -> Digits | None:
    """A dictionary of digits that solves the puzzle, or None if there is none."""
    unknowns = letters(words + [total])
    for choice in permutations(range(10), len(unknowns)):
        digits = dict(zip(unknowns, choice))
        if sum_holds(words, total, digits):
            return digits
    return None


def biggest_total(words: list[str], total: str) -> int | None:
    """The greatest value that the total has in any solution, or None if there is none."""
    unknowns = letters(words + [total])
    record = None
    for choice in permutations(range(10), len(unknowns)):
        digits = dict(zip(unknowns, choice))
        if sum_holds(words, total, digits):
            value = word_value(total, digits)
            if record is None or value > record:
                record = value
    return record
