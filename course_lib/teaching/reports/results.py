"""Write a class's results: two tables, a page for each student, and one for the instructor."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_lib.checking.cards.markup import paragraph
from course_lib.storage import write_atomically
from course_lib.teaching.grading.batch import Result
from course_lib.teaching.grading.grader import Mark, lesson_named

# What a spreadsheet would run as a formula, or turn into a date or a different number.
_NOT_TEXT = re.compile(
    r"\s*[=+\-@].*|[\t\r].*|0\d+|\d{12,}|\d+([-/.:,]\d+)+|[\d.]+e[+-]?\d+|true|false"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|march|april|june|july)[ -]?\d+",
    re.IGNORECASE | re.DOTALL,
)
_TEMPLATES = Environment(loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters["paragraph"] = lambda words: paragraph(words).html
_TEMPLATES.filters["lesson_title"] = lambda name: f"{int(name[:2])} · {lesson_named(name).title}"


class Tally(NamedTuple):
    """How the class did on one exercise."""

    exercise: str
    passed: int
    tried: int
    total: int
    mistakes: list[tuple[str, int]]


def write_reports(results: Sequence[Result], out: Path, **about_the_run: object) -> None:
    by_student: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_student[result.submission.student.name].append(result)
    pages = _page_names(by_student)
    _write_table(out / "grades.csv", _grades(results))
    _write_table(out / "points.csv", _points(by_student))
    for student, own in by_student.items():
        _render("feedback", out / "feedback" / pages[student], student=student, results=own)
    about_the_run["tallies"] = _tallies(results)
    _render("report", out / "report.html", results=results, pages=pages, **about_the_run)


def _grades(results: Sequence[Result]) -> Iterable[Sequence[object]]:
    yield "student", "lesson", "score", "max_score", "status", "file"
    for result in results:
        sent = result.submission
        outcome = result.score, result.max_score, result.status
        yield sent.student.name, sent.lesson, *outcome, sent.file


def _points(by_student: dict[str, list[Result]]) -> Iterable[Sequence[object]]:
    lessons = sorted({r.submission.lesson for own in by_student.values() for r in own} - {""})
    exercises = [exercise.name for name in lessons for exercise in lesson_named(name).scored]
    yield "student", *exercises
    for student, own in by_student.items():
        points = {mark.exercise: mark.points for result in own for mark in result.marks}
        yield student, *map(points.get, exercises)


def _write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig", "replace"))  # Excel needs the mark


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.fullmatch(value) else value


def _page_names(students: Iterable[str]) -> dict[str, str]:
    """File names that every system accepts, and that differ in more than their case."""
    taken = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}
    names = {}
    for student in students:
        name = stem = re.sub(r"[^\w-]+", "_", student)[:50].strip("_-") or "student"
        number = 1
        while name.casefold() in taken:
            name = f"{stem}-{(number := number + 1)}"
        taken.add(name.casefold())
        names[student] = f"{name}.html"
    return names


def _tallies(results: Sequence[Result]) -> dict[str, list[Tally]]:
    marks: dict[str, list[Sequence[Mark]]] = defaultdict(list)
    for result in results:
        if result.marks:
            marks[result.submission.lesson].append(result.marks)
    return {lesson: [_tally(one) for one in zip(*marks[lesson])] for lesson in sorted(marks)}


def _tally(marks: Sequence[Mark]) -> Tally:
    kinds = Counter(mark.kind for mark in marks)
    tried = len(marks) - kinds["passed"] - kinds["untouched"] - kinds["missing"]
    mistakes = Counter(mark.mistake for mark in marks if mark.mistake).most_common(3)
    return Tally(marks[0].exercise, kinds["passed"], tried, len(marks), mistakes)


def _render(template: str, path: Path, **values: object) -> None:
    page = _TEMPLATES.get_template(f"{template}.html.jinja").render(values)
    write_atomically(path, page.encode(errors="replace"))
