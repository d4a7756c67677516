from collections import Counter
from itertools import permutations, zip_longest

from course_lib.solutions.lesson11 import can_balance


def columns(words, total):
    stacks = zip_longest(total[::-1], *(word[::-1] for word in words), fillvalue="")
    return [("".join(above), below) for below, *above in stacks]


def column_step(above, below, digits, carry):
    excess = carry + sum(map(digits.get, above)) - digits[below]
    return None if excess % 10 else excess // 10


def solve_by_columns(words, total):
    """Without undoing, a column's letters all at once, and the high digits first."""
    leading = {word[0] for word in [*words, total]}

    def search(table, digits, carry):
        if not table:
            if carry == 0:
                yield digits
            return
        new = sorted(set("".join(table[0])) - set(digits))
        free = [digit for digit in range(9, -1, -1) if digit not in digits.values()]
        for choice in permutations(free, len(new)):
            more = digits | dict(zip(new, choice))
            out = column_step(*table[0], more, carry)
            if out is not None and all(more.get(letter) != 0 for letter in leading):
                yield from search(table[1:], more, out)

    if max(map(len, words)) <= len(total):
        return next(search(columns(words, total), {}, 0), None)
    return None


def letter_weights(words, total):
    weights = Counter()
    for sign, word in [(-1, total), *((1, word) for word in words)]:
        for position, letter in enumerate(word, 1):
            weights[letter] += sign * 10 ** (len(word) - position)
    return weights


def solve_by_bounds(words, total):
    """With a stack, and a looser bound whose weights come from a generator."""
    weights = letter_weights(words, total)
    order = sorted(weights, key=lambda letter: -abs(weights[letter]))
    leading = {word[0] for word in [*words, total]}
    stack = [((), 0)]
    while stack:
        chosen, balance = stack.pop()
        rest = order[len(chosen) :]
        if not can_balance(balance, (sign * weights[c] for c in rest for sign in (1, -1))):
            continue
        if not rest:
            return dict(zip(order, chosen))
        for digit in set(range(rest[0] in leading, 10)) - set(chosen):
            stack.append(((*chosen, digit), balance + digit * weights[rest[0]]))
    return None


def divisible_digits(word):
    starts = list("123456789")
    for n in range(2, len(word) + 1):
        starts = [s + d for s in starts for d in "0123456789" if d not in s and int(s + d) % n == 0]
    return dict(zip(word, map(int, starts[-1])))


def is_hopeless(balance, weights):
    """A sharper test than the reference's, since it knows that the digits differ."""
    helpful = sorted((abs(weight) for weight in weights if weight * balance < 0), reverse=True)
    return sum(weight * (9 - n) for n, weight in enumerate(helpful)) < abs(balance)


def test_column_step(column_step):
    digits = {"A": 9, "B": 0, "C": 3}
    assert column_step("AAA", "B", digits, 3) == 3
    assert column_step("", "C", digits, 3) == 0
    assert column_step("A", "C", digits, 0) is None


def every_answer(words, total):
    weights = letter_weights(words, total)
    order = sorted(weights, key=lambda letter: -abs(weights[letter]))
    partials = [{}]
    for n, letter in enumerate(order, 1):
        lowest = any(word[0] == letter for word in [*words, total])
        rest = [weights[other] for other in order[n:]]
        tries = [p | {letter: d} for p in partials for d in {*range(lowest, 10)} - {*p.values()}]
        partials = [p for p in tries if can_balance(sum(weights[c] * p[c] for c in p), rest)]
    yield from partials
