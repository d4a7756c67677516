"""Depth-first search: give one more letter each digit it can take, prune, and go deeper.

The search moves a *block* of partial assignments at a time, which is where numpy pays. A block is
an array with a row for each letter assigned so far and a column for each assignment.
"""

from collections.abc import Callable, Iterator
from math import gcd

import numpy as np
from numpy.typing import NDArray

from course_lib.cryptarithm import pruning
from course_lib.cryptarithm.formula import Formula, Linear, heaviest, leaves, value
from course_lib.cryptarithm.puzzle import Puzzle
from course_lib.deadline import Deadline

Block = NDArray[np.int64]
Rank = Callable[[int, Linear], float]

ROOT: Block = np.zeros((0, 1), dtype=np.int64)  # one assignment, of no letters
BLOCK_WORK = 400_000  # a block is sized to take milliseconds, so that a timeout is prompt
WORTH_PRUNING = 100  # a test costs as much as carrying so many assignments a level further
FEW_TO_CHECK = 5  # so many complete assignments are quicker to work out than to bound
SAMPLE = 100
# For less than these, comparing orders would take longer than searching in the worse one.
FEW_ASSIGNMENTS = 10**7
SMALL_TREE = 20_000


class Search:
    """The search tree of a puzzle, for one order of its letters."""

    def __init__(self, puzzle: Puzzle, order: list[str], deadline: Deadline) -> None:
        self.puzzle, self.order, self.deadline = puzzle, order, deadline
        self.choices = {s: puzzle._choices(s) for s in order}
        self.equations = [(equation, symbols(equation)) for equation in puzzle._equations]
        work = len(order) + sum(len(leaves(equation)) for equation in puzzle._equations)
        self.block_size = max(1, BLOCK_WORK // (work * puzzle.base))
        self.nodes = 0

    def solutions(self, worth_pruning: int = WORTH_PRUNING) -> Iterator[dict[str, int]]:
        stack = [ROOT]
        while stack:
            block = stack.pop()
            if len(block) == len(self.order):
                assignments = (dict(zip(self.order, digits)) for digits in block.T.tolist())
                yield from filter(self.solved, assignments)
            else:
                block = self.branch(block)
                if block.shape[1] >= worth_pruning or len(block) == len(self.order):
                    block = self.prune(block)
                starts = range(0, block.shape[1], self.block_size)
                stack += [block[:, start : start + self.block_size] for start in reversed(starts)]

    def walk(self, parent: Block = ROOT) -> Iterator[tuple[tuple[int, ...], str]]:
        """The same tree a node at a time: the digits that lead to each, and what became of it."""
        children = self.branch(parent) if len(parent) < len(self.order) else ROOT[:, :0]
        for path in map(tuple, children.T.tolist()):
            child = self.prune(np.array([path]).T)
            if child.size and len(path) < len(self.order):
                yield path, "open"
                yield from self.walk(child)
            else:
                solved = child.size and self.solved(dict(zip(self.order, path)))
                yield path, "solved" if solved else "pruned"

    def branch(self, block: Block) -> Block:
        """Every way to give the next letter a digit. Unlike letters, boxes may repeat one."""
        symbol, letters = self.order[len(block)], self.puzzle.letters
        free = np.ones((block.shape[1], self.puzzle.base), dtype=bool)
        free[:, 0] = symbol not in self.puzzle.leading
        if symbol in letters:
            taken = block[[row for row in range(len(block)) if self.order[row] in letters]]
            free[np.arange(block.shape[1]), taken] = False
        parents, digits = free.nonzero()
        self.nodes += len(digits)
        return np.concatenate([block.take(parents, axis=1), [digits]])

    def prune(self, block: Block) -> Block:
        """The assignments that every equation with the newest letter in it still allows."""
        newest = self.order[len(block) - 1]
        for equation, used in self.equations:
            self.deadline.check()
            if newest in used:
                known = dict(zip(self.order, block))
                modulus = pruning.settled_modulus(equation, known)
                if any(leaf.weights.get(newest, 0) % modulus for leaf in leaves(equation)):
                    block = keep(block, pruning.divisible(equation, known, modulus))
                    known = dict(zip(self.order, block))
                if len(block) < len(self.order) or block.shape[1] > FEW_TO_CHECK:
                    block = keep(block, pruning.within_bounds(equation, known, self.choices))
        return block

    def solved(self, digits: dict[str, int]) -> bool:
        """The last word goes to exact arithmetic."""
        self.deadline.check()
        return all(value(equation, digits) == 0 for equation in self.puzzle._equations)

    def estimate(self) -> float:
        """About how many nodes the tree has, from following a sample of them down (Knuth, 1975)."""
        block, weight, nodes = ROOT, 1.0, 0.0
        random = np.random.default_rng(0)
        while len(block) < len(self.order) and block.shape[1]:
            block = self.branch(block)
            nodes += weight * block.shape[1]
            block = self.prune(block)
            if block.shape[1] > SAMPLE:
                weight *= block.shape[1] / SAMPLE
                block = block[:, random.permutation(block.shape[1])[:SAMPLE]]
        return nodes


def keep(block: Block, wanted: pruning.Array) -> Block:
    if np.ndim(wanted) == 0:
        return block if wanted else block[:, :0]
    return block.compress(wanted, axis=1)


def symbols(formula: Formula) -> set[str]:
    return {symbol for leaf in leaves(formula) for symbol in leaf.weights}


def plan(puzzle: Puzzle, deadline: Deadline) -> Search:
    """The search in whichever order of letters promises the smaller tree."""

    def from_left(weight: int, leaf: Linear) -> float:
        return -abs(weight) / max(abs(leaf.constant), heaviest(leaf))

    def from_right(weight: int, leaf: Linear) -> float:
        return gcd(weight, puzzle.base**100)

    order = ordered(puzzle, from_left)
    if puzzle.base ** len(order) > FEW_ASSIGNMENTS:
        nodes = Search(puzzle, order, deadline).estimate()
        if nodes > SMALL_TREE:
            other = ordered(puzzle, from_right)
            order = other if Search(puzzle, other, deadline).estimate() < nodes else order
    return Search(puzzle, order, deadline)


def ordered(puzzle: Puzzle, rank: Rank) -> list[str]:
    """The letters of the equation that needs fewest more, by rank; then the next equation's."""
    order: list[str] = []
    pending = [(symbols(equation), equation) for equation in puzzle._equations]
    while pending := [(new, eq) for used, eq in pending if (new := used.difference(order))]:
        _, equation = min(pending, key=lambda pair: len(pair[0]))
        ranked = [(rank(w, leaf), s) for leaf in leaves(equation) for s, w in leaf.weights.items()]
        order = list(dict.fromkeys(order + [symbol for _, symbol in sorted(ranked)]))
    return list(dict.fromkeys([*order, *puzzle.unknowns]))
