"""What the lessons import. The puzzles are in `nonogram`, `cryptarithm` and `worm_eaten`."""

from course_lib.checking.commands import check, hint, progress, ready, solution
from course_lib.checking.diagnosis.error_messages import explain_syntax_errors
from course_lib.checking.predictions import predict
from course_lib.checking.reviewing import review
from course_lib.debugger import debug
from course_lib.errors import PuzzleError
from course_lib.exercises.exercise import ByHand, Exercise, Method, Mistake, Slip

__all__ = [
    "ByHand",
    "Exercise",
    "Method",
    "Mistake",
    "PuzzleError",
    "Slip",
    "check",
    "debug",
    "hint",
    "predict",
    "progress",
    "ready",
    "review",
    "solution",
]

explain_syntax_errors()
