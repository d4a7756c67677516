from itertools import permutations


def letters(words):
    return tuple(sorted(set("".join(words))))


def word_value(word, digits):
    return int("".join(str(digits[letter]) for letter in word))


def sum_holds(words, total, digits):
    values = [word_value(word, digits) for word in [total, *words]]
    full_length = all(v >= 10 ** (len(w) - 1) for v, w in zip(values, [total, *words]))
    distinct = all(a != b for a, b in permutations(digits.values(), 2))
    return values[0] == sum(values[1:]) and full_length and distinct


def solve_by_trying(words, total):
    names = letters([*words, total])
    tries = (dict(zip(names, p)) for p in permutations(range(9, -1, -1), len(names)))
    return next((digits for digits in tries if sum_holds(words, total, digits)), None)


def has_leading_zero(words, digits):
    return 0 in [digits[word[0]] for word in words]


def has_repeat(digits):
    return any(a == b for a, b in permutations(digits.values(), 2))


def factor_pair(target):
    return next(((a, b) for a in range(10) for b in range(a) if a * b == target), None)


def pair_up(unknowns, choice):
    return dict(zip(unknowns, choice))


def biggest_total(words, total):
    names = letters([*words, total])
    tries = (pair_up(names, choice) for choice in permutations(range(10), len(names)))
    return max((word_value(total, d) for d in tries if sum_holds(words, total, d)), default=None)
