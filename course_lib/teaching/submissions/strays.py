"""strays.csv: the files that fit nobody, and the instructor's word on whose they are."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import Refusal
from course_lib.teaching.roster import Roster, Student
from course_lib.teaching.submissions.folders import is_crowded
from course_lib.teaching.submissions.schemes import entry_of
from course_lib.teaching.submissions.work import Work
from course_lib.teaching.tables import read_table, write_table

STRAYS = "strays.csv"
NOBODYS, NEW = "-", "new:"


class Stray(NamedTuple):
    file: str  # or folder
    student: str
    why: str


def ask_about(works: list[Work], depth: int) -> list[Stray]:
    """A row for each file that is nobody's, or for a whole folder that can be one student's."""
    inside = defaultdict(list)
    for work in works:
        for end in range(depth, len(work.path)):
            inside[work.path[: end + 1]].append(work)
    unowned = (path for path in inside if not any(w.students or w.is_told for w in inside[path]))
    whole = {path for path in unowned if not is_crowded(inside[path])}
    tops = sorted(path for path in whole if not entry_of(path[:-1], whole))
    return [Stray("/".join(top).strip("/"), "", inside[top][0].doubt) for top in tops]


def read_strays(out: Path) -> list[Stray]:
    if not (out / STRAYS).exists():
        return []
    table = read_table(out / STRAYS, "file", "student")
    return [Stray(*(table.cell(row, key) for key in Stray._fields)) for row in table.rows.values()]


def write_strays(out: Path, strays: list[Stray]) -> str:
    """Return what to tell the instructor."""
    if set(strays) != set(read_strays(out)):
        write_table(out / STRAYS, [Stray._fields, *strays])
    if not (files := [stray.file for stray in strays if not stray.student]):
        return ""
    listed = "; ".join(files[:5]) + (f" and {len(files) - 5} more" if len(files) > 5 else "")
    return (
        f"Not graded, as it is not clear whose they are: {listed}. Name their students in "
        f"{out / STRAYS}, or give the class's own --roster or --gradebook, and grade again."
    )


def students_in(row: Stray, roster: Roster, may_add: bool) -> list[Student]:
    """Whom a filled row names."""
    name = row.student.removeprefix(NEW).strip()
    if name == NOBODYS:
        return []
    if row.student.startswith(NEW) or (may_add and not roster.called(name)):
        tagged = re.fullmatch(r"(.+) \((.+)\)", name)
        return [roster.add(Student(tagged[1], section=tagged[2]) if tagged else Student(name))]
    try:
        return roster.meant_by(name)
    except Refusal as error:
        advice = f"To add a student to the class, write “{NEW} Ada King”."
        raise Refusal(f"{STRAYS}, the row of {row.file}: {error} {advice}") from None
