"""The player: solve a nonogram with the mouse, with hints if you want them."""

import ipywidgets as ui

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import EMPTY, FILLED, UNKNOWN, Puzzle, Rows, transpose
from course_lib.widgets.app import bar
from course_lib.widgets.grid import Grid, GridApp, Line, as_cells, blank, by_line
from course_lib.widgets.notes import SECONDS, sentence
from course_lib.widgets.saves import Save, check_name

HOW_TO_PLAY = "Click or drag to fill cells. Right click to cross out those that must stay empty."
ADVICE = {FILLED: " Fill what is framed.", EMPTY: " Cross out what is framed."}


def player(puzzle: Puzzle | Rows | str | None = None, name: str | None = None) -> "Player":
    """Play a puzzle, a grid's clues or a gallery picture; with none of these, choose a picture.

    A game is saved as it changes if it has a `name` or comes from the gallery.
    """
    if name is not None:
        check_name(name)
    if puzzle is None:
        return Gallery(name)
    return Player(as_puzzle(puzzle), name or (puzzle if isinstance(puzzle, str) else None))


def as_puzzle(subject: Puzzle | Rows | str) -> Puzzle:
    if isinstance(subject, str):
        pictures = nonogram.gallery()
        if subject not in pictures:
            raise PuzzleError(f"The gallery has no {subject!r:.40}. It has {', '.join(pictures)}.")
        subject = pictures[subject]
    return subject if isinstance(subject, Puzzle) else Puzzle.from_grid(as_cells(subject))


def misfits(puzzle: Puzzle, grid: tuple[str, ...]) -> list[Line]:
    """The lines that can't be completed any more."""
    clues, lines = by_line(puzzle.rows, puzzle.columns), by_line(grid, transpose(grid))
    return [name for name, line in lines.items() if not nonogram.fits(clues[name], line)]


class Player(GridApp):
    def __init__(self, puzzle: Puzzle, name: str | None) -> None:
        super().__init__(Grid(blank(puzzle), clues=puzzle, mode="play"))
        self.hint_button = self.button("Hint", "Show the next deduction", self.hint)
        self.apply_button = self.button("Apply hint", "Make the move that it shows", self.apply)
        restart = self.button("Start again", "Clear the grid (Undo brings it back)", self.restart)
        self.toolbar = bar(self.hint_button, self.apply_button, restart)
        self.children = [self.toolbar, self.view, self.message]
        self.on_paint(self.moved)
        self.start(puzzle, name)

    def start(self, puzzle: Puzzle, name: str | None) -> None:
        self.puzzle, self.save = puzzle, None  # putting the grid up is not a move to save
        self.view._start(blank(puzzle), puzzle)
        self.judge()
        if name:
            save = Save(name, puzzle)
            self.attempt(lambda: self.view._start(save.read() or self.grid))
            self.save = save

    def moved(self) -> None:
        self.judge()
        if self.save:
            self.say(self.save.write(self.grid))

    def judge(self) -> None:
        picture = [row.replace(UNKNOWN, EMPTY) for row in self.grid]
        won, wrong = Puzzle.from_grid(picture) == self.puzzle, misfits(self.puzzle, self.grid)
        self.hint_button.disabled, self.apply_button.disabled = won, True
        if won:
            self.view._annotate(self.grid, "✓ Solved! Every row and column fits its clue.", "won")
        elif wrong:
            names = ", ".join(f"{kind} {index + 1}" for kind, index in wrong[:6])
            text = f"✗ These can't fit their clues any more: {names}{'…' if wrong[6:] else '.'}"
            self.view._annotate(self.grid, text, "bad", wrong=wrong)
        else:
            filled, needed = "".join(self.grid).count(FILLED), sum(map(sum, self.puzzle.rows))
            text = f"{filled} of {needed} cells filled." if filled else HOW_TO_PLAY
            self.view._annotate(self.grid, text)

    def hint(self) -> None:
        if step := nonogram.next_step(self.puzzle, self.grid, timeout=SECONDS):
            self.after_hint, self.apply_button.disabled = step.grid, not step.cells
            text, wrong = sentence(step.reason), misfits(self.puzzle, self.grid)
            tone = "bad" if step.kind == "mistake" else "hint"
            if step.kind == "line":
                text += ADVICE.get("".join({step.grid[r][c] for r, c in step.cells}), "")
            self.view._annotate(
                self.grid, text, tone, marked=step.cells, line=step.line, wrong=wrong
            )

    def apply(self) -> None:
        if not self.apply_button.disabled:  # a click may have been on its way during a move
            self.view.grid = self.after_hint

    def restart(self) -> None:
        self.view.grid = blank(self.puzzle)


class Gallery(Player):
    """A player with a list of the gallery's pictures. It opens on the one last played."""

    def __init__(self, name: str | None) -> None:
        self.prefix, pictures = f"{name}-" if name else "", nonogram.gallery()
        first = max(pictures, key=self.last_played)
        super().__init__(as_puzzle(first), self.prefix + first)
        options = [(f"{key} ({len(grid)}×{len(grid[0])})", key) for key, grid in pictures.items()]
        self.choice = ui.Dropdown(options=options, value=first, description="Puzzle")
        self.toolbar.children = [self.on_change(self.choice, self.choose), *self.toolbar.children]

    def last_played(self, picture: str) -> int:
        path = Save(self.prefix + picture, as_puzzle(picture)).path
        return path.stat().st_mtime_ns if path.exists() else 0

    def choose(self) -> None:
        self.start(as_puzzle(self.choice.value), self.prefix + self.choice.value)
