"""Cryptarithms: equations such as SEND + MORE = MONEY, in which each letter hides a digit.

To read the source, follow a puzzle through it: parser, formula, puzzle, order, search, pruning.
"""

from course_lib.cryptarithm.generator import generate
from course_lib.cryptarithm.puzzle import Puzzle, Solution
from course_lib.cryptarithm.solver import solutions, trace

__all__ = ["Puzzle", "Solution", "generate", "solutions", "trace"]
