"""Compare a run's marks with those that its folder holds. None is lost or lowered unseen."""

from collections.abc import Iterator, Sequence
from itertools import chain

from course_lib.errors import Refusal
from course_lib.teaching.marks.adjustments import Adjustment
from course_lib.teaching.marks.record import Mark, Record, counted
from course_lib.teaching.roster import Roster
from course_lib.teaching.submissions.work import Work


def _marks_now(old: Mark, marks: Sequence[Mark], roster: Roster) -> list[Mark]:
    """A run that brings a roster knows the students by other names, but by the same files."""
    named = roster.called(old.name) or roster.called(old.student.tag)
    senders = {mark.student for mark in marks if mark.file and mark.file == old.file}
    students = (named & {old.student}) or (named & senders) or senders or named
    return [mark for mark in marks if mark.student in students]


def marks_gone(old: Record, works: Sequence[Work]) -> list[Mark]:
    """Those that counted, and whose files are not among the works."""
    files = {(work.file, work.lesson) for work in works}
    counting = [m for m in old.marks if not old.choices or m.lesson in chain(*old.choices)]
    return [mark for mark in counting if mark.file and (mark.file, mark.lesson) not in files]


def refuse_losses(gone: Sequence[Mark], new: Record, roster: Roster) -> None:
    """Points are not lost just because their file is gone, as with a wrong or an older download."""
    lost = []
    for old in gone:
        choice = next((one for one in new.choices or [[old.lesson]] if old.lesson in one), [])
        if _is_loss(old, counted(_marks_now(old, new.marks, roster), choice)):
            lost.append(f"  {old.name}, {old.lesson}: {old.file}\n")
    if lost:
        raise Refusal(
            "The results folder holds marks for work that is gone, and they would fall or be "
            f"lost:\n{''.join(lost)}Put these files with the rest, and grade them all. "
            "For another week or class, give another --out. To accept the loss, add --drop-missing."
        )


def _is_loss(old: Mark, new: Mark | None) -> bool:
    """Unless the student has replaced it in the system. An exam that is half marked counts too."""
    if not (new and (new.points or new.verdicts)):
        return bool(old.score or old.points or old.answers)
    is_replaced = old.upload is not None and new.upload is not None and new.upload >= old.upload
    was, now = (sum(m.points.values()) if m.score is None else m.score for m in (old, new))
    return now < was and not is_replaced


def changed_marks(
    old: Sequence[Mark], marks: Sequence[Mark], roster: Roster, rows: Sequence[Adjustment]
) -> list[str]:
    """A line for each. Points given for one answer must not stay with another, so that stops."""
    lines, faults = [], []
    for was in old:
        now = [mark for mark in _marks_now(was, marks, roster) if mark.lesson == was.lesson]
        faults += [fault for mark in now for fault in _stale(rows, was, mark)]
        score = now[0].score if now and now[0].score is not None else "no mark"
        if was.score not in (None, score):
            lines.append(f"{was.name} had {was.score} for {was.lesson}, and now has {score}.")
    if faults:
        advice = "Delete each such row and run the command again. After that you may put it back."
        raise Refusal("\n".join([*faults, advice]))
    return list(dict.fromkeys(lines))


def _stale(rows: Sequence[Adjustment], old: Mark, new: Mark) -> Iterator[str]:
    for row in rows:
        if (row.student, row.lesson) == (new.student, new.lesson) and row.points is not None:
            name, earned = row.exercise, new.earned.get(row.exercise, 0)
            start = f"{row.place}: this gives {new.name} {row.points} for {name}"
            if earned > max(row.points, old.earned.get(name, 0)):
                yield f"{start}, but the notebook now earns {earned}."
            elif name in old.answers and new.answers.get(name) not in (None, old.answers[name]):
                yield f"{start}, but the answer has changed since."
