"""A puzzle as a sheet for the printer."""

from __future__ import annotations

from collections import defaultdict
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import EMPTY, FILLED, UNKNOWN, Puzzle, Rows, as_grid, check_shape
from course_lib.nonogram.svg import clue_labels
from course_lib.storage import write_atomically

if TYPE_CHECKING:  # matplotlib takes long to load, so `sheet` imports it when called
    from matplotlib.axes import Axes

A4 = (8.27, 11.69)  # inches
SMALLEST_CELL, LARGEST_CELL = 0.12, 0.5  # inches
NUMBER_SIZES = {1: 0.44, 2: 0.66, 3: 0.82}  # by its digits, a number's longer side in cells


def sheet(puzzle: Puzzle, path: str | PathLike[str], answer: Rows | None = None) -> None:
    """Save a page to print, as PNG or PDF. It is A4 unless the puzzle needs more room."""
    from matplotlib import style
    from matplotlib.figure import Figure

    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in ("png", "pdf"):
        raise PuzzleError(f"{Path(path).name}: Use a name that ends in .png or .pdf.")
    left, top = (max(1, *map(len, clues)) for clues in (puzzle.rows, puzzle.columns))
    across, down = left + puzzle.width, top + puzzle.height
    page = A4 if down >= across else A4[::-1]
    fitting = 0.88 * min(page[0] / across, page[1] / down)
    cell = min(max(fitting, SMALLEST_CELL), LARGEST_CELL)
    width, height = (side * max(1, cell / fitting) for side in page)
    content = BytesIO()
    with style.context("default"):  # a dark style in the notebook must not reach the printer
        figure = Figure((width, height))
        share_x, share_y = across * cell / width, down * cell / height
        axes = figure.add_axes(((1 - share_x) / 2, (1 - share_y) / 2, share_x, share_y))
        plot(axes, puzzle, answer, points=72 * cell)
        axes.set(xlim=(-left, puzzle.width), ylim=(puzzle.height, -top))
        figure.savefig(content, format=kind, dpi=min(150, 6000 / max(width, height)))
    write_atomically(Path(path), content.getvalue())


def plot(axes: Axes, puzzle: Puzzle, answer: Rows | None, points: float) -> None:
    """Draw the grid and its clues. `points` is the side of a cell."""
    axes.set_axis_off()
    if answer is not None:
        grid = as_grid(answer, FILLED + EMPTY + UNKNOWN)
        check_shape(grid, puzzle)
        axes.pcolormesh(
            [[cell == FILLED for cell in row] for row in grid], cmap="binary", vmin=0, vmax=1.15
        )
    for every, weight, colour in (1, 0.02, "grey"), (5, 0.05, "black"):
        pen: dict[str, Any] = {"linewidth": weight * points, "color": colour, "clip_on": False}
        axes.hlines([*range(0, puzzle.height, every), puzzle.height], 0, puzzle.width, **pen)
        axes.vlines([*range(0, puzzle.width, every), puzzle.width], 0, puzzle.height, **pen)
    places = defaultdict(list)
    for x, y, run in clue_labels(puzzle.rows, puzzle.columns):
        places[run].append((x, y))
    for run, centres in places.items():  # as a marker, a number is set in type only once
        size = points * NUMBER_SIZES[len(run)]
        xs, ys = zip(*centres)
        axes.scatter(xs, ys, s=size**2, marker=f"${run}$", color="black", linewidth=0)
