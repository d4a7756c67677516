"""Ask for a puzzle's solutions, or for the search that finds them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from course_lib.cryptarithm.formula import Linear
from course_lib.cryptarithm.puzzle import Puzzle, Solution
from course_lib.cryptarithm.summary import Summary, summarize
from course_lib.cryptarithm.sums import quick_search
from course_lib.deadline import Deadline

if TYPE_CHECKING:
    from course_lib.cryptarithm.search import Search

DISPLAY_SECONDS = 3


def solutions(
    text: str, base: int = 10, lone_zero: bool = False, timeout: float | None = None
) -> "Solutions":
    """Every solution, found as you ask for it. Raises TimeoutError after `timeout` seconds.

    >>> print(next(solutions("ABC + BAC = CACA")))
    291 + 921 = 1212
    """
    deadline = Deadline(timeout)
    return Solutions(Puzzle(text, base, lone_zero), deadline)


class Solutions(Iterator[Solution]):
    """An iterator. Left as the last line of a cell, it shows the first few and their number."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._found = solve(puzzle, deadline)

    def __next__(self) -> Solution:
        return next(self._found)

    def __repr__(self) -> str:
        return f"<solutions of {self._puzzle}>"

    def _repr_html_(self) -> str:
        return survey(self._puzzle, Deadline(DISPLAY_SECONDS), "pass lone_zero=True").html()


def start(puzzle: Puzzle, deadline: Deadline) -> "Search":
    from course_lib.cryptarithm.search import plan  # here, so that numpy loads only when needed

    return plan(puzzle, deadline)


def solve(puzzle: Puzzle, deadline: Deadline) -> Iterator[Solution]:
    deadline.check()
    if len(puzzle.leading.intersection(puzzle.letters)) == puzzle.base:  # one would have to be 0
        return
    found = by_sums(puzzle)
    for digits in start(puzzle, deadline).solutions() if found is None else found:
        deadline.check()
        yield Solution(puzzle, digits)


def by_sums(puzzle: Puzzle) -> Iterable[dict[str, int]] | None:
    """The solutions, if the puzzle's sums alone settle every unknown, and do so quickly."""
    sums = [each for each in puzzle._equations if isinstance(each, Linear)]
    if not sums or puzzle.unknowns != puzzle.letters:
        return None
    idle = set(puzzle.letters).difference(*(each.weights for each in sums))  # A, in A + B = A
    others = [each for each in puzzle._equations if not isinstance(each, Linear)]
    if idle and others:
        return None
    if idle:
        sums[-1] = Linear(sums[-1].weights | dict.fromkeys(sorted(idle), 0), sums[-1].constant)
    found = quick_search(sums, puzzle.leading, puzzle.base)
    return filter(puzzle.holds, found) if found and others else found


def survey(puzzle: Puzzle, deadline: Deadline, how_to: str) -> Summary:
    """What can be found in the time. If that is nothing, a note gives the likely reasons."""
    summary = summarize(solve(puzzle, deadline))
    if summary.found:
        return summary
    relaxed = Puzzle(puzzle.text, puzzle.base, lone_zero=True)
    if relaxed.leading != puzzle.leading and summarize(islice(solve(relaxed, deadline), 1)).found:
        summary = summary.noting(f"It can be solved if a one-letter word may be 0: {how_to}.")
    elif "√" in str(puzzle):
        summary = summary.noting("Only digits that make every root exact were tried.")
    if re.search(r"\w[*x]\w", puzzle.text):
        advice = "Write ? for a hidden digit, and × for times."
        summary = summary.noting(f"It was read as {puzzle}. {advice}")
    return summary


class Node(NamedTuple):
    """One digit tried for one letter."""

    parent: int | None  # its index in the trace's nodes; None at the top of the tree
    letter: str
    digit: int
    status: str  # 'pruned', 'solved', or 'open' if the search went on below it


@dataclass(frozen=True)
class Trace:
    """The first nodes of a search in the order of a depth-first walk, and how many it has."""

    order: tuple[str, ...]
    count: int
    nodes: tuple[Node, ...] = field(repr=False)


def trace(
    text: str,
    base: int = 10,
    limit: int = 1000,
    lone_zero: bool = False,
    timeout: float | None = None,
) -> Trace:
    """The depth-first search, for drawing. It keeps the first `limit` nodes and counts all."""
    search = start(Puzzle(text, base, lone_zero), Deadline(timeout))
    for _ in search.solutions(worth_pruning=0):
        pass
    count, nodes = search.nodes, []
    index: dict[tuple[int, ...], int] = {}
    for path, status in islice(search.walk(), max(limit, 0)):
        index[path] = len(index)
        nodes.append(Node(index.get(path[:-1]), search.order[len(path) - 1], path[-1], status))
    return Trace(tuple(search.order), count, tuple(nodes))
