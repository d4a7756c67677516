"""The replay: watch a solve, the library's or a learner's, one step at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from course_lib import nonogram
from course_lib.nonogram import EMPTY, FILLED, UNKNOWN, Puzzle, Step
from course_lib.nonogram.puzzle import Grid as Cells
from course_lib.nonogram.puzzle import Rows, check_shape, differences, spell, transpose
from course_lib.running.calls import call
from course_lib.running.functions import is_untouched
from course_lib.widgets.controls import Slider
from course_lib.widgets.grid import Grid, GridApp, as_cells, blank, by_line
from course_lib.widgets.notes import SECONDS, UNWRITTEN, sentence, trouble_in
from course_lib.widgets.player import as_puzzle, misfits

Steps = Iterable[Rows | Step | None]
MAX_STEPS = 2000
TONES = {"guess": "hint", "undo": "bad", "mistake": "bad"}


def replay(
    puzzle: Puzzle | Rows | str, steps: Steps | Callable[[], Steps] | None = None
) -> "Replay":
    """Step through a solve: the library's, or `steps`, which are the grids along the way.

    `steps` may also be a function that gives them. None among them stands for a contradiction.
    """
    return Replay(as_puzzle(puzzle), steps)


def explained(puzzle: Puzzle, steps: Steps) -> Iterator[Step]:
    """Each grid as a Step. It is copied at once, since a solver may go on to change it."""
    before = blank(puzzle)
    for item in steps:
        if item is None:
            yield Step(before, "mistake", None, (), "a contradiction: this grid leads nowhere")
            continue
        after = as_cells(item.grid if isinstance(item, Step) else item)
        check_shape(after, puzzle)
        if isinstance(item, Step):
            yield item
        elif after != before:
            yield infer(puzzle, before, after)
        before = after


def infer(puzzle: Puzzle, before: Cells, after: Cells) -> Step:
    """What must have happened between two grids."""
    cells = differences(before, after)
    amount = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
    if any(before[r][c] != UNKNOWN for r, c in cells):
        return Step(after, "undo", None, cells, f"a guess is taken back, which changes {amount}")
    clues = by_line(puzzle.rows, puzzle.columns)
    old, new = (by_line(grid, transpose(grid)) for grid in (before, after))
    for kind, index in zip(("row", "column"), cells[0]):
        clue, line = clues[kind, index], old[kind, index]
        changes = [(n, cell) for n, cell in enumerate(new[kind, index]) if cell != line[n]]
        if len(changes) == len(cells) and all(forces(clue, line, *change) for change in changes):
            reason = f"{kind} {index + 1}: the clue {spell(clue)} settles {amount}"
            return Step(after, "line", (kind, index), cells, reason)
    if len(cells) == 1:
        return Step(after, "guess", None, cells, "a guess or a probe: no line settles this cell")
    return Step(after, "line", None, cells, f"{amount} more, beyond what one line settles")


def forces(clue: tuple[int, ...], line: str, place: int, value: str) -> bool:
    opposite = EMPTY if value == FILLED else FILLED
    return not nonogram.fits(clue, line[:place] + opposite + line[place + 1 :])


class Replay(GridApp):
    def __init__(self, puzzle: Puzzle, steps: Steps | Callable[[], Steps] | None) -> None:
        super().__init__(Grid(blank(puzzle), clues=puzzle, mode="view"))
        self.puzzle = puzzle
        opening = "press Play, or drag the slider, to watch the solver"
        self.steps = [Step(self.grid, "line", None, (), opening)]
        given = nonogram.steps(puzzle) if steps is None else steps
        solver = given if callable(given) else partial(iter, given)
        trouble = trouble_in(call(solver, seconds=SECONDS, use=self.collect))
        self.slider = self.on_change(Slider(playable=True, max=len(self.steps) - 1), self.show_step)
        self.children = [self.slider, self.view, self.message]
        self.remark = UNWRITTEN if is_untouched(solver) else trouble
        if self.slider.max == MAX_STEPS or (trouble and steps is None):
            self.remark = f"Only the first {self.slider.max:,} steps are shown."
        elif not (trouble or self.slider.max):
            self.remark = "Your solver gave no step that changes the grid."
        self.show_step()

    def collect(self, solver: Callable[[], Steps]) -> None:
        steps = explained(self.puzzle, solver())
        for step in islice(steps, MAX_STEPS):  # one by one, to keep those before an error
            self.steps.append(step)

    def show_step(self) -> None:
        step = self.steps[self.slider.value]
        wrong = misfits(self.puzzle, step.grid)
        text, tone = sentence(step.reason), TONES.get(step.kind, "")
        if not wrong and UNKNOWN not in "".join(step.grid):
            text, tone = f"{text} ✓ Solved.", "good"
        with self.view.hold_sync():
            self.view.grid = step.grid
            self.view._annotate(text, tone, wrong, step)
        self.say(self.remark, "hint")
