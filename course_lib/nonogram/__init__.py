"""Nonograms: clues, a solver that explains itself, files, pictures and a gallery.

To see how the solver works, read puzzle.py, lines.py, board.py, solver.py and sat.py in turn.
"""

from course_lib.nonogram.design import gallery, random_puzzle, repair
from course_lib.nonogram.drawing import draw
from course_lib.nonogram.explain import Step, next_step, steps
from course_lib.nonogram.files import read, read_grid, write
from course_lib.nonogram.images import from_picture
from course_lib.nonogram.lines import fits
from course_lib.nonogram.puzzle import EMPTY, FILLED, UNKNOWN, Puzzle, check_row, clue_table
from course_lib.nonogram.sheets import sheet
from course_lib.nonogram.solver import Verdict, solutions, verdict

__all__ = [
    "EMPTY",
    "FILLED",
    "UNKNOWN",
    "Puzzle",
    "Step",
    "Verdict",
    "check_row",
    "clue_table",
    "draw",
    "fits",
    "from_picture",
    "gallery",
    "next_step",
    "random_puzzle",
    "read",
    "read_grid",
    "repair",
    "sheet",
    "solutions",
    "steps",
    "verdict",
    "write",
]
