"""The editor: draw a picture, and see at once whether it makes a fair puzzle."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as ui

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import EMPTY, FILLED, Puzzle, Rows, differences
from course_lib.nonogram.puzzle import Grid as Cells
from course_lib.running.functions import Function
from course_lib.widgets import puzzle_files, saves
from course_lib.widgets.app import bar, show
from course_lib.widgets.controls import Choices, Menu, NameField, UploadButton
from course_lib.widgets.grid import MAX_SIDE, Grid, as_cells
from course_lib.widgets.learners_clues import report_on
from course_lib.widgets.notes import SECONDS
from course_lib.widgets.player import Player
from course_lib.widgets.saves import Save, SavingApp
from course_lib.widgets.tracing import Tracer, first_tracing
from course_lib.widgets.uniqueness import QUICK_TRY, UniquenessWorker, warning_about

NEW_DRAWING = (EMPTY * 10,) * 10
SWAP = str.maketrans(FILLED + EMPTY, EMPTY + FILLED)


def editor(
    name: str | None = None, grid: Rows | None = None, make_clues: Function | None = None
) -> "Editor":
    """Draw a puzzle. With a `name` it is saved as it changes, and that save comes before `grid`.

    `make_clues(grid)` gives (rows, columns), which are shown in place of the course's clues.
    """
    if name is not None:
        saves.check_name(name)
    if not (make_clues is None or callable(make_clues)):
        raise PuzzleError("Give make_clues as the function itself, with no brackets after it.")
    return Editor(name, as_cells(NEW_DRAWING if grid is None else grid, FILLED + EMPTY), make_clues)


class Editor(SavingApp):
    def __init__(self, name: str | None, grid: Cells, make_clues: Function | None) -> None:
        super().__init__(Grid(grid, clues=True, mode="draw"))
        self.first = self.as_opened = grid
        self.make_clues, self.clue_report = make_clues, ui.HTML()
        self.clues_are_of: Cells = ()
        self.games: dict[Puzzle, Player] = {}
        self.uniqueness, self.tracer = UniquenessWorker(self.view), Tracer(self, self.show_fresh)
        bars = [self.file_bar(), self.tracer.bar, self.tool_bar()]
        status = [self.message.add_class("puzzle-status"), self.answer_bar()]
        self.drawing = ui.VBox([*bars, *status, self.view, self.clue_report])
        self.children = [self.drawing]
        self.use(saves.shared(name) if name else None)
        self.attempt(self.restore)
        self.show_size()
        self.show_clues()
        self.on_paint(self.changed)
        self.view.on_msg(self.hear)

    def use(self, save: Save | None) -> None:
        super().use(save)
        self.name.value = save.name if save else ""

    def say(self, text: str, tone: str = "") -> None:
        """With no news, say where the drawing is kept. An empty line would make the grid jump."""
        show(self.answers, False)
        if not (text or self.save):
            text = "To keep this drawing, name it and press Save."
        elif not text and self.save and not self.save.problem:
            text = f"Every change is saved to {self.save.shown_path}."
        super().say(text, tone)

    def ask(self, question: str, yes: str, action: Callable[[], object]) -> None:
        self.say(question, "hint")
        self.yes.description, self.if_yes = yes, action
        show(self.answers, True)

    # Controls

    def file_bar(self) -> Any:
        self.name, self.menu = NameField(self, self.save_as), Menu(self, "Open", self.list_choices)
        self.upload = UploadButton(self, "A picture or a puzzle file", self.open_file)
        printer = self.button("Print", "Make a sheet to print and a file to share", self.print)
        return bar(self.name, self.menu, self.upload, printer)

    def tool_bar(self) -> Any:
        # An IntText would drop the point from 7.5, and take it for 75.
        self.height = ui.FloatText(step=1, description="Rows")
        self.width = ui.FloatText(step=1, description="Columns")
        self.show_size()
        self.height.observe(lambda change: self.resize(change.new, len(self.grid[0])), "value")
        self.width.observe(lambda change: self.resize(len(self.grid), change.new), "value")
        return bar(
            self.height,
            self.width,
            self.button("Clear", "Empty the grid (Undo brings it back)", self.clear),
            self.button("Invert", "Swap filled and empty", self.invert),
            self.button("Repair", "Fill a few cells, so that there is one solution", self.repair),
            self.button("Play it", "Solve your own puzzle", self.play),
        )

    def answer_bar(self) -> Any:
        self.yes = self.button("Yes", "", lambda: self.if_yes())
        self.answers = bar(self.yes, self.button("Cancel", "", lambda: None))
        return self.answers

    # Clues and verdict

    def changed(self) -> None:
        self.show_size()
        if self.save and self.grid == self.save.grid:  # drawn in another editor of this name
            self.view._clues, self.clues_are_of = "own", ()  # make_clues can wait for a page
            self.uniqueness.start_waiting([])
            return
        self.keep()
        self.show_clues()
        self.uniqueness.try_for(QUICK_TRY)

    def hear(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        """A page says 'rest' when it has shown one drawing for a while, with no verdict on it."""
        if message["action"] == "rest":
            if self.clues_are_of != self.grid:
                self.show_clues()
            self.uniqueness.try_for(SECONDS)

    def show_clues(self) -> None:
        self.clues_are_of = self.grid
        self.view._clues, wrong, self.clue_report.value = report_on(self.make_clues, self.grid)
        self.uniqueness.start_waiting(wrong)

    # Tools

    def show_size(self) -> None:
        self.height.value, self.width.value = len(self.grid), len(self.grid[0])

    def resize(self, height: float, width: float) -> None:
        if wrong := [side for side in (height, width) if side not in range(1, MAX_SIDE + 1)]:
            self.show_size()
            self.say(f"A size is a whole number from 1 to {MAX_SIDE}, not {wrong[0]:g}.", "bad")
        else:
            rows = (self.grid + ("",) * int(height))[: int(height)]
            self.view.grid = [row.ljust(int(width), EMPTY)[: int(width)] for row in rows]

    def clear(self) -> None:
        self.view.grid = [EMPTY * len(row) for row in self.grid]

    def invert(self) -> None:
        self.view.grid = [row.translate(SWAP) for row in self.grid]

    def repair(self) -> None:
        self.say("Repairing…")
        before, self.view.grid = self.grid, nonogram.repair(self.grid, timeout=SECONDS)
        if added := len(differences(before, self.grid)):
            self.say(f"Cells added: {added}. {self.remark}")
        else:
            self.say("There is nothing to repair: it has exactly one solution.")

    def play(self) -> None:
        puzzle = Puzzle.from_grid(self.grid)
        if puzzle not in self.games:
            self.games[puzzle] = Player(puzzle, None)
            back = self.button("Back to drawing", "", self.stop_playing)
            self.games[puzzle].toolbar.children = [back, *self.games[puzzle].buttons]
        game = self.games[puzzle]
        if self.save and not game.save:
            game.keep_as(saves.game_name(self.save.name, puzzle))
        show(self.drawing, False)
        self.children = [self.drawing, game]

    def stop_playing(self) -> None:
        self.children = [self.drawing]
        show(self.drawing, True)

    def print(self) -> None:
        self.say("Making the sheets…")
        links = puzzle_files.downloads(self.grid, self.save.name if self.save else "nonogram")
        warning = warning_about(self.grid)
        self.say(warning + links, "hint" if warning else "good")

    # Saving and opening

    def save_as(self, name: str) -> None:
        saves.check_name(name)
        save = saves.shared(name)
        if save is not self.save and save.is_in_use():
            question = f"There is already a drawing called '{name}'. Replace it with this one?"
            self.ask(question, "Replace it", partial(self.save_in, save))
        else:
            self.save_in(save)

    def save_in(self, save: Save) -> None:
        remark = save.write(self.grid, replacing=save is not self.save)
        self.use(save)
        self.menu.refresh()
        self.say(remark, "good")

    def list_choices(self) -> Choices:
        grids = {f"Gallery: {name}": grid for name, grid in nonogram.gallery().items()}
        grids = grids if self.first == NEW_DRAWING else {"The first picture": self.first} | grids
        return {
            **{f"Saved: {name}": partial(self.open_saved, name) for name in saves.names("drawing")},
            **{f"File: {n}": partial(self.open_path, p) for n, p in puzzle_files.nearby().items()},
            **{label: partial(self.open_grid, grid) for label, grid in grids.items()},
        }

    def open_path(self, path: Path) -> None:
        self.open_file(path.name, path.read_bytes())

    def open_file(self, name: str, content: bytes) -> None:
        if puzzle_files.is_picture(name, content):
            self.open_grid(first_tracing(content), content)
        else:
            self.open_grid(puzzle_files.drawing_in(name, content))

    def open_grid(self, grid: Cells, picture: bytes = b"") -> None:
        self.leave_for(partial(self.show_other, as_cells(grid), picture))

    def open_saved(self, name: str) -> None:
        save = saves.shared(name)
        if not save.read():
            raise PuzzleError(f"{save.shown_path} is not there any more.")
        if save is not self.save:
            self.leave_for(partial(self.show_saved, save))

    def leave_for(self, show_next: Callable[[], object]) -> None:
        """Show another drawing once this one is safe in a file, or its owner gives it up."""
        save = self.save
        if not save and self.grid != self.as_opened and FILLED in "".join(self.grid):
            spares = (saves.shared(f"untitled {number}") for number in count(1))
            save = next(spare for spare in spares if not spare.path.exists())
        if save and (save.problem or not self.save):
            save.write(self.grid)
        if save and save.problem:
            cause = "" if self.save else f"{save.problem} "
            self.ask(f"{cause}Open the other drawing, and lose this one?", "Open it", show_next)
            return
        had_work = save and save.grid
        show_next()
        if save and had_work:
            self.say(f"The drawing that was here is safe in {save.shown_path}.")

    def show_other(self, grid: Cells, picture: bytes) -> None:
        """Show a picture that is not a save. It does not take the name of a saved drawing."""
        if self.save and self.save.grid:
            self.use(None)
        self.tracer.stop()
        self.show_fresh(grid)
        if picture:
            self.tracer.start(picture, grid)

    def show_fresh(self, grid: Cells) -> None:
        """Show a grid that has nobody's handiwork in it."""
        self.view.grid = self.as_opened = grid

    def show_saved(self, save: Save) -> None:
        self.tracer.stop()
        self.use(save)
        self.restore()
        self.show_clues()
        self.say("")
