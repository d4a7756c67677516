"""What the lessons import. The puzzles are in `nonogram`, `cryptarithm` and `worm_eaten`."""

from course_lib.checking.commands import check, hint, progress, ready, solution
from course_lib.errors import PuzzleError

__all__ = ["PuzzleError", "check", "hint", "progress", "ready", "solution"]
