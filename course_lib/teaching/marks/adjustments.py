"""Read the instructor's adjustments.csv. A row that can't be carried out is an error."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import Refusal
from course_lib.teaching.assignment import Choice, lesson_name
from course_lib.teaching.notebooks.handouts import handouts
from course_lib.teaching.roster import Roster, Student, spelling
from course_lib.teaching.submissions.work import Work
from course_lib.teaching.tables import Row, Table, number_in, plain_title, read_table, rounded

ADJUSTMENTS = "adjustments.csv"
COLUMNS = ["student", "lesson", "exercise", "points", "factor", "comment"]
EVERYBODY = "*"
MAX_FACTOR = 2  # more is likelier a percentage without its sign
Sent = dict[Student, list[Work]]


class Adjustment(NamedTuple):
    place: str  # the file and the line
    student: Student | None  # None for everybody
    lesson: str
    exercise: str
    points: float | None  # for that exercise
    factor: float | None  # for the whole lesson
    comment: str

    def __str__(self) -> str:
        changes = [self.exercise + ("" if self.points is None else f" set to {self.points}")]
        if self.factor is not None:
            changes.append(f"score multiplied by {self.factor:g}")
        return ": ".join(filter(None, [", ".join(filter(None, changes)), self.comment]))


def read_adjustments(
    out: Path, roster: Roster, sent: Sent, choices: list[Choice]
) -> list[Adjustment]:
    """All faulty rows are named at once, so that one round of corrections will do."""
    if not (path := out / ADJUSTMENTS).exists() or path.stat().st_size == 0:
        return []
    table, found, faults = read_table(path, "student", "lesson"), [], []
    titles = set(map(plain_title, table.header)) - {""}
    if (missing := set(COLUMNS) - titles) and (unknown := titles - set(COLUMNS)):
        raise table.fault(f"it has a column {min(unknown)}, but no {min(missing)}")
    first_lines: dict[tuple[Student | None, str, str], int] = {}
    for line, row in table.rows.items():
        place = f"{path}, line {line}"
        try:
            for one in _in_row(place, _cells(table, row), roster, sent, choices):
                found.append(one)
                for what, value in (one.exercise, one.points), ("the factor", one.factor):
                    key = one.student, one.lesson, what
                    if value is not None and first_lines.setdefault(key, line) != line:
                        raise Refusal(f"Line {first_lines[key]} sets {what} already.")
        except Refusal as error:
            faults.append(f"{place}: {error}")
    if faults:
        raise Refusal("\n".join(faults))
    return found


def _cells(table: Table, row: Row) -> list[str]:
    """A decimal comma splits a number over two cells: '0,8' is no factor of 0."""
    *_, points, factor, comment = cells = [table.cell(row, title) for title in COLUMNS]
    if any(row[len(table.header) :]):
        raise Refusal("It has too many cells. Write a number as 0.8, and text in quotes.")
    is_split = re.fullmatch(r".*,\d+,\d+ ?%?|\d+,\d+,", f"{points},{factor},{comment}")
    if is_split and table.delimiter == ",":
        raise Refusal("Write a number as 0.8. If two are meant, add a comment in words.")
    return cells


def _in_row(
    place: str, cells: Row, roster: Roster, sent: Sent, choices: list[Choice]
) -> Iterator[Adjustment]:
    who, what, exercise, points, factor, comment = cells
    if points and not exercise:
        raise Refusal("Name the exercise that gets these points.")
    if factor and exercise and not points:
        raise Refusal("A factor scales the whole lesson, so leave the exercise empty.")
    amount = rounded(_number(points)) if points else None
    times = _factor(factor) if factor else None
    lessons_set = {name for choice in choices for name in choice}
    for student in [None] if who == EVERYBODY else roster.meant_by(who):
        own = {work.lesson for one in sent if student in (one, None) for work in sent[one]} - {""}
        possible = {lesson_name(what)} if what else (own & lessons_set or lessons_set or own)
        if len(possible) != 1:
            raise Refusal("Give the lesson's number or name.")
        (lesson,) = possible
        if lesson not in own | lessons_set and not (points and student):
            raise Refusal(f"{lesson} was neither set nor handed in.")
        sat = own.intersection(next((choice for choice in choices if lesson in choice), []))
        if student and sat and lesson not in sat:
            raise Refusal(f"{who} handed in {min(sat)}, not {lesson}. Mend or delete the row.")
        names = [question.name for question in handouts()[lesson].questions]
        name = next((name for name in names if spelling(name) == spelling(exercise)), "")
        if exercise and not name:
            raise Refusal(f"{lesson} has no scored exercise {exercise}, but {', '.join(names)}.")
        yield Adjustment(place, student, lesson, name, amount, times, comment)


def _number(cell: str) -> float:
    """From '1.5', '1,5' or '3/2'."""
    if fraction := re.fullmatch(r"(\d+)/([1-9]\d*)", cell):
        return int(fraction[1]) / int(fraction[2])
    number = None if re.search(r"[^\W\d]", cell) else number_in(cell)  # Excel makes 1/2 '1 Feb'
    if number is None:
        raise Refusal(f"“{cell}” is not a number of 0 or more. Write it like 2 or 0.5.")
    return number


def _factor(cell: str) -> float:
    factor = _number(cell.removesuffix("%").strip()) / (100 if cell.endswith("%") else 1)
    if factor > MAX_FACTOR:
        raise Refusal(f"The factor {cell} is over {MAX_FACTOR}. For 80%, write 0.8.")
    return factor
