"""Depth-first search: give one more letter each digit it can take, prune, and go deeper.

An *attempt* holds a byte for the digit of each letter so far. The search moves a *block* of
attempts at a time, so that what they have in common is worked out once.
"""

from collections.abc import Iterator
from itertools import compress
from math import gcd
from operator import mul

from course_lib.cryptarithm.formula import Linear, leaves, symbols, value
from course_lib.cryptarithm.order import letter_order
from course_lib.cryptarithm.puzzle import Puzzle
from course_lib.deadline import Deadline

Block = list[bytes]
Options = list[tuple[bytes, bytes | list[int]]]  # each attempt, with the digits that may come next

BYTES = [bytes([digit]) for digit in range(256)]
BLOCK_WORK = 400_000  # a block is sized to take milliseconds, so that a timeout is prompt
WORTH_PRUNING = 100  # a test in numpy costs as much as carrying so many attempts a level further


class Search:
    """The search tree of a puzzle. It counts the `nodes` that it has made."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        order = letter_order(puzzle)
        self.puzzle, self.order, self.deadline = puzzle, order, deadline
        self.is_letter = [symbol in puzzle.letters for symbol in order]
        self.equations = [(equation, symbols(equation)) for equation in puzzle._equations]
        work = len(order) + sum(len(leaves(equation)) for equation in puzzle._equations)
        self.block_size = max(1, BLOCK_WORK // (work * puzzle.base))
        self.nodes = 0

    def solutions(self, worth_pruning: int = WORTH_PRUNING) -> Iterator[dict[str, int]]:
        stack = [[b""]]
        while stack:
            block = stack.pop()
            if len(block[0]) == len(self.order):
                yield from filter(self.solved, (dict(zip(self.order, each)) for each in block))
            else:
                block = self.extend(block, worth_pruning)
                starts = range(0, len(block), self.block_size)
                stack += [block[start : start + self.block_size] for start in reversed(starts)]

    def walk(self, parent: bytes = b"") -> Iterator[tuple[bytes, str]]:
        """The same tree a node at a time: the digits that lead to each, and what became of it."""
        survivors = self.extend([parent])
        for attempt in attempts(self.branch([parent])):
            if attempt in survivors and len(attempt) < len(self.order):
                yield attempt, "open"
                yield from self.walk(attempt)
            else:
                solved = attempt in survivors and self.solved(dict(zip(self.order, attempt)))
                yield attempt, "solved" if solved else "pruned"

    def branch(self, block: Block) -> Options:
        """The digits that the next letter can take. Unlike letters, boxes may repeat one."""
        depth = len(block[0])
        digits = bytes(self.puzzle._choices[self.order[depth]])
        if not self.is_letter[depth]:
            return [(attempt, digits) for attempt in block]
        taken = block
        if not all(self.is_letter):
            taken = [bytes(compress(attempt, self.is_letter)) for attempt in block]
        return [(attempt, digits.translate(None, used)) for attempt, used in zip(block, taken)]

    def extend(self, block: Block, worth_pruning: int = 0) -> Block:
        """The attempts one digit longer that every equation with the new letter still allows."""
        self.deadline.check()
        known = self.order[: len(block[0]) + 1]
        equations = [equation for equation, used in self.equations if known[-1] in used]
        options = self.branch(block)
        self.nodes += sum(len(digits) for _, digits in options)
        for equation in equations:
            if isinstance(equation, Linear):
                options = self.narrow(options, equation, known)
        block = attempts(options)
        for equation in equations:
            if not isinstance(equation, Linear) and len(block) > worth_pruning:
                from course_lib.cryptarithm.pruning import prune  # a sum does without numpy

                self.deadline.check()
                block = prune(block, equation, known, self.puzzle._choices)
        return block

    def narrow(self, options: Options, equation: Linear, known: list[str]) -> Options:
        """Keep the digits after which the later letters can still bring a sum to 0."""
        *earlier, weight = (equation.weights.get(symbol, 0) for symbol in known)
        later = [w for symbol, w in equation.weights.items() if symbol not in known]
        (least, most), unit = self.reach(later), gcd(*later) or 1
        narrowed: Options = []
        for attempt, digits in options:
            needed = -equation.constant - sum(map(mul, earlier, attempt))
            fitting = [
                digit
                for digit in digits
                if least <= (rest := needed - weight * digit) <= most and rest % unit == 0
            ]
            if fitting:
                narrowed.append((attempt, fitting))
        return narrowed

    def reach(self, weights: list[int]) -> tuple[int, int]:
        """The least and the most that unknowns of these weights can add."""
        gains = sorted((weight for weight in weights if weight > 0), reverse=True)
        losses = sorted(weight for weight in weights if weight < 0)
        top = self.puzzle.base - 1
        if not all(self.is_letter):
            return top * sum(losses), top * sum(gains)
        rising, falling = range(top + 1), range(top, -1, -1)  # no two letters share a digit
        least = sum(map(mul, gains, rising)) + sum(map(mul, losses, falling))
        return least, sum(map(mul, gains, falling)) + sum(map(mul, losses, rising))

    def solved(self, digits: dict[str, int]) -> bool:
        """The last word goes to exact arithmetic, which `narrow` has already done for the sums."""
        self.deadline.check()
        unproved = (each for each, used in self.equations if not (used and type(each) is Linear))
        return all(value(equation, digits) == 0 for equation in unproved)


def attempts(options: Options) -> Block:
    return [attempt + BYTES[digit] for attempt, digits in options for digit in digits]
