"""Write a results folder, so that all that is in it tells of the latest run."""

import io
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from filelock import FileLock, Timeout

from course_lib.errors import Refusal
from course_lib.storage import write_atomically
from course_lib.teaching.assignment import OPTIONS, SEED
from course_lib.teaching.marks.adjustments import ADJUSTMENTS, COLUMNS
from course_lib.teaching.marks.record import (
    GRADES,
    LESSONS,
    MARKS,
    Mark,
    Record,
    by_student,
    write_record,
)
from course_lib.teaching.notebooks.handouts import handouts
from course_lib.teaching.reports import pages
from course_lib.teaching.submissions.strays import STRAYS
from course_lib.teaching.tables import write_table

OUR_FILES = [GRADES, LESSONS, MARKS, OPTIONS, SEED, "points.csv", "gradebook.csv", "report.html"]
OUR_FILES += ["feedback", "feedback.zip"]
THEIR_FILES = [ADJUSTMENTS, STRAYS]  # which the instructor edits


@contextmanager
def claimed(out: Path) -> Iterator[None]:
    """Have the folder to ourselves. It must hold results, or else nothing that we would replace."""
    is_new = not out.exists()
    is_results = (out / SEED).exists() and any(map(Path.exists, [out / OPTIONS, out / "feedback"]))
    if not is_results and (theirs := [name for name in OUR_FILES if (out / name).exists()]):
        raise Refusal(
            f"{out} is no results folder, and grading would replace its {', '.join(theirs)}. "
            "Give a new folder as --out."
        )
    out.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(out / ".lock", timeout=0):
            yield
    except Timeout:
        is_new = False
        raise Refusal(f"Another `course grade` is writing to {out}. Wait for it.") from None
    finally:
        if is_new and {path.name for path in out.iterdir()} <= {".lock"}:
            shutil.rmtree(out)


def write_results(out: Path, record: Record, has_changes: bool) -> str:
    """Write the marks, the tables and the feedback. Return what to tell the instructor."""
    if not (out / ADJUSTMENTS).exists():
        write_table(out / ADJUSTMENTS, [COLUMNS])
    students = by_student(record.marks)
    feedback = {name: students[one] for one, name in pages.page_names(record.marks).items()}
    _write_feedback(out, feedback, has_changes)
    write_record(out, record)
    _write_tables(out, record.marks)
    left_out = "; ".join(_write_feedback_zip(out / "feedback.zip", feedback))
    return left_out and f"Not in feedback.zip, so send their pages yourself: {left_out}."


def gradebook_copy(out: Path, given: Path | None, earlier: Record) -> Path:
    """Where the filled copy goes, which is never over a file of the instructor's."""
    copy, other = out / "gradebook.csv", out / "gradebook-filled.csv"
    is_ours = (earlier.written or earlier.is_old) and copy.resolve() != (given and given.resolve())
    return other if other.exists() or (copy.exists() and not is_ours) else copy


def _write_tables(out: Path, marks: Sequence[Mark]) -> None:
    """The seventh column is there only when it is needed, as programs may count on six."""
    width = 7 if any(mark.adjustments for mark in marks) else 6
    titles = "student", "lesson", "score", "max_score", "status", "file", "adjustment"
    rows = [
        (m.name, m.lesson, m.score, m.out_of, m.status, m.file, "; ".join(m.adjustments))
        for m in marks
    ]
    write_table(out / GRADES, [titles[:width], *(row[:width] for row in rows)])
    write_table(out / "points.csv", _points(marks))


def _points(marks: Sequence[Mark]) -> Iterator[Sequence[object]]:
    lessons = sorted({mark.lesson for mark in marks} & handouts().keys())
    columns = [(lesson, one.name) for lesson in lessons for one in handouts()[lesson].questions]
    names = [name for _, name in columns]
    yield "student", *(n if names.count(n) == 1 else f"{lesson}: {n}" for lesson, n in columns)
    for own in by_student(marks).values():
        points = {mark.lesson: mark.points for mark in own}
        yield own[0].name, *(points.get(lesson, {}).get(name) for lesson, name in columns)


def _write_feedback(out: Path, feedback: dict[str, list[Mark]], has_changes: bool) -> None:
    """The last run's table is kept if a mark changes, and so are pages that are nobody's now."""
    # A browser looks for a name in UTF-8, even if the locale is ASCII.
    files = {out / "feedback" / os.fsdecode(name.encode()): feedback[name] for name in feedback}
    outdated = set(out.glob("feedback/*.html")) - files.keys()
    if has_changes or outdated:
        earlier = next(f for n in count(1) if not (f := out / "earlier" / str(n)).exists())
        for file in [*out.glob(GRADES), *outdated]:
            write_atomically(earlier / file.relative_to(out), file.read_bytes())
    for file in outdated:
        file.unlink()
    for file, own in files.items():
        write_atomically(file, pages.feedback_page(own[0].student.name, own))


def _write_feedback_zip(path: Path, feedback: dict[str, list[Mark]]) -> list[str]:
    """With the names that Canvas or Moodle want, or else the pages' own. Return who is left out."""
    replies = {name: max(mark.reply_name for mark in own) for name, own in feedback.items()}
    readers, left_out, data = defaultdict(list), [], io.BytesIO()
    for name, own in feedback.items():
        readers[replies[name] if any(replies.values()) else name].append(own)
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, team in readers.items():
            # A team gets one page, which must not show one member's adjustments to the others.
            reader = "your team" if team[1:] else team[0][0].student.name
            page, *others = {pages.feedback_page(reader, own) for own in team}
            if name and not others:
                archive.writestr(name, page)
            else:
                left_out += [own[0].name for own in team]
    write_atomically(path, data.getvalue())
    return left_out
