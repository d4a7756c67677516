"""Do a drawing's clues have one solution? It is worked out in the background, so nothing waits."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from course_lib import nonogram
from course_lib.nonogram.puzzle import FILLED, Grid, Puzzle, differences
from course_lib.widgets.notes import SECONDS, in_words

FIRST_TRY = 0.3  # seconds; a drawing that changes meanwhile is not worth the full time
HOW_HARD = {
    "line logic": "Easy: line logic alone solves it.",
    "probing": "Hard: line logic gets stuck, so it takes probing (what if this cell were filled?).",
    "search": "Very hard: it takes guessing and backtracking.",
}


def note_on(grid: Grid, seconds: float) -> dict[str, Any]:
    """The text, tone and marks of a note on this drawing."""
    if FILLED not in "".join(grid):
        return {"text": "Click or drag to draw. Start on a filled cell to rub out."}
    verdict = nonogram.verdict(Puzzle.from_grid(grid), timeout=seconds)
    if verdict.status == "unique":
        return {"text": f"✓ Exactly one solution. {HOW_HARD[verdict.difficulty]}", "tone": "good"}
    other = next(solution for solution in verdict.grids if solution != grid)
    text = (
        "⚠ More than one solution: the framed cells could be the other way round. "
        "Change the picture near them, or press Repair."
    )
    return {"text": text, "tone": "hint", "marked": differences(grid, other)}


class UniquenessWorker:
    """Calls `report(grid, note)` for the newest grid asked about. Its thread ends when idle."""

    def __init__(self, report: Callable[[Grid, dict[str, Any]], None]) -> None:
        self.report, self.lock = report, threading.Lock()
        self.waiting: Grid | None = None
        self.working = False

    def ask(self, grid: Grid) -> None:
        with self.lock:
            self.waiting = grid
            if not self.working:
                self.working = True
                threading.Thread(target=self.work, daemon=True).start()

    def take(self) -> Grid | None:
        with self.lock:
            grid, self.waiting = self.waiting, None
            self.working = grid is not None
        return grid

    def work(self) -> None:
        while grid := self.take():
            try:
                note = self.decide(grid)
            except Exception as error:
                note = {"text": in_words(error), "tone": "bad"}
            with self.lock:
                if not self.waiting:
                    self.report(grid, note)

    def decide(self, grid: Grid) -> dict[str, Any]:
        for seconds in (FIRST_TRY, SECONDS):
            with suppress(TimeoutError):
                if not self.waiting:
                    return note_on(grid, seconds)
        return {"text": f"No verdict: the solver could not decide in {SECONDS} seconds."}
