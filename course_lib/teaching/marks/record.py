"""A mark, and a results folder's record of its marks."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import Refusal
from course_lib.storage import write_atomically
from course_lib.teaching.assignment import Choice
from course_lib.teaching.grading.verdicts import Verdict
from course_lib.teaching.roster import Student

MARKS, LESSONS, GRADES = "marks.json", "lessons.txt", "grades.csv"
NOTHING = "nothing was handed in"


@dataclass
class Mark:
    """How one student did in one lesson."""

    student: Student
    name: str  # which no other student in the class has
    lesson: str  # '15_a/16_b' if nothing came for a choice, and '' if there is no telling
    score: float | None = None
    out_of: int | None = None
    problem: str = ""  # why the checker gave no points
    file: str = ""
    points: dict[str, float] = field(default_factory=dict)  # by exercise, as adjusted
    earned: dict[str, int] = field(default_factory=dict)  # likewise, from the checker alone
    answers: dict[str, str] = field(default_factory=dict)  # to the questions marked by hand
    unmarked: Sequence[str] = ()  # those of them that have no points yet
    adjustments: Sequence[str] = ()
    notes: Sequence[str] = ()  # for the student and the instructor
    concerns: Sequence[str] = ()  # for the instructor alone
    reply_name: str = ""
    upload: int | None = None  # higher for a later one, and None unless a system named the file
    verdicts: Sequence[Verdict] = ()

    @property
    def status(self) -> str:
        if self.unmarked:
            return f"not graded: {', '.join(self.unmarked)} must still be marked by hand"
        return f"not graded: {self.problem}" if self.score is None else "graded"

    @property
    def is_absent(self) -> bool:
        return self.score is None and self.problem == NOTHING


def by_student(marks: Iterable[Mark]) -> dict[Student, list[Mark]]:
    found = defaultdict(list)
    for mark in marks:
        found[mark.student].append(mark)
    return dict(found)


def counted(own: Iterable[Mark], choice: Choice) -> Mark | None:
    """Of a student who did two lessons of a choice, the better counts, once both have a score."""
    marks = [mark for mark in own if mark.lesson.partition("/")[0] in choice]
    if waiting := [mark for mark in marks if mark.score is None]:
        return waiting[0]
    return max(marks, key=lambda mark: (mark.score or 0) / (mark.out_of or 1), default=None)


class Record(NamedTuple):
    marks: list[Mark]
    choices: list[Choice]  # empty until it is known what was set
    written: dict[str, dict[str, list[str]]]  # what we put in a gradebook, by column and student
    is_old: bool = False  # the folder has no marks.json


def write_record(out: Path, record: Record) -> None:
    """Verdicts are left out. They are large, and each run has them anew from `.results`."""
    marks = [vars(mark) | {"verdicts": ()} for mark in record.marks]
    write_atomically(out / MARKS, json.dumps([marks, record.choices, record.written]))
    write_atomically(out / LESSONS, "".join("/".join(one) + "\n" for one in record.choices))


def read_record(out: Path) -> Record:
    try:
        stored, choices, written = json.loads((out / MARKS).read_bytes())
        marks = [Mark(**mark | {"student": Student(*mark["student"])}) for mark in stored]
    except (ValueError, LookupError, TypeError) as error:
        raise Refusal(f"{out / MARKS} is damaged: {error}.") from None
    return Record(marks, choices, written)
