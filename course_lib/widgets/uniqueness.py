"""Do a drawing's clues have exactly one solution? The answer is the note above the editor's grid.

Every change gets a quick try. Only a drawing that is left alone on a page gets the full time.
"""

import threading
from typing import Any

from course_lib import nonogram
from course_lib.nonogram.puzzle import FILLED, Puzzle, differences
from course_lib.nonogram.puzzle import Grid as Cells
from course_lib.widgets.grid import Grid, Line
from course_lib.widgets.notes import SECONDS, in_words

QUICK_TRY = 0.3  # seconds
HOW_TO_DRAW = "Click or drag to draw. Start on a filled cell to rub out."
HOW_HARD = {
    "line logic": "Easy: line logic alone solves it.",
    "probing": "Hard: line logic gets stuck, so it takes probing (what if this cell were filled?).",
    "search": "Very hard: it takes guessing and backtracking.",
}
WARNINGS = {  # for somebody about to share a puzzle, by the tone of the note on it
    "hint": "⚠ This puzzle has more than one solution, so press Repair before you share it. ",
    "": "⚠ The solver could not tell whether this puzzle has only one solution. ",
}


def note_on(grid: Cells, seconds: float) -> dict[str, Any]:
    """The text, tone and marks of a note on this drawing. A quick try may have nothing to say."""
    try:
        verdict = nonogram.verdict(Puzzle.from_grid(grid), timeout=seconds)
    except TimeoutError:
        text = f"No verdict: the solver could not decide in {SECONDS} seconds."
        return {} if seconds == QUICK_TRY else {"text": text, "tone": ""}
    except Exception as error:  # in a thread, nobody else would show it
        return {"text": in_words(error), "tone": "bad"}
    if verdict.status == "unique":
        return {"text": f"✓ Exactly one solution. {HOW_HARD[verdict.difficulty]}", "tone": "good"}
    other = next(solution for solution in verdict.grids if solution != grid)
    text = (
        "⚠ More than one solution: the framed cells could be the other way round. "
        "Change the picture near them, or press Repair."
    )
    return {"text": text, "tone": "hint", "marked": differences(grid, other)}


class UniquenessWorker:
    """Puts the answer in place of a grid's waiting note, from a thread for each try."""

    def __init__(self, view: Grid) -> None:
        self.view, self.lock, self.solving = view, threading.Lock(), threading.Lock()

    def start_waiting(self, wrong: list[Line]) -> None:
        """Put up the note that stands until the answer comes, with these clues underlined."""
        is_blank = FILLED not in "".join(self.view.grid)
        words = (HOW_TO_DRAW, "") if is_blank else ("Looking for a second solution…", "waiting")
        with self.lock:
            self.view._annotate(*words, wrong)

    def try_for(self, seconds: float) -> None:
        try:
            threading.Thread(target=self.work, args=(self.view.grid, seconds), daemon=True).start()
        except RuntimeError:  # Python in a browser has no threads
            self.work(self.view.grid, seconds)

    def work(self, grid: Cells, seconds: float) -> None:
        with self.solving:  # by the time that its turn comes, a try may be out of date
            if self.view._note["grid"] == grid and self.view._note["tone"] == "waiting":
                answer = note_on(grid, seconds)
                with self.lock:
                    if self.view._note["grid"] == grid:
                        self.view._note = self.view._note | answer
