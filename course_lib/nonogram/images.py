"""From an image to a grid, and from a puzzle to a sheet for the printer."""

from __future__ import annotations

import math
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import (
    EMPTY,
    FILLED,
    UNKNOWN,
    Grid,
    Puzzle,
    Rows,
    as_grid,
    check_shape,
    check_size,
)
from course_lib.nonogram.svg import clue_labels
from course_lib.storage import write_atomically

if TYPE_CHECKING:  # these take long to load, so each function imports what it uses
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from PIL.Image import Image

    Greys = NDArray[np.floating[Any]]  # 0 is black and 255 is white

Source = str | PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
MAX_PIXELS = 64_000_000
USUAL_SIZE = 25  # cells along the longer side
PIXEL_ART = 100  # an image with no more squares than this to a side is taken as it is
ICON = 16  # and in one as small as this, every pixel is a square
FLAT = 8  # greys as close together as this are one grey with some noise
A4 = (8.27, 11.69)  # inches
SMALLEST_CELL, LARGEST_CELL = 0.12, 0.5  # inches


def from_picture(source: Source, size: int | None = None, threshold: float | None = None) -> Grid:
    """An image as a grid with `size` cells along its longer side.

    Cells darker than `threshold` (0 is black, 255 white) are filled. If it is left out, it is
    chosen to part the dark from the light. If `size` is, pixel art is taken square for square.
    """
    if size is not None:
        check_size(size, size)
    if threshold is not None and not (threshold == 0 or 1 <= threshold <= 256):
        raise PuzzleError(f"The threshold goes from 0 (black) to 255 (white), not {threshold}.")
    greys = to_greys(open_image(source))
    cells = shrink(greys, size or natural_size(greys))
    dark = cells < (best_threshold(cells) if threshold is None else threshold)
    return tuple("".join(FILLED if cell else EMPTY for cell in row) for row in dark)


def open_image(source: Source) -> Image:
    """The first frame of an image, the right way up."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if isinstance(source, str | PathLike):
        with Path(source).open("rb") as file:
            return open_image(file)
    stream = BytesIO(source) if isinstance(source, bytes | bytearray | memoryview) else source
    try:
        image = Image.open(stream, formats=FORMATS)
        image.draft(None, (2000, 2000))  # a large JPEG can be decoded at a fraction of its size
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        return ImageOps.exif_transpose(image) or image
    except Image.DecompressionBombError:
        raise PuzzleError(f"The image is past the limit of {MAX_PIXELS:,} pixels.") from None
    except UnidentifiedImageError:
        raise PuzzleError("This is not an image that can be read: use PNG, JPEG or GIF.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise PuzzleError(f"The image is damaged: {error}.") from None


def to_greys(image: Image) -> Greys:
    """The image as it looks on white paper."""
    import numpy as np

    if image.mode.startswith("I"):  # 16 bits, which Pillow would clip to 8 rather than scale
        levels = np.asarray(image, dtype=np.float32)
        return np.where(levels == image.info.get("transparency", -1), np.float32(255), levels / 257)
    grey, alpha = (
        np.asarray(band, np.float32) for band in image.convert("RGBA").convert("LA").split()
    )
    ink: Greys = (255 - grey) * (alpha / 255)
    if ink.max() < FLAT and alpha.min() == 0:  # drawn in white, for a dark page: take its shape
        ink = alpha
    return 255 - ink


def natural_size(greys: Greys) -> int:
    """The number of squares along the longer side of pixel art, or else the usual size."""
    import numpy as np

    edges = [np.flatnonzero(np.diff(g, axis=0).any(axis=1)) + 1 for g in (greys, greys.T)]
    places, longer = np.concatenate(edges).tolist(), int(max(greys.shape))
    squares = longer // math.gcd(*greys.shape, *places) if places and longer > ICON else longer
    return squares if squares <= PIXEL_ART else USUAL_SIZE


def shrink(greys: Greys, size: int) -> Greys:
    """The average grey of each cell."""
    import numpy as np
    from PIL import Image

    height, width = (max(1, round(side * size / max(greys.shape))) for side in greys.shape)
    return np.asarray(Image.fromarray(greys).resize((width, height), Image.Resampling.BOX))


def best_threshold(cells: Greys) -> float:
    """Otsu's method: the cut that leaves the dark and the light cells furthest apart."""
    import numpy as np

    greys = np.sort(cells, axis=None).astype(float)
    if greys[-1] - greys[0] < FLAT:
        return 256 if greys.mean() < 128 else 0
    darker = np.arange(1, greys.size)
    spread = np.cumsum(greys - greys.mean())[:-1] ** 2 / (darker * (greys.size - darker))
    cut = spread.argmax()
    return float(greys[cut] + greys[cut + 1]) / 2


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
    for x, y, run in clue_labels(puzzle.rows, puzzle.columns):
        axes.text(
            x, y, run, fontsize=points * (0.58 if len(run) < 3 else 0.45), ha="center", va="center"
        )
