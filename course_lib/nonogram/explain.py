"""Solve as a person would, one deduction at a time, and say why each one holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Literal

from course_lib.deadline import Deadline
from course_lib.nonogram.board import Board, Move
from course_lib.nonogram.lines import Bits, Line, cover, members, placements
from course_lib.nonogram.puzzle import (
    EMPTY,
    FILLED,
    UNKNOWN,
    Cell,
    Clue,
    Grid,
    Puzzle,
    Rows,
    as_grid,
    check_shape,
    differences,
    min_length,
    painted,
    spell,
)
from course_lib.nonogram.solver import completions

Kind = Literal["line", "probe", "guess", "undo", "mistake"]
PROBES_COMPARED = 8  # of so many failing probes, the one that fails soonest is easiest to follow


@dataclass(frozen=True)
class Step:
    """One move of a solve."""

    grid: Grid  # after the step
    kind: Kind
    line: tuple[str, int] | None  # ('row', 0) is the top row
    cells: tuple[Cell, ...]  # those that the step is about
    reason: str


def steps(puzzle: Puzzle, timeout: float | None = None) -> Iterator[Step]:
    """The steps up to the first solution, or up to the proof that there is none."""
    return solve_aloud(Board.start(puzzle, Deadline(timeout)))


def solve_aloud(board: Board) -> Iterator[Step]:
    guesses: list[tuple[Board, Cell]] = []
    while True:
        if (broken := next(broken_lines(board), None)) is not None:
            why = f"{line_name(board, broken)} can't fit its clue"
            if not guesses:
                yield step(board, "line", broken, [], f"{why}, so the puzzle has no solution")
                return
            board, cell = guesses.pop()
            board.mark(cell, False)
            reason = f"{why}, so the guess was wrong: {cell_name(cell)} is empty"
            yield step(board, "undo", None, [cell], reason)
        elif not any(board.unknown()):
            return
        elif deduction := line_step(board) or probe_step(board):
            yield deduction
        else:
            cell = next(board.unknown())
            guesses.append((board.copy(), cell))
            yield guess_step(board, cell, True)


def next_step(puzzle: Puzzle, grid: Rows, timeout: float | None = None) -> Step | None:
    """A hint for a partly solved grid, or the mistake in it. None if the grid is the solution."""
    marks = as_grid(grid, FILLED + EMPTY + UNKNOWN)
    check_shape(marks, puzzle)
    board = Board.start(puzzle, Deadline(timeout), marks)
    blank = Board.start(puzzle, board.deadline)
    if follows_from_lines(marks, blank.copy()) and (hint := line_step(board)):
        return hint  # there can be no mistake, so even the hardest puzzle needs no solving
    if (solution := next(completions(board), None)) is None:
        return mistake_step(board, blank)
    if solution == marks:
        return None
    r, c = next(board.unknown())
    fill = solution[r][c] == FILLED
    return line_step(board) or probe_step(board) or guess_step(board, (r, c), fill)


def follows_from_lines(marks: Grid, board: Board) -> bool:
    return board.propagate() and all(
        marks[r][c] == UNKNOWN for r, c in differences(marks, board.grid())
    )


def line_step(board: Board) -> Step | None:
    """Play the deduction from a single line that settles the most cells."""
    best, reason, index = 0, "", 0
    for candidate, (clue, line) in enumerate(zip(board.clues, board.lines)):
        board.deadline.check()
        for bits, words in deductions(clue, board.length(candidate), line):
            if bits.bit_count() > best.bit_count():
                best, reason, index = bits, words, candidate
    if not (best and (solved := board.solved(index))):
        return None
    for place in members(best):
        board.mark(board.cell(index, place), bool(solved[0] >> place & 1))
    cells = [board.cell(index, place) for place in members(best)]
    these = "this cell" if len(cells) == 1 else "these cells"
    return step(board, "line", index, cells, f"{line_name(board, index)}: {reason.format(these)}")


@lru_cache(4096)
def deductions(clue: Clue, length: int, line: Line) -> list[tuple[Bits, str]]:
    """The cells that a clue decides, in groups that have one reason each."""
    if (found := placements(clue, length, line)) is None:
        return []
    all_starts, solved = found
    to_fill, to_empty = solved[0] ^ line[0], solved[1] ^ line[1]
    if not clue:
        return [(to_empty, "the clue is 0, so every cell is empty")]
    if line[0].bit_count() == sum(clue):
        return [(to_empty, "its runs are complete, so the rest is empty")]
    if min_length(clue) == length:
        return [(to_fill | to_empty, f"the clue {spell(clue)} takes up the whole line")]
    groups, left = [], to_fill | to_empty
    for bits, words in patterns(clue, length, line, all_starts):
        groups.append((bits & left, words))
        left &= ~bits
    return [
        *groups,
        (left & to_fill, "one run or another covers {}, however the runs are placed"),
        (left & to_empty, "no way of placing the runs covers {}"),
    ]


def patterns(
    clue: Clue, length: int, line: Line, all_starts: list[Bits]
) -> Iterator[tuple[Bits, str]]:
    """What people look for in a line, the plainest first."""
    filled, empty = line
    reached = 0
    for number, (run, starts) in enumerate(zip(clue, all_starts)):
        first, last = starts & -starts, 1 << (starts.bit_length() - 1)
        overlap, name = cover(first, run) & cover(last, run), run_name(clue, number)
        yield overlap, name + " covers {} wherever it goes"
        if first == last and not overlap & ~filled:
            yield first >> 1 | first << run, name + " is complete, so a gap goes next to it"
        reached |= (last << run) - first
    shortest = min(clue)
    blocked = cover(empty | 1 << length, shortest) >> (shortest - 1)
    yield (
        ~cover(~blocked & ((1 << length) - 1), shortest) & ~filled,
        "no run fits in so small a space",
    )
    yield ~reached, "no run can reach {}"


def probe_step(board: Board) -> Step | None:
    """Play the opposite of a move that leads to a contradiction."""
    failures = (
        (t.count_unknown(), move, t.broken) for move, t in board.trials() if t.broken is not None
    )
    if not (best := max(islice(failures, PROBES_COMPARED), default=None)):
        return None
    _, (cell, fill), broken = best
    board.mark(cell, not fill)
    reason = (
        f"if {cell_name(cell)} were {state_name(fill)}, line logic would leave "
        f"{line_name(board, broken)} unable to fit its clue, so it is {state_name(not fill)}"
    )
    return step(board, "probe", None, [cell], reason)


def guess_step(board: Board, cell: Cell, fill: bool) -> Step:
    board.mark(cell, fill)
    reason = f"no line and no probe decides a cell, so try {cell_name(cell)} {state_name(fill)}"
    return step(board, "guess", None, [cell], reason)


def mistake_step(board: Board, blank: Board) -> Step:
    """Take back the first mark that no solution shares with the marks before it."""
    solution = next(completions(blank), None)
    if solution is None:
        return step(board, "mistake", None, [], "no grid fits these clues, however it is marked")
    cell, fill = first_wrong(board.grid(), blank, solution)
    r, c = cell
    reason = f"{cell_name(cell)} can't be {state_name(fill)}"
    broken = next((i for i in broken_lines(board) if i in (r, board.height + c)), None)
    if broken is None:
        reason += ": the puzzle could not be finished from there"
    else:
        reason += f": {line_name(board, broken)} no longer fits its clue"
    mistake = step(board, "mistake", broken, [cell], reason)
    return replace(mistake, grid=painted(mistake.grid, [cell], UNKNOWN))


def first_wrong(marks: Grid, board: Board, solution: Grid) -> Move:
    """Copy the marks to the board, keeping a solution that agrees, until there is none."""
    cells = ((r, c) for r, c in list(board.unknown()) if marks[r][c] != UNKNOWN)
    while solution:
        r, c = next(cells)
        board.mark((r, c), marks[r][c] == FILLED)
        if marks[r][c] != solution[r][c]:
            solution = next(completions(board), ())
    return (r, c), marks[r][c] == FILLED


def broken_lines(board: Board) -> Iterator[int]:
    return (i for i in range(len(board.lines)) if board.solved(i) is None)


def step(board: Board, kind: Kind, index: int | None, cells: list[Cell], reason: str) -> Step:
    line = None if index is None else locate(board, index)
    return Step(board.grid(), kind, line, tuple(cells), reason)


def locate(board: Board, index: int) -> tuple[str, int]:
    return ("row", index) if index < board.height else ("column", index - board.height)


def line_name(board: Board, index: int) -> str:
    direction, number = locate(board, index)
    return f"{direction} {number + 1}"


def cell_name(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def state_name(fill: bool) -> str:
    return "filled" if fill else "empty"


def run_name(clue: Clue, number: int) -> str:
    run = clue[number]
    if clue.count(run) == 1:
        return f"the run of {run}"
    nth = clue[: number + 1].count(run)
    suffix = "th" if 10 < nth % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(nth % 10, "th")
    return f"the {nth}{suffix} run of {run}"
