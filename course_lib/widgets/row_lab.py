"""The row lab: a learner's function beside the right one, on a row that you can change."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import islice
from typing import Any, NamedTuple

import ipywidgets as ui

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.widgets import learner
from course_lib.widgets.grid import Grid, GridApp
from course_lib.widgets.notes import note

Function = Callable[[str], Any]
MAX_ITEMS = 10_000  # taken from a generator


def row_lab(
    function: Function, row: str = "□■■□■□□■", right: Function = nonogram.check_row
) -> "RowLab":
    """Click the cells of `row`, and see what `function` and `right` make of it."""
    if not (callable(function) and callable(right)):
        raise PuzzleError("Give row_lab the function itself, with no brackets after its name.")
    return RowLab(function, row, right)


class Result(NamedTuple):
    text: str
    key: object  # equal for results that count as the same


def result_of(function: Function, row: str) -> Result:
    value = function(row)
    if isinstance(value, Iterator):
        value = list(islice(value, MAX_ITEMS))
    return Result(learner.brief(value), comparable(value))


def comparable(value: object) -> object:
    """A tuple will do for a list, but True is not 1, and an object's own == is never asked."""
    if isinstance(value, list | tuple):
        return [comparable(item) for item in value]
    if isinstance(value, set | frozenset):
        return {repr(item) for item in value}
    if isinstance(value, dict):
        return {repr(key): comparable(item) for key, item in value.items()}
    return repr(value)


def card(title: str, outcome: learner.Outcome, tone: str = "") -> str:
    words = escape(f"It {outcome.trouble}" if outcome.trouble else outcome.value.text)
    body = words if outcome.trouble else f"<code>{words}</code>"
    return f'<div class="puzzle-note {tone}"><small>{escape(title)}</small>{body}</div>'


class RowLab(GridApp):
    def __init__(self, function: Function, row: str, right: Function) -> None:
        super().__init__(Grid([row], mode="cycle" if nonogram.UNKNOWN in row else "draw"))
        self.function, self.right, self.results = function, right, ui.HTML()
        name = str(getattr(function, "__name__", ""))
        name = name if name.isidentifier() else "function"
        self.title = name if function is right else f"Your {name}"
        invitation = ui.HTML(
            '<small class="puzzle-help">Click the cells to change the row.</small>'
        )
        self.children = [invitation, self.view, self.results, self.message]
        self.on_paint(self.compare)
        self.compare()

    def compare(self) -> None:
        yours = learner.run(lambda: result_of(self.function, self.grid[0]))
        right = learner.run(lambda: result_of(self.right, self.grid[0]))
        agree = yours.value and right.value and yours.value.key == right.value.key
        if yours.value and not agree and yours.value.text == "None":
            yours = yours._replace(trouble=learner.UNWRITTEN)
        mark, tone = ("✓ agrees", "good") if agree else ("✗ differs", "bad")
        title = self.title if yours.trouble else f"{self.title}: {mark}"
        cards = card(title, yours, "hint" if yours.trouble else tone)
        cards += card("The right result", right)
        if self.function is self.right:  # a demonstration, with nothing to compare
            cards = card(f"{self.title} gives", right)
        printed = note(yours.printed and f"It printed:\n{yours.printed.rstrip():.300}")
        self.results.value = f'<div class="puzzle-results" role="status">{cards}</div>{printed}'
        self.summary = f"{self.title}: {'no result' if yours.trouble else yours.value.text}"

    def still(self) -> dict[str, str]:
        return {"image/svg+xml": nonogram.draw(self.grid, titles=[self.summary[:100]]).svg}
