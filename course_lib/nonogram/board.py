"""A puzzle in the middle of being solved, and the two ways to learn more without guessing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from course_lib.deadline import Deadline
from course_lib.nonogram.lines import Bits, Line, from_text, members, solve_line
from course_lib.nonogram.puzzle import EMPTY, FILLED, UNKNOWN, Cell, Clue, Grid, Puzzle, transpose

CACHED_LINES = 50_000  # for one puzzle: some 25 MB at most, freed with its boards

Move = tuple[Cell, bool]  # a cell, and whether to fill it


@dataclass(slots=True)
class Board:
    """What is known of each line. Lines are numbered rows first, then columns."""

    height: int
    width: int
    clues: tuple[Clue, ...]
    solve_line: Callable[[Clue, int, Line], Line | None]  # with a cache that the copies share
    deadline: Deadline
    lines: list[Line]
    broken: int | None = None  # after a contradiction, the line that could not fit its clue

    @classmethod
    def start(cls, puzzle: Puzzle, deadline: Deadline, grid: Grid | None = None) -> Self:
        """A board on which nothing is known, or only what the grid shows."""
        clues, cached = puzzle.rows + puzzle.columns, lru_cache(CACHED_LINES)(solve_line)
        lines = [*map(from_text, grid + transpose(grid))] if grid else [(0, 0)] * len(clues)
        return cls(puzzle.height, puzzle.width, clues, cached, deadline, lines)

    def copy(self) -> "Board":
        lines = self.lines.copy()
        return Board(self.height, self.width, self.clues, self.solve_line, self.deadline, lines)

    def length(self, index: int) -> int:
        return self.width if index < self.height else self.height

    def cell(self, index: int, place: int) -> Cell:
        return (index, place) if index < self.height else (place, index - self.height)

    def open(self, index: int) -> Bits:
        """The unknown cells of a line."""
        filled, empty = self.lines[index]
        return ((1 << self.length(index)) - 1) ^ filled ^ empty

    def solved(self, index: int) -> Line | None:
        """A line with all that its own clue decides, or None if the clue can't fit."""
        return self.solve_line(self.clues[index], self.length(index), self.lines[index])

    def unknown(self) -> Iterator[Cell]:
        return ((r, c) for r in range(self.height) for c in members(self.open(r)))

    def count_unknown(self) -> int:
        return sum(self.open(r).bit_count() for r in range(self.height))

    def grid(self) -> Grid:
        return tuple(to_text(line, self.width) for line in self.lines[: self.height])

    def mark(self, cell: Cell, fill: bool) -> None:
        r, c = cell
        for index, bit in (r, 1 << c), (self.height + c, 1 << r):
            filled, empty = self.lines[index]
            self.lines[index] = (filled | bit, empty) if fill else (filled, empty | bit)

    def play(self, cell: Cell, fill: bool) -> bool:
        """Mark a cell and draw the consequences. False if they end in a contradiction."""
        self.mark(cell, fill)
        return self.propagate(1 << cell[0] | 1 << (self.height + cell[1]))

    def propagate(self, changed: Bits | None = None) -> bool:
        """Apply line logic until nothing changes. False if some line can't fit its clue."""
        lines, height = self.lines, self.height
        pending = (1 << len(lines)) - 1 if changed is None else changed  # a set of lines
        while pending:
            self.deadline.check()
            sweep, pending = members(pending), 0
            for index in sweep:
                old, length = lines[index], self.width if index < height else height
                if (new := self.solve_line(self.clues[index], length, old)) is None:
                    self.broken = index
                    return False
                pending &= ~(1 << index)
                if new != old:
                    pending |= self.update(index, new)
        return True

    def update(self, index: int, line: Line) -> Bits:
        """Replace a line, copy its news to the lines that cross it, and say which those are."""
        lines, height = self.lines, self.height
        first, bit = (height, 1 << index) if index < height else (0, 1 << (index - height))
        to_fill, to_empty = line[0] ^ lines[index][0], line[1] ^ lines[index][1]
        lines[index] = line
        crossed = (to_fill | to_empty) << first
        for other in members(crossed):
            filled, empty = lines[other]
            fill = to_fill >> (other - first) & 1
            lines[other] = (filled | bit, empty) if fill else (filled, empty | bit)
        return crossed

    def corners_first(self) -> list[Cell]:
        """The unknown cells. Those with the fewest unknown neighbours, the best probes, lead."""
        cells = dict.fromkeys(self.unknown())

        def neighbours(cell: Cell) -> int:
            r, c = cell
            return sum(near in cells for near in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])

        return sorted(cells, key=neighbours)

    def trials(self) -> Iterator[tuple[Move, "Board"]]:
        """Play each unknown cell both ways, on copies. A copy is `broken` if its move failed."""
        harmless = [(0, 0)] * self.height  # what follows from a harmless move is harmless too
        for r, c in self.corners_first():
            for fill in True, False:
                if (self.open(r) & ~harmless[r][0 if fill else 1]) >> c & 1:
                    trial = self.copy()
                    if trial.play((r, c), fill):
                        harmless = [(a | f, b | e) for (a, b), (f, e) in zip(harmless, trial.lines)]
                    yield ((r, c), fill), trial

    def probe(self) -> bool:
        """Play the opposite of each move that fails, until none does. False on a contradiction."""
        before = None
        while self.lines != before:
            before = self.lines.copy()
            for (cell, fill), trial in self.trials():
                if trial.broken is not None and not self.play(cell, not fill):
                    return False
        return True


def to_text(line: Line, length: int) -> str:
    """Read as decimal numbers, the two sets' bits add up to a digit for each cell."""
    filled, empty = (int(f"{bits:b}") for bits in line)
    digits = str(filled + 2 * empty).zfill(length)[::-1][:length]
    return digits.replace("0", UNKNOWN).replace("1", FILLED).replace("2", EMPTY)
