"""The row lab: a learner's function beside the right one, on a row that you can change."""

import ipywidgets as ui
from markupsafe import Markup

from course_lib import nonogram
from course_lib.errors import PuzzleError
from course_lib.running.calls import Outcome, call
from course_lib.running.compare import fault
from course_lib.running.functions import Function, is_untouched
from course_lib.running.values import brief, decode
from course_lib.widgets.grid import Grid, GridApp
from course_lib.widgets.notes import UNWRITTEN, note, trouble_in

RESULTS = Markup('<div class="puzzle-results" role="status">{}</div>')
HOW_TO = '<small class="puzzle-help">Click the cells to change the row.</small>'


def row_lab(
    function: Function, row: str = "□■■□■□□■", right: Function = nonogram.check_row
) -> GridApp:
    """Click the cells of `row`, and see what `function` and `right` make of it."""
    if not (callable(function) and callable(right)):
        raise PuzzleError("Give row_lab the function itself, with no brackets after its name.")
    lab = GridApp(Grid([row], mode="cycle" if nonogram.UNKNOWN in row else "draw"))
    results = ui.HTML(comparison(function, right, lab.grid[0]))
    lab.on_paint(lambda: setattr(results, "value", comparison(function, right, lab.grid[0])))
    lab.children = [ui.HTML(HOW_TO), lab.view, results, lab.message]
    return lab


def comparison(function: Function, right: Function, row: str) -> Markup:
    expected, yours = call(right, [row]), call(function, [row])
    name = getattr(function, "__name__", "function")
    if function is right:  # a demonstration, with nothing to compare
        cards = card(f"{name} gives", expected, trouble_in(expected))
    else:
        cards = your_card(f"Your {name}", function, yours, expected)
        cards += card("The right result", expected, trouble_in(expected))
    return RESULTS.format(cards) + note(yours.printed and f"It printed:\n{yours.printed.rstrip()}")


def your_card(title: str, function: Function, yours: Outcome, expected: Outcome) -> Markup:
    if is_untouched(function):
        return card(title, None, UNWRITTEN, "hint")
    if trouble_in(yours) or trouble_in(expected):
        return card(title, yours, trouble_in(yours), "hint")
    if difference := fault(yours, expected):
        return card(f"{title}: ✗ differs", yours, difference.replace("`", ""), "bad")
    return card(f"{title}: ✓ agrees", yours, "", "good")


def card(title: str, outcome: Outcome | None, remark: str, tone: str = "") -> Markup:
    result = brief(decode(outcome.value), 1000) if outcome and outcome.kind == "returned" else ""
    return note(Markup("<small>{}</small><code>{}</code>{}").format(title, result, remark), tone)
