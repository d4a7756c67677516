"""A short cut for the commonest puzzle, a sum of words.

Its search usually has so few nodes that plain Python is through before numpy would have started,
and reading the text with the full parser would then take longer than solving it.
"""

import re
from bisect import bisect, bisect_left
from math import gcd
from operator import mul

from course_lib.cryptarithm.formula import Linear, heaviest
from course_lib.cryptarithm.parser import MAX_WORD, Parsed

WORD = f" *[A-Za-wyz]{{1,{MAX_WORD}}} *"  # a small x may mean times
PLAIN_SUM = re.compile(rf"{WORD}(?:\+{WORD})*={WORD}(?:\+{WORD})*")
MAX_TRIES = 100_000  # digits tried for one letter

Attempt = tuple[tuple[int, ...], int]  # the digits so far, and what the other letters must add


def read_plain_sum(text: str, base: int) -> Parsed | None:
    """What the parser would make of a text such as SEND + MORE = MONEY. None for any other."""
    if not PLAIN_SUM.fullmatch(text):
        return None
    spelling = text.upper().replace(" ", "").replace("+", " + ").replace("=", " = ")
    left, right = spelling.split(" = ")
    left_words, right_words = left.split(" + "), right.split(" + ")
    words = left_words + right_words
    weights = dict.fromkeys("".join(words), 0)
    for sign, side in (1, left_words), (-1, right_words):
        for word in side:
            weight = sign
            for letter in word[::-1]:
                weights[letter] += weight
                weight *= base
    equation = Linear({letter: weight for letter, weight in weights.items() if weight})
    letters = tuple(weights)
    return Parsed([equation], spelling, words, letters, letters) if len(letters) <= base else None


def quick_search(
    sums: list[Linear], leading: frozenset[str], base: int
) -> list[dict[str, int]] | None:
    """The digits that bring every sum to 0, found breadth first. None if that is a large search."""
    order: list[str] = []
    found: list[tuple[int, ...]] = [()]
    while sums and found:
        equation = min(sums, key=lambda each: likely_solutions(each, order, base))
        sums = [each for each in sums if each is not equation]
        weights = dict(sorted(equation.weights.items(), key=lambda item: -abs(item[1])))
        settled = [weights.pop(letter, 0) for letter in order]
        attempts = [
            (digits, -equation.constant - sum(map(mul, settled, digits))) for digits in found
        ]
        while weights and attempts:
            if len(attempts) * base > MAX_TRIES:
                return None
            order.append(letter := best_letter(weights))
            weight, choices = weights.pop(letter), range(letter in leading, base)
            if weights or not weight:
                attempts = extend(attempts, weight, choices, list(weights.values()))
            else:
                attempts = finish(attempts, weight, choices)
        found = [digits for digits, needed in attempts if needed == 0]
    return [dict(zip(order, digits)) for digits in sorted(found)]


def likely_solutions(equation: Linear, settled: list[str], base: int) -> float:
    """The ways to give its new letters digits, over about how many totals those can make."""
    ways: int = base ** len(equation.weights.keys() - settled)
    return ways / (heaviest(equation) or 1)


def best_letter(weights: dict[str, int]) -> str:
    """The letter that leaves the others the fewest different sums to make."""
    if len(weights) <= 2:
        return next(iter(weights))
    sizes = list(map(abs, weights.values()))
    total = sum(sizes)
    sums = [
        (total - size) // (gcd(*sizes[:n], *sizes[n + 1 :]) or 1) for n, size in enumerate(sizes)
    ]
    return list(weights)[sums.index(min(sums))]


def extend(attempts: list[Attempt], weight: int, choices: range, later: list[int]) -> list[Attempt]:
    """Give a letter each digit after which the later letters can still add what is needed."""
    least, most = reach(later, choices.stop)
    unit = gcd(*later) or 1
    digit_order = sorted(choices, reverse=weight < 0)
    terms = [weight * digit for digit in digit_order]  # in rising order
    return [
        (digits + (digit,), rest)
        for digits, needed in attempts
        for digit in digit_order[bisect_left(terms, needed - most) : bisect(terms, needed - least)]
        if digit not in digits and (rest := needed - weight * digit) % unit == 0
    ]


def finish(attempts: list[Attempt], weight: int, choices: range) -> list[Attempt]:
    """A sum's last letter must add just what is needed, so its digit can be looked up."""
    digit_adding = {weight * digit: digit for digit in choices}
    return [
        (digits + (digit_adding[needed],), 0)
        for digits, needed in attempts
        if needed in digit_adding and digit_adding[needed] not in digits
    ]


def reach(weights: list[int], base: int) -> tuple[int, int]:
    """The least and the most that these weights, heaviest first, add with different digits."""
    gains, losses = [w for w in weights if w > 0], [w for w in weights if w < 0]
    rising, falling = range(base), range(base - 1, -1, -1)
    least = sum(map(mul, gains, rising)) + sum(map(mul, losses, falling))
    return least, sum(map(mul, gains, falling)) + sum(map(mul, losses, rising))
