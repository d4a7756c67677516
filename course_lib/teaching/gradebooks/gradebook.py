"""Put scores into a gradebook. A cell that has something in it is kept, unless we are asked."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import escape

from course_lib.teaching.gradebooks.columns import Column, columns_for
from course_lib.teaching.gradebooks.gradebook_file import Gradebook, Person, read_gradebook
from course_lib.teaching.gradebooks.grades import Grade, by_student
from course_lib.teaching.gradebooks.matching import Matches, match
from course_lib.teaching.gradebooks.spreadsheet import number_in, rounded, using
from course_lib.teaching.grading.batch import full_marks
from course_lib.teaching.submissions.collect import Submission
from course_lib.teaching.submissions.downloads import MOODLE
from course_lib.teaching.submissions.set_lessons import SetLessons, lesson_title

_OUR_COMMENT = "Marked: "  # how ours begin, so that the instructor's own are never replaced


class Plan(NamedTuple):
    """Where the scores will go. It is made before grading, so that a fault is noticed at once."""

    file: Path
    book: Gradebook
    columns: Sequence[Column]
    matches: Matches
    overwrite: bool


def plan_for(
    file: Path,
    submissions: Sequence[Submission],
    lessons: SetLessons,
    column: str | None = None,
    overwrite: bool = False,
) -> Plan:
    with using(f"the gradebook {file}"):
        book = read_gradebook(file)
        columns = columns_for(book, lessons, column)
    return Plan(file, book, columns, match(book, {one.student for one in submissions}), overwrite)


def with_lateness(plan: Plan, submissions: Sequence[Submission]) -> list[Submission]:
    """Canvas marks late work in the names of its files, but Moodle only in the worksheet."""

    def noted(one: Submission) -> Submission:
        delay = min(map(plan.book.lateness, plan.matches.get(one.student, [])), default="")
        return one._replace(notes=(f"Handed in late ({delay}).", *one.notes)) if delay else one

    return list(map(noted, submissions))


def fill(plan: Plan, grades: Sequence[Grade]) -> list[str]:
    """Fill in the plan's gradebook, and return what to tell the instructor."""
    book, matches = plan.book, plan.matches
    told = [line for column in plan.columns for line in _fill_column(plan, column, grades)]
    counted = {lesson for column in plan.columns for lesson in column.lessons}
    other = {grade.lesson for grade in grades if grade.result.attempted} - counted
    matched = {person for people in matches.values() for person in people}
    renumbered = [
        f"{student.name} to {', '.join(person.name for person in people)}"
        for student, people in matches.items()
        if student.system == MOODLE and [person.number for person in people] != [student.id]
    ]
    return [
        *told,
        *_listed("Lessons left out (choose with --lesson)", sorted(other)),
        *_listed("Matched by team or name, and not by number", renumbered),
        *_listed("Unmatched submissions", [s.name for s in by_student(grades) if s not in matches]),
        *_listed("Unmatched gradebook rows", [p.name for p in book.people if p not in matched]),
    ]


def _listed(title: str, names: list[str]) -> list[str]:
    return [f"{title}: {'; '.join(names)}."] if names else []


def _fill_column(plan: Plan, column: Column, grades: Sequence[Grade]) -> Iterator[str]:
    out_of = sum(map(full_marks, column.lessons))
    yield _heading(plan.book, column, out_of)
    cells = (cell for row in plan.book.body[:5] for cell in row)
    mark = "," if any(re.fullmatch(r"[\d. ]+,\d\d", cell) for cell in cells) else "."
    unscored = []
    for student, own in by_student(grades).items():
        total = _total(own, column.lessons)
        for person in plan.matches.get(student, []):
            if total is None:
                unscored.append(person.name)
                continue
            score = str(rounded(total * (column.maximum or out_of) / out_of)).replace(".", mark)
            yield from _put_score(plan, person, column.place, score)
            if number_in(person.row[column.place]) == number_in(score):
                yield from _put_comment(plan, person, _summary(own, column.lessons))
    yield from _listed("No score, so left as it was", unscored)


def _heading(book: Gradebook, column: Column, out_of: int) -> str:
    start = f"Column “{book.header[column.place]}” has {' + '.join(column.lessons)}"
    if column.maximum is None:
        return f"{start}, out of {out_of}: the file gives no maximum to scale to."
    if column.maximum == out_of:
        return f"{start}."
    return f"{start}, scaled from {out_of} to {rounded(column.maximum)}."


def _total(own: list[Grade], lessons: Sequence[str]) -> float | None:
    """None if nothing was handed in, or if a file that could not be graded may belong to it."""
    scores = {grade.lesson: grade.score for grade in own}
    found = [scores[lesson] for lesson in lessons if lesson in scores]
    if not found or None in found or ("" in scores and len(found) < len(lessons)):
        return None
    return sum(filter(None, found))


def _put_score(plan: Plan, person: Person, place: int, score: str) -> Iterator[str]:
    """Yield a line about any difference. A word, such as EX for excused, is never replaced."""
    old = person.row[place].strip()
    if not old:
        person.row[place] = score
    elif number_in(old) is None:
        yield f"{person.name}: kept {old}, though the score is {score}."
    elif number_in(old) != number_in(score) and plan.overwrite:
        person.row[place] = score
        yield f"{person.name}: replaced {old} with {score}."
    elif number_in(old) != number_in(score):
        yield f"{person.name}: kept {old}, though the score is {score}. --overwrite replaces it."


def _put_comment(plan: Plan, person: Person, summary: str) -> Iterator[str]:
    if (place := plan.book.comments_column()) is None:
        return
    old = person.row[place].strip()
    if not old or (plan.overwrite and old.startswith(_OUR_COMMENT)):
        person.row[place] = str(escape(summary))  # Moodle shows it as HTML
    elif not old.startswith(_OUR_COMMENT):
        yield f"{person.name}: kept the feedback comment that was there."


def _summary(own: list[Grade], lessons: Sequence[str]) -> str:
    """'Marked: Lesson 1: …, 3 of 6 points. Points lost in: check_row.'"""
    sentences = []
    for grade in (grade for grade in own if grade.lesson in lessons):
        title, result = lesson_title(grade.lesson), grade.result
        sentences.append(f"{title}, {grade.score} of {result.max_score} points.")
        short = [one.exercise for one in result.marks if grade.points[one.exercise] < one.out_of]
        sentences += _listed("Points lost in", short)
        sentences += [f"Adjusted: {str(one).rstrip('.')}." for one in grade.adjustments]
    return _OUR_COMMENT + " ".join(sentences)
