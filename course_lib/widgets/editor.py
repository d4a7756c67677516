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
from course_lib.running.calls import call
from course_lib.running.compare import difference
from course_lib.running.functions import is_untouched
from course_lib.running.values import decode
from course_lib.widgets import puzzle_files
from course_lib.widgets.app import bar, show
from course_lib.widgets.grid import MAX_SIDE, Grid, GridApp, Line, as_cells, by_line
from course_lib.widgets.notes import SECONDS, UNWRITTEN, note, trouble_in
from course_lib.widgets.player import Player
from course_lib.widgets.saves import Save, check_name, drawings
from course_lib.widgets.uniqueness import UniquenessWorker

MakeClues = Callable[[Cells], Any]
NEW_DRAWING = (EMPTY * 10,) * 10
SWAP = str.maketrans(FILLED + EMPTY, EMPTY + FILLED)


def editor(
    name: str | None = None, grid: Rows | None = None, make_clues: MakeClues | None = None
) -> "Editor":
    """Draw a puzzle. With a `name` it is saved as it changes, and that save comes before `grid`.

    `make_clues(grid)` gives (rows, columns), which are shown in place of the course's clues.
    """
    if name is not None:
        check_name(name)
    if not (make_clues is None or callable(make_clues)):
        raise PuzzleError("Give make_clues as the function itself, with no brackets after it.")
    return Editor(name, as_cells(NEW_DRAWING if grid is None else grid, FILLED + EMPTY), make_clues)


def can_be_shown(result: Any, grid: Cells) -> bool:
    """Is it a clue for each row and for each column, whether right or wrong?"""
    match result:
        case [[*rows], [*columns]] if (len(rows), len(columns)) == (len(grid), len(grid[0])):
            return all(map(looks_like_clue, rows + columns))
    return False


def looks_like_clue(clue: Any) -> bool:
    is_short_list = type(clue) in (list, tuple) and len(clue) <= MAX_SIDE + 1
    return is_short_list and all(type(run) is int and abs(run) <= 999 for run in clue)


class Editor(GridApp):
    def __init__(self, name: str | None, grid: Cells, make_clues: MakeClues | None) -> None:
        super().__init__(Grid(grid, clues=True, mode="draw"))
        self.first, self.make_clues, self.save = grid, make_clues, Save(name) if name else None
        self.uniqueness = UniquenessWorker(self.report)
        self.clue_report, self.picture = ui.HTML(), b""
        self.wrong: list[Line] = []
        self.attempt(self.restore)
        bars = [self.file_bar(), self.picture_bar(), self.tool_bar()]
        status = self.message.add_class("puzzle-status")
        self.drawing = ui.VBox([*bars, status, self.view, self.clue_report])
        self.children = [self.drawing]
        self.show_clues()
        self.on_paint(self.changed)
        self.view.on_msg(lambda *_: self.uniqueness.ask(self.grid))  # once it is on a page

    def say(self, text: str, tone: str = "") -> None:
        """With no news, say where the drawing is kept. An empty line would make the grid jump."""
        self.news = text
        kept = self.save and f"Every change is saved to {self.save.shown_path}."
        super().say(text or kept or "To keep this drawing, name it and press Save.", tone)

    # Controls

    def file_bar(self) -> Any:
        name = self.save.name if self.save else ""
        self.name = ui.Text(name, description="Name", placeholder="to save it under")
        self.menu = self.on_change(ui.Dropdown(description="Open"), self.open_chosen)
        self.upload = puzzle_files.Upload()
        self.upload.on_msg(self.open_upload)
        self.fill_menu()
        return bar(
            self.name,
            self.button("Save", "Save under this name, now and at every change", self.save_as),
            self.menu,
            self.upload,
            self.button("Print", "Make a sheet to print and a file to share", self.print),
        )

    def picture_bar(self) -> Any:
        self.size = ui.IntSlider(20, 1, 60, description="Size", continuous_update=False)
        self.threshold = ui.IntSlider(128, 1, 255, description="Threshold", continuous_update=False)
        self.automatic = ui.Checkbox(True, description="Automatic threshold", indent=False)
        self.on_change(self.threshold, lambda: setattr(self.automatic, "value", False))
        controls = (self.size, self.threshold, self.automatic)
        self.sliders = bar(*(self.on_change(each, self.trace_picture) for each in controls))
        show(self.sliders, False)
        return self.sliders

    def tool_bar(self) -> Any:
        self.height = ui.BoundedIntText(len(self.grid), 1, MAX_SIDE, description="Rows")
        self.width = ui.BoundedIntText(len(self.grid[0]), 1, MAX_SIDE, description="Columns")
        return bar(
            self.on_change(self.height, lambda: self.resize(self.height.value, len(self.grid[0]))),
            self.on_change(self.width, lambda: self.resize(len(self.grid), self.width.value)),
            self.button("Clear", "Empty the grid (Undo brings it back)", self.clear),
            self.button("Invert", "Swap filled and empty", self.invert),
            self.button("Repair", "Fill a few cells, so that there is one solution", self.repair),
            self.button("Play it", "Solve your own puzzle", self.play),
        )

    # Clues and verdict

    def changed(self) -> None:
        self.height.value, self.width.value = len(self.grid), len(self.grid[0])
        self.show_clues()
        self.uniqueness.ask(self.grid)
        if self.save:
            self.say(self.save.write(self.grid))

    def show_clues(self) -> None:
        if self.make_clues:
            self.show_learners_clues(self.make_clues)
        self.report(self.grid, {"text": "Looking for a second solution…"})

    def show_learners_clues(self, make_clues: MakeClues) -> None:
        puzzle, outcome = Puzzle.from_grid(self.grid), call(make_clues, [self.grid])
        trouble = UNWRITTEN if is_untouched(make_clues) else trouble_in(outcome)
        result = None if trouble else decode(outcome.value)
        if result and can_be_shown(result, self.grid):
            theirs, ours = by_line(*result), by_line(puzzle.rows, puzzle.columns)
            self.wrong = [line for line in ours if difference(theirs[line], ours[line])]
            self.view._clues = {"row": result[0], "column": result[1]}
            text, tone = "✓ These clues come from your make_clues, and they are right.", "good"
            if self.wrong:
                text, tone = "✗ Your make_clues has the underlined clues wrong.", "bad"
        else:
            self.view._clues, self.wrong = "own", []
            trouble = trouble or str(difference(result, (puzzle.rows, puzzle.columns))).replace(
                "`", ""
            )
            text, tone = f"The clues shown are the course's.\n{trouble}", "hint"
        self.clue_report.value = note(text, tone)

    def report(self, grid: Cells, verdict: dict[str, Any]) -> None:
        self.view._annotate(grid, wrong=self.wrong, **verdict)

    # Tools

    def resize(self, height: int, width: int) -> None:
        rows = (self.grid + ("",) * height)[:height]
        self.view.grid = [row.ljust(width, EMPTY)[:width] for row in rows]

    def clear(self) -> None:
        self.view.grid = [EMPTY * len(row) for row in self.grid]

    def invert(self) -> None:
        self.view.grid = [row.translate(SWAP) for row in self.grid]

    def repair(self) -> None:
        self.say("Repairing…")
        before, self.view.grid = self.grid, nonogram.repair(self.grid, timeout=SECONDS)
        if before == self.grid:
            self.say("There is nothing to repair: it has exactly one solution.")
        elif not self.news:  # news of the save matters more
            self.say(f"Cells added: {len(differences(before, self.grid))}.")

    def play(self) -> None:
        game = Player(Puzzle.from_grid(self.grid), None)
        back = game.button("Back to drawing", "", self.stop_playing)
        game.toolbar.children = [back, *game.toolbar.children]
        show(self.drawing, False)  # hidden and not removed, so that it keeps its undo history
        self.children = [self.drawing, game]

    def stop_playing(self) -> None:
        self.children = [self.drawing]
        show(self.drawing, True)

    # Files

    def restore(self) -> None:
        if self.save and (saved := self.save.read()):
            self.view.grid = saved

    def save_as(self) -> None:
        check_name(name := self.name.value.strip())
        save = self.save if self.save and self.save.name == name else Save(name)
        remark, self.save = save.write(self.grid), save
        self.fill_menu()
        self.say(remark, "good")

    def fill_menu(self) -> None:
        """Fill the menu. Each entry's value is what to do when it is chosen."""
        grids = {f"Gallery: {name}": grid for name, grid in nonogram.gallery().items()}
        grids = grids if self.first == NEW_DRAWING else {"The first picture": self.first} | grids
        self.menu.options = [
            ("Choose…", None),
            *((f"Saved: {name}", partial(self.open_saved, name)) for name in drawings()),
            *((f"File: {p.name}", partial(self.open_path, p)) for p in puzzle_files.nearby_files()),
            *((label, partial(self.open_grid, grid)) for label, grid in grids.items()),
        ]
        self.menu.index = 0

    def open_chosen(self) -> None:
        if action := self.menu.value:
            self.fill_menu()
            action()

    def open_upload(self, button: Any, name: str, buffers: list[memoryview]) -> None:
        self.attempt(lambda: self.open_file(name, bytes(buffers[0])))

    def open_path(self, path: Path) -> None:
        self.open_file(path.name, path.read_bytes())

    def open_file(self, name: str, content: bytes) -> None:
        if not name.lower().endswith(puzzle_files.PICTURES):
            self.open_grid(puzzle_files.drawing_in(name, content))
            return
        grid, self.picture = nonogram.from_picture(content), b""  # the sliders move to no effect
        self.size.value, self.automatic.value = max(len(grid), len(grid[0])), True
        fits = max(len(grid), len(grid[0])) <= self.size.max
        self.open_grid(grid if fits else nonogram.from_picture(content, self.size.value))
        self.picture = content
        show(self.sliders, True)

    def open_saved(self, name: str) -> None:
        """Go on with a saved drawing. Undo can't leave it, so an unnamed one is saved first."""
        save, remark = Save(name), ""
        if not (saved := save.read()):
            raise PuzzleError(f"{save.shown_path} is not there any more.")
        if not self.save and self.grid not in (self.first, saved):
            names = (f"untitled {number}" for number in count(1))
            spare = next(spare for spare in map(Save, names) if not spare.path.exists())
            spare.write(self.grid)
            remark = f"The drawing that was here is saved as '{spare.name}'."
        self.save, self.name.value, self.picture = save, name, b""
        self.view._start(saved)
        show(self.sliders, False)
        self.fill_menu()
        self.say(remark)

    def open_grid(self, grid: Cells) -> None:
        """Show another picture. It does not take the name of a drawing that has been saved."""
        cells, left = as_cells(grid), self.save if self.save and self.save.ours else None
        if left:
            self.save, self.name.value = None, ""
        self.picture, self.view.grid = b"", cells
        show(self.sliders, False)
        if left:
            self.say(f"Your drawing is safe in {left.shown_path}. To keep this one, name it.")

    def trace_picture(self) -> None:
        if self.picture:
            threshold = None if self.automatic.value else self.threshold.value
            self.view.grid = nonogram.from_picture(self.picture, self.size.value, threshold)

    def print(self) -> None:
        self.say("Making the sheets…")
        name = self.save.name if self.save else "nonogram"
        self.say(puzzle_files.downloads(self.grid, name), "good")
