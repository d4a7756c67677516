"""The editor: draw a picture, and see at once whether it makes a fair puzzle."""

from typing import Any

import ipywidgets as ui

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import EMPTY, FILLED, Puzzle, Rows, differences
from course_lib.nonogram.puzzle import Grid as Cells
from course_lib.running.functions import Function
from course_lib.widgets import puzzle_files, saves
from course_lib.widgets.app import bar, show
from course_lib.widgets.drawing_files import DrawingFiles
from course_lib.widgets.grid import MAX_SIDE, as_cells
from course_lib.widgets.learners_clues import report_on
from course_lib.widgets.notes import SECONDS
from course_lib.widgets.player import Player
from course_lib.widgets.uniqueness import QUICK_TRY, WARNINGS, UniquenessWorker, note_on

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


class Editor(DrawingFiles):
    def __init__(self, name: str | None, grid: Cells, make_clues: Function | None) -> None:
        super().__init__(name, grid)
        self.make_clues, self.clue_report = make_clues, ui.HTML()
        self.uniqueness = UniquenessWorker(self.view)
        self.clues_are_of: Cells = ()
        self.games: dict[Puzzle, Player] = {}
        printer = self.button("Print", "Make a sheet to print and a file to share", self.print)
        bars = [bar(self.name, self.menu, self.upload, printer), self.sliders, self.tool_bar()]
        status = [self.message.add_class("puzzle-status"), self.answers]
        self.drawing = ui.VBox([*bars, *status, self.view, self.clue_report])
        self.children = [self.drawing]
        self.show_clues()
        self.on_paint(self.changed)
        self.view.on_msg(self.hear)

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

    def check_drawn(self) -> None:
        if FILLED not in "".join(self.grid):
            raise PuzzleError("The grid is blank. Draw something first.")

    def repair(self) -> None:
        self.check_drawn()
        self.say("Repairing…")
        before, self.view.grid = self.grid, nonogram.repair(self.grid, timeout=SECONDS)
        if added := len(differences(before, self.grid)):
            self.say(f"Cells added: {added}. {self.remark}")
        else:
            self.say("There is nothing to repair: it has exactly one solution.")

    def play(self) -> None:
        self.check_drawn()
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
        self.check_drawn()
        self.say("Making the sheets…")
        links = puzzle_files.downloads(self.grid, self.save.name if self.save else "nonogram")
        warning = WARNINGS.get(note_on(self.grid, SECONDS)["tone"], "")
        self.say(warning + links, "hint" if warning else "good")
