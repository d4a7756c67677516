"""What the editor can open, and what it can hand back as a download."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from anywidget import AnyWidget
from markupsafe import Markup

from course_lib import nonogram, storage
from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import Grid, Puzzle
from course_lib.widgets.grid import blank
from course_lib.widgets.notes import SECONDS
from course_lib.widgets.scripts import script

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
PUZZLES = (".non", ".xml", ".pbn", ".txt", ".csv", ".tsv")


class Upload(AnyWidget):
    """A button whose message is a file's name, with the content as its one buffer."""

    _esm = script("upload.js")


def nearby_files() -> list[Path]:
    """The pictures and puzzles beside the notebook and at the top of the course folder."""
    paths = {path for folder in (Path.cwd(), storage.home()) for path in folder.glob("*")}
    return sorted(path for path in paths if path.suffix.lower() in PICTURES + PUZZLES)


def drawing_in(name: str, content: bytes) -> Grid:
    """The picture in a puzzle file. If the file has only clues, that is a solution of them."""
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        path.write_bytes(content)
        try:
            return nonogram.read_grid(path)
        except PuzzleError:
            puzzle = nonogram.read(path)
    blank(puzzle)  # refuses a puzzle that is too large to show, before the work of solving it
    if solution := next(nonogram.solutions(puzzle, timeout=SECONDS), None):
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
