"""The half of the editor that saves its drawing and opens others, without ever losing one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.nonogram.images import automatic_threshold, is_image
from course_lib.nonogram.puzzle import FILLED
from course_lib.nonogram.puzzle import Grid as Cells
from course_lib.widgets import saves
from course_lib.widgets.app import bar, show
from course_lib.widgets.controls import Choices, Menu, NameField, Slider, UploadButton
from course_lib.widgets.grid import Grid, as_cells
from course_lib.widgets.puzzle_files import MAX_TRACING, drawing_in, first_tracing
from course_lib.widgets.saves import Save, SavingApp


class DrawingFiles(SavingApp):
    def __init__(self, name: str | None, grid: Cells) -> None:
        super().__init__(Grid(grid, clues=True, mode="draw"))
        self.as_opened = grid
        self.name, self.menu = NameField(self, self.save_as), Menu(self, "Open", self.list_choices)
        self.upload = UploadButton(self, "A picture or a puzzle file", self.open_file)
        self.sliders = bar()  # empty, unless the drawing is traced from a picture
        self.yes = self.button("Yes", "", lambda: self.if_yes())
        self.answers = bar(self.yes, self.button("Cancel", "", lambda: self.say("")))
        self.use(saves.shared(name) if name else None)
        self.attempt(self.restore)
        newest = saves.newest("drawing", saves.names("drawing"))
        if self.save and self.save.grid and newest not in (name, ""):
            self.say(f"This is '{name}'. Your latest drawing, '{newest}', is under Open.")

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

    # Saving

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
        self.as_opened = ()  # it is now its owner's work, whatever it came from
        self.menu.refresh()
        self.say(remark, "good")

    # Opening

    def list_choices(self) -> Choices:
        choices: Choices = {}
        for name in saves.names("drawing"):
            choices[f"Saved: {name}"] = partial(self.open_saved, name)
        for name, grid in nonogram.gallery().items():
            choices[f"Gallery: {name}"] = partial(self.open_grid, name, grid)
        return choices

    def open_file(self, name: str, content: bytes) -> None:
        if is_image(content):
            self.open_grid(Path(name).stem, first_tracing(content), content)
        else:
            self.open_grid(Path(name).stem, as_cells(drawing_in(name, content)))

    def open_grid(self, title: str, grid: Cells, picture: bytes = b"") -> None:
        def show_it() -> None:
            self.show_fresh(title, grid)
            self.sliders.children = self.sliders_for(picture) if picture else []

        self.leave_for(show_it)

    def sliders_for(self, picture: bytes) -> list[Slider]:
        """Size and Threshold. Where it begins, the threshold is chosen to suit each size."""
        side = max(len(self.grid), len(self.grid[0]))
        automatic = round(automatic_threshold(picture, side))
        size = Slider(description="Size", min=1, max=MAX_TRACING, value=side)
        threshold = Slider(description="Threshold", max=256, value=automatic)

        def trace() -> None:
            chosen = None if threshold.value == automatic else threshold.value
            self.retrace(nonogram.from_picture(picture, size.value, chosen))

        return [self.on_change(size, trace), self.on_change(threshold, trace)]

    def retrace(self, grid: Cells) -> None:
        """The sliders replace only a tracing that nobody has worked on."""
        if self.grid == self.as_opened:
            self.view.grid = self.as_opened = grid
        else:
            show_it = partial(self.show_fresh, self.save.name if self.save else "", grid)
            question = "A new tracing won't have your changes. Keep this one, and start another?"
            self.ask(question, "Trace afresh", partial(self.leave_for, show_it))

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
            save = saves.unused("untitled")
        if save and (save.problem or not self.save):
            save.write(self.grid)
        if save and save.problem:
            cause = "" if self.save else f"{save.problem} "
            self.ask(f"{cause}Open the other drawing, and lose this one?", "Open it", show_next)
            return
        had_work = save and save.grid
        show_next()
        if save and had_work:
            goes = f" Changes to this one go to {self.save.shown_path}." if self.save else ""
            self.say(f"The drawing that was here is safe in {save.shown_path}.{goes}")

    def show_fresh(self, title: str, grid: Cells) -> None:
        """Show a grid with no handiwork in it. Saving goes on, but never over another drawing."""
        if self.save and self.save.grid:
            self.use(saves.unused(title))
        self.view.grid = self.as_opened = grid

    def show_saved(self, save: Save) -> None:
        self.sliders.children = []
        self.use(save)
        self.restore()
        self.show_clues()
        self.say("")
