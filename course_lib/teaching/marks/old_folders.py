"""Open a results folder, though it be from version 0.1.0, which wrote no marks.json."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import product
from pathlib import Path

from course_lib.storage import text_of
from course_lib.teaching.gradebook import Gradebook
from course_lib.teaching.marks.record import GRADES, LESSONS, MARKS, Mark, Record, read_record
from course_lib.teaching.roster import Roster, Student, letters
from course_lib.teaching.submissions.owners import in_roster
from course_lib.teaching.submissions.schemes import entry_of, senders_of, shared_start
from course_lib.teaching.submissions.strays import NEW, Stray
from course_lib.teaching.submissions.work import UNKNOWN
from course_lib.teaching.tables import number_in, read_table, rounded

_TITLES = "student", "lesson", "score", "max score", "status", "file"
_POINTS = re.compile(r"<code>(\w+)</code>: (\d+)\S* of \d+ points?(?:, set by .*? gave (\d+))?")


def record_in(out: Path) -> Record:
    if (out / MARKS).exists():
        return read_record(out)
    marks = list(_old_marks(out)) if (out / GRADES).exists() else []
    lessons = [name for file in out.glob(LESSONS) for name in text_of(file.read_bytes()).split()]
    sent = {mark.lesson for mark in marks if mark.score} or {mark.lesson for mark in marks} - {""}
    choices = [[name] for name in lessons or (sent if len(sent) == 1 else [])]
    return Record(marks, choices, {}, is_old=bool(marks))


def _old_marks(out: Path) -> Iterator[Mark]:
    """Ids and sections are still in the files' paths, and addresses in the last gradebook."""
    table, earned = read_table(out / GRADES, *_TITLES[:3]), dict(_earned(out))
    copies = sorted(out.glob("gradebook*.csv"), key=lambda file: file.stat().st_mtime)
    book = Gradebook(copies[-1], errors="replace") if copies else None  # it may be in any encoding
    rows = [[table.cell(row, title) for title in _TITLES] for row in table.rows.values()]
    paths = {name: tuple(file.split("/")) for name, *_, file in rows}
    root = shared_start(path[:-1] for path in paths.values())
    senders = senders_of(dict.fromkeys(paths.values(), b""), root, Roster())
    for name, lesson, cell, out_of, status, file in rows:
        if cell and number_in(cell) is None:
            raise table.fault(f"the score of {name}, “{cell}”, is not a number")
        score, problem = rounded(number_in(cell) or 0) if cell else None, status.partition(": ")[2]
        sender = senders.get(entry_of(paths[name], senders))
        person = sender.people[0] if sender else _in_section(name, paths[name][len(root) :])
        for student in (book and in_roster(person, book.roster)) or [person]:
            mark = Mark(student, name, lesson, score, int(number_in(out_of) or 0), problem, file)
            mark.earned, mark.upload = earned.get(file, {}), sender.version if sender else None
            yield mark


def _in_section(label: str, path: tuple[str, ...]) -> Student:
    """'Al Kim (Monday)' in 'Monday/Al Kim/x.ipynb' is Al Kim, of the section Monday."""
    name = label.removesuffix(f" ({path[0]})")
    is_section = letters(name) not in letters(path[0]) and letters(name) in letters(str(path[1:]))
    return Student(name, section=path[0] if is_section else "")


def _earned(out: Path) -> Iterator[tuple[str, dict[str, int]]]:
    """By file. Only the feedback pages tell what the checker gave before any adjustment."""
    for page in out.glob("feedback/*.html"):
        text = text_of(page.read_bytes(), errors="replace")
        points = {name: int(checker or shown) for name, shown, checker in _POINTS.findall(text)}
        yield from ((unescape(file), points) for file in re.findall(r">File: (.*?)</p>", text))


def students_to_keep(marks: list[Mark], strays: list[Stray]) -> Iterator[Stray]:
    """Rows for the table of strays, so that nobody whom the folder knows loses their mark."""
    for mark, stray in product(marks, strays):
        is_known = stray.why == UNKNOWN or mark.student.section
        if is_known and f"{mark.file}/".startswith(f"{stray.file}/"):
            yield Stray(stray.file, f"{NEW} {mark.name}", "The folder had this mark already.")
