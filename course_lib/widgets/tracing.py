"""The editor's sliders, which turn a picture into a grid of some size at some threshold."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ui

from course_lib import nonogram
from course_lib.nonogram.images import automatic_threshold
from course_lib.nonogram.puzzle import Grid
from course_lib.widgets.app import App, bar, show

MAX_SIZE = 60


def first_tracing(picture: bytes) -> Grid:
    """Pixel art square for square, if it is not too large, and anything else at the usual size."""
    grid = nonogram.from_picture(picture)
    fits = max(len(grid), len(grid[0])) <= MAX_SIZE
    return grid if fits else nonogram.from_picture(picture, MAX_SIZE)


class Tracer:
    """Calls `show_grid` when the sliders give another grid than they last did."""

    def __init__(self, app: App, show_grid: Callable[[Grid], object]) -> None:
        self.app, self.show_grid, self.picture = app, show_grid, b""
        self.size = ui.IntSlider(20, 1, MAX_SIZE, description="Size", continuous_update=False)
        self.threshold = ui.IntSlider(128, 0, 256, description="Threshold", continuous_update=False)
        self.automatic = ui.Checkbox(True, description="Automatic threshold", indent=False)
        self.bar = bar(self.size, self.threshold, self.automatic)
        for control in self.bar.children:
            control.observe(lambda change: self.moved(change.owner), "value")
        self.stop()

    def start(self, picture: bytes, grid: Grid) -> None:
        """Set the controls to what gave this first grid."""
        self.stop()
        self.size.value, self.automatic.value = max(len(grid), len(grid[0])), True
        self.threshold.value = round(automatic_threshold(picture, self.size.value))
        self.picture, self.grid, self.listening = picture, grid, True
        show(self.bar, True)

    def stop(self) -> None:
        self.listening = False
        show(self.bar, False)

    def moved(self, control: Any) -> None:
        only_unticked = control is self.automatic and not self.automatic.value
        if self.listening and not only_unticked:
            self.listening = False  # one control is about to move another
            self.automatic.value &= control is not self.threshold
            self.app.attempt(self.trace)
            self.listening = True

    def trace(self) -> None:
        size, threshold = self.size.value, self.threshold.value
        if self.automatic.value:
            self.threshold.value, threshold = round(automatic_threshold(self.picture, size)), None
        if (grid := nonogram.from_picture(self.picture, size, threshold)) != self.grid:
            self.grid = grid
            self.show_grid(grid)
