"""Solve a typed puzzle in its likeliest reading, or in another if that one has no solution."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from course_lib import cryptarithm, worm_eaten
from course_lib.cryptarithm.puzzle import check_arguments
from course_lib.cryptarithm.solver import survey
from course_lib.cryptarithm.summary import Summary, summarize
from course_lib.deadline import Deadline
from course_lib.errors import PuzzleError
from course_lib.web.marks import Reading
from course_lib.web.readings import readings

Puzzle = cryptarithm.Puzzle | worm_eaten.Puzzle


class Options(NamedTuple):
    base: str = "10"
    lone_zero: bool = False
    exclude: str = ""


class Answer(NamedTuple):
    puzzle: Puzzle
    how: str  # how it was read, if there was a choice
    summary: Summary

    def described(self) -> str:
        if isinstance(self.puzzle, cryptarithm.Puzzle):
            return f"as {self.puzzle}".replace("*", "×")
        return self.how or "as typed"

    def columns(self) -> int:
        """About how many digits wide it is when laid out."""
        if isinstance(self.puzzle, cryptarithm.Puzzle):
            return 1 + max(map(len, (*self.puzzle.addends, self.puzzle.total)))
        return self.puzzle.width


def answer(text: str, options: Options, seconds: float) -> Answer:
    if not re.fullmatch("[0-9]{1,2}", options.base):
        raise PuzzleError("The base must be a whole number from 2 to 36.")
    check_arguments(text, int(options.base))
    deadline = Deadline(seconds)
    (reading, puzzle), *others = sensible_readings(text, options)
    first = solve(reading, puzzle, options, deadline)
    if first.summary.found or first.summary.stopped:
        return first
    if options != Options():  # only one of the two solvers heeds each option
        others = [each for each in others if each[0].is_worm_eaten == reading.is_worm_eaten]
    for reading, puzzle in filter(is_alternative, others):
        other = solve(reading, puzzle, options, deadline)
        if other.summary.found:
            note = f"Read {first.described()}, it has no solution, so this is another reading."
            return other._replace(summary=other.summary.noting(note))
    return first


def sensible_readings(text: str, options: Options) -> Iterator[tuple[Reading, Puzzle]]:
    """The readings that make a puzzle. If none does, the fault in the likeliest one is raised."""
    errors, ways = [], readings(text)
    for reading in ways:
        try:
            yield reading, read(reading, options)
        except PuzzleError as error:
            errors.append(requoted(str(error), reading, text))
    if len(errors) == len(ways):
        raise PuzzleError(errors[0])


def read(reading: Reading, options: Options) -> Puzzle:
    if reading.is_worm_eaten:
        return worm_eaten.Puzzle(reading.text)
    return cryptarithm.Puzzle(reading.text, int(options.base), options.lone_zero)


def requoted(error: str, reading: Reading, text: str) -> str:
    """An error that quotes the reading's text, made to quote the same place in the typed text."""
    cause, *quote = error.split("\n")
    if quote and (start := reading.text.find(quote[0])) >= 0 and len(reading.text) == len(text):
        quote[0] = text[start : start + len(quote[0])]
    return "\n".join([cause, *quote])


def is_alternative(other: tuple[Reading, Puzzle]) -> bool:
    """A reading that leaves nothing to find, as 1*2 × 3 = 3*2 does, is not what was meant."""
    return isinstance(other[1], worm_eaten.Puzzle) or bool(other[1].unknowns)


def solve(reading: Reading, puzzle: Puzzle, options: Options, deadline: Deadline) -> Answer:
    if isinstance(puzzle, cryptarithm.Puzzle):
        summary = survey(puzzle, deadline, "tick that box under Options")
        if options.exclude.strip():
            summary = summary.noting("Only worm-eaten puzzles exclude digits.")
    else:
        summary = summarize(worm_eaten.solutions(reading.text, options.exclude, deadline.left()))
        if int(options.base) != 10:
            summary = summary.noting("Worm-eaten puzzles are in base 10.")
    return Answer(puzzle, reading.how, summary)
