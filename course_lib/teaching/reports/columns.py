"""Find the column that each lesson's score goes to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import Refusal
from course_lib.teaching.assignment import Choice, command_for, full_marks, lesson_name
from course_lib.teaching.gradebook import ASSIGNMENT, Gradebook
from course_lib.teaching.roster import MOODLE, words
from course_lib.teaching.tables import number_in


class Column(NamedTuple):
    place: int
    title: str  # without Canvas's number, which a new column does not have yet
    choices: Sequence[Choice]  # those that add up to it
    maximum: float | None  # None if the gradebook gives no maximums at all


def columns_for(book: Gradebook, choices: Sequence[Choice], title: str | None) -> list[Column]:
    """One for the total, or in Canvas one for each lesson, if each has one of just its name."""
    if title:
        return [_titled(book, title, choices)]
    if book.system == MOODLE:
        return [_column(book, book.moodle_columns()[0], choices)]
    lessons = {n: _lesson_in(heading) for n, heading in _assignments(book).items()}
    places = [[n for n in lessons if [lessons[n]] == choice] for choice in choices]
    if all(len(found) == 1 for found in places):
        return [_column(book, found[0], [choice]) for found, choice in zip(places, choices)]
    return []


def which_column(book: Gradebook, source: Path, out: Path) -> str:
    listed = ", ".join(f"“{_title(heading)}”" for heading in _assignments(book).values()) or "none"
    return (
        f"Which column gets the marks? The gradebook's assignments are: {listed}. "
        f"Name one, or a new one:\n  {command_for(source, out, '--column', 'TITLE')}"
    )


def only_assignment(book: Gradebook) -> str | None:
    """The title of Canvas's one assignment, if it is empty, and no lesson's own."""
    if book.system == MOODLE or len(_assignments(book)) != 1:
        return None
    ((place, heading),) = _assignments(book).items()
    is_taken = any(number_in(row[place]) is not None for row in book.row_of.values())
    return None if is_taken or _lesson_in(heading) else _title(heading)


def _assignments(book: Gradebook) -> dict[int, str]:
    return {n: h for n, h in enumerate(book.header) if ASSIGNMENT.fullmatch(h) or _lesson_in(h)}


def _title(heading: str) -> str:
    """'Lesson 1' from 'Lesson 1 (72)'."""
    return found[1].strip() if (found := ASSIGNMENT.fullmatch(heading)) else heading.strip()


def _lesson_in(heading: str) -> str:
    """The lesson that 'Lesson 6', 'Recursion' or 'Lesson 6: Recursion' is, or ''."""
    with suppress(Refusal):
        names = set(map(lesson_name, re.split(r":| - ", _title(heading), maxsplit=1)))
        return names.pop() if len(names) == 1 else ""
    return ""


def _titled(book: Gradebook, title: str, choices: Sequence[Choice]) -> Column:
    places = [n for n, h in enumerate(book.header) if words(title) in (words(h), words(_title(h)))]
    if len(places) == 1:
        return _column(book, places[0], choices)
    if places or book.system == MOODLE:
        raise book.fault(
            f"no single assignment is called {title}. It has: {', '.join(book.header)}"
        )
    place = len(book.header)
    for row in book.rows.values():
        row.insert(place, "")
    book.header.append(title)
    if possible := book.points_possible():
        possible[place] = str(sum(map(full_marks, choices)))
    return _column(book, place, choices)


def _column(book: Gradebook, place: int, choices: Sequence[Choice]) -> Column:
    if book.system == MOODLE:
        beside = book.moodle_columns()[1]
        cells = [] if beside is None else [row[beside] for row in book.row_of.values()]
    else:
        cells = [possible[place]] if (possible := book.points_possible()) else []
    maximums = set(map(number_in, cells))
    if len(maximums) > 1 or not all(maximums):
        given = " and ".join(f"“{c}”" if c.strip() else "empty" for c in sorted(set(cells))[:3])
        raise book.fault(
            f"the maximum of “{book.header[place]}” is {given}, so scores can't be scaled to it. "
            "Write one number above 0, such as 1000 or 12.5, as its "
            + ("Maximum Grade" if book.system == MOODLE else "Points Possible")
        )
    return Column(place, _title(book.header[place]), choices, next(iter(maximums), None))
