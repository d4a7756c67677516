"""The files that the editor and the player open, and those that the editor hands back."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import Markup

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.nonogram.files import content_of
from course_lib.nonogram.images import is_image
from course_lib.nonogram.puzzle import Grid, Puzzle
from course_lib.widgets.grid import blank
from course_lib.widgets.notes import SECONDS

MAX_TRACING = 60  # cells along the longer side


def first_tracing(picture: bytes) -> Grid:
    """Pixel art square for square, if it is not too large, and anything else at the usual size."""
    grid = nonogram.from_picture(picture)
    fits = max(len(grid), len(grid[0])) <= MAX_TRACING
    return grid if fits else nonogram.from_picture(picture, MAX_TRACING)


def puzzle_in(name: str, content: bytes) -> Puzzle:
    """The clues in a puzzle file, or those of a picture."""
    found = first_tracing(content) if is_image(content) else content_of(name, content)
    puzzle = found if isinstance(found, Puzzle) else Puzzle.from_grid(found)
    blank(puzzle)  # refuses a puzzle that is too large to show
    return puzzle


def drawing_in(name: str, content: bytes) -> Grid:
    """The picture in a puzzle file. If the file has only clues, that is a solution of them."""
    if not isinstance(found := content_of(name, content), Puzzle):
        return found
    if solution := next(nonogram.solutions(puzzle_in(name, content), timeout=SECONDS), None):
        return solution
    raise PuzzleError(f"No picture fits the clues in {name}.")


def downloads(grid: Grid, name: str) -> Markup:
    """Links to the puzzle as a sheet to print, with and without its answer, and as a file."""
    puzzle, names = Puzzle.from_grid(grid), [f"{name}.pdf", f"{name} answer.pdf", f"{name}.non"]
    with TemporaryDirectory() as folder:
        sheet, answer, clues = paths = [Path(folder, each) for each in names]
        nonogram.sheet(puzzle, sheet)
        nonogram.sheet(puzzle, answer, answer=grid)
        nonogram.write(grid, clues)
        links = [link(path) for path in paths]
    return Markup("Download {} or {} to print, or {} to share.").format(*links)


def link(path: Path) -> Markup:
    anchor = Markup('<a download="{0}" href="data:application/octet-stream;base64,{1}">{0}</a>')
    return anchor.format(path.name, b64encode(path.read_bytes()).decode())
