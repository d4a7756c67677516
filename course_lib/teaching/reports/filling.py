"""Put scores into a gradebook. A cell changes only if it is empty, or holds what we put there."""

import re
from collections.abc import Iterator, Sequence
from html import escape, unescape
from pathlib import Path

from course_lib.storage import write_atomically
from course_lib.teaching.gradebook import Gradebook
from course_lib.teaching.marks.record import Mark, Record, by_student, counted
from course_lib.teaching.reports.columns import Column
from course_lib.teaching.roster import MOODLE
from course_lib.teaching.tables import Row, number_in, rounded

OUR_COMMENT = "Marked: "  # how the comments begin that we write for Moodle
_ADVICE = " --overwrite replaces it."


def fill_copy(
    copy: Path, book: Gradebook, columns: list[Column], record: Record, old: Record, overwrite: bool
) -> list[str]:
    """Write the copy, add what is put there to the record, and return what is worth telling."""
    told = [f"Filled in {copy} from {book.path.name}, which must be a fresh download."]
    for column in columns:
        written = record.written.setdefault(column.title, {})
        if old.is_old and copy.exists():  # it kept no record, but its marks tell what it wrote
            for student, own in by_student(old.marks).items():
                written[student.tag] = [str(_score(own, column))]
        told += _fill(book, column, record, overwrite)
    write_atomically(copy, book.to_bytes())
    if book.system == MOODLE:
        told.append("Upload the worksheet before feedback.zip, or Moodle will skip its rows.")
    return told


def _fill(book: Gradebook, column: Column, record: Record, overwrite: bool) -> Iterator[str]:
    lessons = " + ".join("/".join(choice) for choice in column.choices)
    scale = f"scaled to {rounded(column.maximum)}" if column.maximum else "in plain points"
    is_new = book.system != MOODLE and book.header[column.place] == column.title
    yield f"Column “{column.title}” {'is new, and ' * is_new}has {lessons}, {scale}."
    cells = (cell for row in list(book.rows.values())[:5] for cell in row)
    point = "," if any(re.fullmatch(r"[\d. ]+,\d\d", cell) for cell in cells) else "."
    unscored = []
    for student, own in by_student(record.marks).items():
        name, score, row = own[0].name, _score(own, column), book.row_of.get(student)
        if row is None:
            yield f"{name} has no row in the gradebook."
            continue
        old = row[column.place].strip()
        if score is None:
            unscored.append(f"{name} (it has {old})" if old else name)
            continue
        if book.system == MOODLE and column.maximum and score > column.maximum:
            yield f"{name}: Moodle would skip {score}, so the score is cut to the maximum."
            score = rounded(column.maximum)
        new, is_number = str(score).replace(".", point), number_in(old) is not None  # and not EX
        history = record.written[column.title].setdefault(student.tag, [])
        if not _update(row, column.place, new, history, overwrite and is_number):
            yield f"{name}: kept {old}, though the score is {new}.{_ADVICE * is_number}"
            continue
        if old and not _is_same(old, new):
            yield f"{name}: replaced {old} with {new}."
        if score == 0 and book.system == MOODLE:
            yield f"{name}: Moodle may skip a score of 0, so check this one after the upload."
        if (place := book.comments_column()) is not None:
            history = record.written.setdefault(OUR_COMMENT, {}).setdefault(student.tag, [])
            may_replace = overwrite and row[place].startswith(OUR_COMMENT)
            if not _update(row, place, _comment(own, column), history, may_replace):
                yield f"{name}: kept the feedback comment that was there."
    if unscored:
        yield f"No score, so left as it was: {'; '.join(unscored)}."


def _update(row: Row, place: int, new: str, history: list[str], may_overwrite: bool) -> bool:
    """Any of our values may be the one that was uploaded. Those before it can't be any more."""
    ours = [number for number, value in enumerate(history) if _is_same(value, row[place])]
    if ours or may_overwrite or not row[place].strip():
        history[:] = [*history[min(ours, default=0) :], new]
        row[place] = row[place] if _is_same(row[place], new) else new
    return _is_same(row[place], new)


def _is_same(first: str, second: str) -> bool:
    """5.5 comes back from the gradebook as 5.50."""
    is_equal_number = number_in(first) is not None and number_in(first) == number_in(second)
    return is_equal_number or unescape(first).strip() == unescape(second).strip()


def _score(own: Sequence[Mark], column: Column) -> float | None:
    """None if nothing was handed in, or if some of what was handed in has no score yet."""
    marks = [mark for choice in column.choices if (mark := counted(own, choice))]
    scores = [mark.score for mark in marks if not mark.is_absent]
    if not scores or None in scores:
        return None
    out_of = sum(mark.out_of or 0 for mark in marks) or 1
    return rounded(sum(filter(None, scores)) * (column.maximum or out_of) / out_of)


def _comment(own: Sequence[Mark], column: Column) -> str:
    """'Marked: 01_check_row, 3 of 6 points. Points lost in: check_row.' Moodle shows it as HTML."""
    sentences = []
    for mark in filter(None, (counted(own, choice) for choice in column.choices)):
        score = mark.problem if mark.is_absent else f"{mark.score} of {mark.out_of} points"
        sentences.append(f"{mark.lesson}, {score}.")
        short = [one.exercise for one in mark.verdicts if mark.points[one.exercise] < one.out_of]
        sentences += [f"Points lost in: {'; '.join(short)}."] if short else []
        sentences += [f"Adjusted: {change.rstrip('.')}." for change in mark.adjustments]
    return OUR_COMMENT + escape(" ".join(sentences), quote=False)
