"""Lesson 12: long multiplications and divisions with digits missing."""

from collections.abc import Iterator
from itertools import product

from course_lib import worm_eaten

BOX = "*"
Layout = list[str]  # the patterns of a multiplication: top, bottom, its rows (units first), total

# By E. F. Odling, 1922.
SOLITARY_SEVEN = """
         *7***
    ----------
*** ) ********
      ****
      ----
        ***
        ***
        ---
        ****
         ***
         ---
          ****
          ****
          ----
             0
"""


def on_paper(layout: Layout) -> worm_eaten.Puzzle:
    """The layout as it is written by hand, for a notebook to show."""
    top, bottom, *rows, total = layout
    shifted = [row + " " * place for place, row in enumerate(rows)]
    lines = [top, f"× {bottom}", *shifted, total]
    return worm_eaten.Puzzle("\n".join(line.rjust(len(total) + 2) for line in lines))


def matches(number: int, pattern: str) -> bool:
    """Whether the number can be written into the pattern."""
    if number == 0:
        return pattern == "0"
    if len(str(number)) != len(pattern):
        return False
    return all(mark in [BOX, digit] for digit, mark in zip(str(number), pattern))


def partial_products(top: int, bottom: int) -> list[int]:
    """The top number times each digit of the bottom one, units first."""
    return [top * int(digit) for digit in reversed(str(bottom))]


def layout_holds(top: int, bottom: int, layout: Layout) -> bool:
    """Whether the long multiplication of top by bottom matches the layout."""
    numbers = [top, bottom] + partial_products(top, bottom) + [top * bottom]
    if len(numbers) != len(layout):
        return False
    return all(matches(number, pattern) for number, pattern in zip(numbers, layout))


def find_bottoms(top: int, layout: Layout) -> list[int]:
    """Every bottom number with which this top number makes the layout hold."""
    bottoms = [0]
    for row in reversed(layout[2:-1]):  # the last row belongs to the leftmost digit
        digits = [digit for digit in range(10) if matches(top * digit, row)]
        bottoms = [10 * bottom + digit for bottom in bottoms for digit in digits]
    return [bottom for bottom in bottoms if layout_holds(top, bottom, layout)]


def multipliers(top: int, layout: Layout) -> Iterator[int]:
    """Each bottom number that makes the rows match, for this top number. Only rows are tested."""
    options = [[d for d in range(10) if matches(top * d, row)] for row in layout[2:-1]]
    for digits in product(*options):
        yield sum(digit * 10**place for place, digit in enumerate(digits))


def suffix_fits(number: int, pattern: str, known: int) -> bool:
    """Whether the number agrees with the pattern in its last `known` places."""
    for place in range(min(known, len(pattern))):
        digit = number // 10**place % 10
        if pattern[-1 - place] not in [BOX, str(digit)]:
            return False
    return True


def solve_worm_eaten(layout: Layout) -> Iterator[tuple[int, int]]:
    """Yield every pair (top, bottom) whose long multiplication matches the layout."""

    def search(ending: int, known: int) -> Iterator[tuple[int, int]]:
        if not suffix_fits(ending, layout[0], known):
            return
        for row in layout[2:-1]:
            if not any(suffix_fits(ending * digit, row, known) for digit in range(10)):
                return
        if known < len(layout[0]):
            for digit in range(10):
                yield from search(digit * 10**known + ending, known + 1)
        else:
            for bottom in multipliers(ending, layout):
                if layout_holds(ending, bottom, layout):
                    yield ending, bottom

    yield from search(0, 0)


def division_steps(dividend: int, divisor: int) -> list[tuple[int, int]]:
    """The subtractions of a long division, each as (what we have, what we take away)."""
    steps = []
    have = 0
    for digit in str(dividend):
        have = have * 10 + int(digit)  # bring the next digit down
        if have >= divisor:
            take = have // divisor * divisor
            steps.append((have, take))
            have -= take
    return steps


def square_roots(pattern: str) -> list[int]:
    """Every number whose square matches the pattern."""
    length = (len(pattern) + 1) // 2  # of such a number

    def search(ending: int, known: int) -> list[int]:
        square = ending * ending
        if not suffix_fits(square, pattern, known):
            return []
        if known == length:
            return [ending] if matches(square, pattern) else []
        found = []
        for digit in range(10):
            found += search(digit * 10**known + ending, known + 1)
        return found

    return search(0, 0)


def fillings(pattern: str) -> Iterator[int]:
    """Yield the numbers that match the pattern, smallest first."""
    if BOX not in pattern:
        yield int(pattern)
        return
    place = pattern.index(BOX)
    for digit in range(1 if place == 0 else 0, 10):
        yield from fillings(pattern[:place] + str(digit) + pattern[place + 1 :])


def eat_digits(top: int, bottom: int) -> Layout:
    """A layout whose one solution is top × bottom, and which can't lose another digit."""
    numbers = [top, bottom] + partial_products(top, bottom) + [top * bottom]
    layout = [str(number) for number in numbers]
    for line in range(len(layout)):
        for place in range(len(layout[line])):
            before = layout[line]
            layout[line] = before[:place] + BOX + before[place + 1 :]
            if list(solve_worm_eaten(layout)) != [(top, bottom)]:
                layout[line] = before  # that digit is needed
    return layout
