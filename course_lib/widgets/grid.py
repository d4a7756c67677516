"""The grid that the nonogram widgets are built on. Its other half is static/grid.js."""

from collections.abc import Callable, Iterable
from typing import Any

from anywidget import AnyWidget
from traitlets import Any as AnyTrait
from traitlets import Bool, Dict, Unicode, observe, validate

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.nonogram import EMPTY, FILLED, UNKNOWN, Puzzle, Step
from course_lib.nonogram.puzzle import Grid as Cells
from course_lib.nonogram.puzzle import Rows, as_grid, check_shape, painted
from course_lib.nonogram.svg import as_html
from course_lib.widgets.app import App
from course_lib.widgets.history import History
from course_lib.widgets.notes import in_words
from course_lib.widgets.scripts import script

MAX_SIDE = 100
MODES = ("draw", "play", "cycle", "view")
Line = tuple[str, int]  # ('row', 0) is the top row


def as_cells(rows: Rows, allowed: str = FILLED + EMPTY + UNKNOWN) -> Cells:
    """A grid that a widget can show. A lone string is one row."""
    grid = as_grid([rows] if isinstance(rows, str) else rows, allowed)
    height, width = len(grid), len(grid[0]) if grid else 0
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise PuzzleError(f"A widget has 1 to {MAX_SIDE} rows and columns, not {height}×{width}.")
    return grid


def blank(puzzle: Puzzle) -> Cells:
    return as_cells([UNKNOWN * puzzle.width] * puzzle.height)


def by_line(rows: Iterable[Any], columns: Iterable[Any]) -> dict[Line, Any]:
    """What belongs to each row and each column, under that line's name."""
    across = {("row", r): item for r, item in enumerate(rows)}
    return across | {("column", c): item for c, item in enumerate(columns)}


def clues_of(puzzle: Puzzle) -> dict[str, Any]:
    return {"row": puzzle.rows, "column": puzzle.columns}


def after_stroke(grid: Cells, cells: list[list[int]], inks: dict[str, str]) -> Cells:
    """The grid after a stroke. `inks` gives the ink for each state that its first cell may be in.

    The grid may have changed while the stroke was on its way, so the ink is chosen here.
    """
    inside = [(r, c) for r, c in cells if r < len(grid) and c < len(grid[0])]
    if not inside:
        return grid
    first_row, first_column = inside[0]
    return painted(grid, inside, inks[grid[first_row][first_column]])


class Grid(AnyWidget):
    """Cells to paint. Read, set or observe `.grid`.

    `clues` is True for the drawing's own clues, or the puzzle whose clues to show.
    `mode` is 'draw' (fill and rub out), 'play' (fill and cross out), 'cycle' (a click goes
    through all three states) or 'view'. A grid with unknown cells is for play unless you say so.
    """

    _esm = script("grid_rules.js", "grid.js")
    grid = AnyTrait().tag(sync=True)
    _mode = Unicode().tag(sync=True)
    _clues = AnyTrait().tag(sync=True)
    _note = Dict().tag(sync=True)
    _confirmed = Unicode().tag(sync=True)  # the id of the last move that has been made
    _can_undo = Bool().tag(sync=True)
    _can_redo = Bool().tag(sync=True)
    _error = Unicode().tag(sync=True)

    def __init__(self, grid: Rows, clues: bool | Puzzle = False, mode: str | None = None) -> None:
        cells = as_cells(grid)
        mode = mode or ("play" if UNKNOWN in "".join(cells) else "draw")
        if mode not in MODES:
            raise PuzzleError(f"The mode is one of {', '.join(MODES)}, not {mode!r}.")
        self._allowed = FILLED + EMPTY + ("" if mode == "draw" else UNKNOWN)
        self._puzzle = clues if isinstance(clues, Puzzle) else None
        shown = clues_of(self._puzzle) if self._puzzle else "own" if clues else None
        self._history = History(cells)
        super().__init__(grid=self._accept(cells), _mode=mode, _clues=shown)
        self.on_msg(lambda _, move, __: self._make(move))

    def _accept(self, rows: Rows) -> Cells:
        cells = as_cells(rows, self._allowed)
        if self._puzzle:
            check_shape(cells, self._puzzle)
        return cells

    @validate("grid")
    def _validate(self, proposal: Any) -> Cells:
        return self._accept(proposal.value)

    @observe("grid")
    def _record(self, _: object = None) -> None:
        self._history.record(self.grid)
        self._can_undo, self._can_redo = bool(self._history.past), bool(self._history.future)

    def _start(self, grid: Cells, puzzle: Puzzle | None = None) -> None:
        """Change to another drawing or game. Undo does not reach back to the one before."""
        with self.hold_sync():
            if puzzle:
                self._puzzle, self._clues = puzzle, clues_of(puzzle)
            self._history = History(grid)
            self.grid = grid
            self._record()

    def _annotate(
        self, text: str, tone: str = "", wrong: Iterable[Line] = (), step: Step | None = None
    ) -> None:
        """Caption and mark the grid. The browser shows this only while it shows that very grid."""
        marks = {"marked": list(step.cells), "line": step.line} if step else {}
        self._note = {"grid": self.grid, "text": text, "tone": tone, "wrong": list(wrong), **marks}

    def _make(self, move: dict[str, Any]) -> None:
        """Make a move that has come from the browser. If an observer fails, show why."""
        if move["action"] not in ("stroke", "undo", "redo"):
            return
        with self.hold_sync():
            self._confirmed, self._error = move["id"], ""
            try:
                if move["action"] == "stroke":
                    self.grid = after_stroke(self.grid, move["cells"], move["inks"])
                else:
                    self.grid = getattr(self._history, move["action"])()
            except Exception as error:
                self._error = in_words(error)

    def _still(self) -> dict[str, str]:
        """Viewers drop the description from a bare SVG, so it comes as HTML too."""
        clues = self._puzzle or (bool(self._clues) and UNKNOWN not in "".join(self.grid))
        untouched = self._puzzle if set("".join(self.grid)) == {UNKNOWN} else None
        svg = nonogram.draw(untouched or self.grid, clues=clues).svg
        return {"image/svg+xml": svg, "text/html": as_html(svg)}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle: Any = super()._repr_mimebundle_(**options)
        return bundle[0] | self._still(), bundle[1]

    def __repr__(self) -> str:
        return f"<Grid widget, {len(self.grid)}×{len(self.grid[0])}>"


class GridApp(App):
    """Controls round a Grid, whose `.grid` it shares."""

    grid = AnyTrait()

    def __init__(self, view: Grid) -> None:
        super().__init__()
        self.view = view
        self.grid = view.grid
        view.observe(lambda _: setattr(self, "grid", view.grid), "grid")
        self.observe(lambda _: setattr(view, "grid", self.grid), "grid")

    @validate("grid")
    def _validate(self, proposal: Any) -> Cells:
        return self.view._accept(proposal.value)

    def on_paint(self, action: Callable[[], object]) -> None:
        self.observe(lambda _: self.attempt(action), "grid")

    def still(self) -> dict[str, str]:
        return self.view._still()
