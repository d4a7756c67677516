import re
from itertools import product


def matches(number, pattern):
    return bool(re.fullmatch(re.sub(r"^\*", "[1-9]", pattern).replace("*", "."), str(number)))


def partial_products(top, bottom):
    rows = []
    while bottom:
        bottom, digit = divmod(bottom, 10)
        rows.append(top * digit)
    return rows


def layout_holds(top, bottom, layout):
    first, second, *rows, total = layout
    return (
        matches(top, first)
        and matches(bottom, second)
        and len(rows) == len(str(bottom))
        and all(map(matches, partial_products(top, bottom), rows))
        and matches(top * bottom, total)
    )


def suffix_fits(number, pattern, known):
    pairs = list(zip(str(number).zfill(known)[::-1], pattern[::-1]))
    return all(mark in "*" + digit for digit, mark in pairs[:known])


def solve_worm_eaten(layout):
    """A level at a time, and as a list."""
    rows, endings = layout[2:-1], [0]
    for known in range(1, len(layout[0]) + 1):
        longer = [end + digit * 10 ** (known - 1) for end in endings for digit in range(10)]
        endings = [
            end
            for end in longer
            if all(any(suffix_fits(end * d, row, known) for d in range(10)) for row in rows)
        ]
    found = []
    for top in endings:
        bottoms = [0]
        for row in reversed(rows):
            bottoms = [10 * b + d for b in bottoms for d in range(10) if matches(top * d, row)]
        found += [[top, bottom] for bottom in bottoms if layout_holds(top, bottom, layout)]
    return found


def division_steps(dividend, divisor):
    quotient, steps = str(dividend // divisor), []
    for position, digit in enumerate(map(int, quotient), 1):
        scale = 10 ** (len(quotient) - position)
        if digit:
            steps.append((dividend // scale, digit * divisor))
            dividend -= digit * divisor * scale
    return steps


def find_bottoms(top, layout):
    options = [[str(d) for d in range(10) if matches(top * d, row)] for row in layout[2:-1]]
    bottoms = (int("".join(digits)) for digits in product(*options[::-1]))
    return [bottom for bottom in bottoms if layout_holds(top, bottom, layout)]


def square_roots(pattern):
    ends = [0]
    for place in range((len(pattern) + 1) // 2):
        ends = [end + digit * 10**place for end in ends for digit in range(10)]
        ends = [end for end in ends if suffix_fits(end**2, pattern, place + 1)]
    return [end for end in ends if matches(end**2, pattern)]


def fillings(pattern):
    options = ["0123456789"[n == 0 :] if mark == "*" else mark for n, mark in enumerate(pattern)]
    return (int("".join(digits)) for digits in product(*options))


def eat_digits(top, bottom):
    text = " ".join(map(str, [top, bottom, *partial_products(top, bottom), top * bottom]))
    for n in reversed(range(len(text))):
        eaten = text[:n] + "*" + text[n + 1 :]
        if text[n] != " " and solve_worm_eaten(eaten.split()) == [[top, bottom]]:
            text = eaten
    return text.split()
