"""Make the marks from the checker's verdicts and the instructor's adjustments."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import prod

from course_lib.errors import Refusal
from course_lib.teaching.assignment import Choice, full_marks
from course_lib.teaching.marks.adjustments import Adjustment, Sent
from course_lib.teaching.marks.record import NOTHING, Mark
from course_lib.teaching.notebooks.handouts import handouts
from course_lib.teaching.roster import Roster, Student
from course_lib.teaching.submissions.work import Work
from course_lib.teaching.tables import rounded


def marks_of(
    roster: Roster, sent: Sent, choices: list[Choice], rows: list[Adjustment]
) -> Iterator[Mark]:
    """One for each lesson that was set, handed in or adjusted, and for everybody at least one."""
    for student in sorted(sent, key=lambda one: roster.label(one).casefold()):
        own = {work.lesson: work for work in sent[student]}
        instead = own.pop("", Work((), problem=NOTHING))  # it may be meant for any that is missing
        lessons = {*own, *(row.lesson for row in rows if row.student == student)}
        lessons |= {"/".join(choice) for choice in choices if lessons.isdisjoint(choice)}
        for lesson in sorted(lessons) or [""]:
            mark = _unadjusted(student, roster.label(student), lesson, own.get(lesson, instead))
            _adjust(mark, [row for row in rows if row.lesson == lesson])
            mark.concerns = list(_concerns(mark, set(own), choices))
            yield mark


def _unadjusted(student: Student, name: str, lesson: str, work: Work) -> Mark:
    return Mark(
        student,
        name,
        lesson,
        out_of=full_marks(lesson.split("/")) if lesson else None,
        problem=work.problem,
        file=work.file,
        earned={one.exercise: one.points for one in work.verdicts if one.points is not None},
        answers={one.exercise: one.answer for one in work.verdicts if one.points is None},
        notes=work.notes,
        reply_name=work.sender.reply_name,
        upload=work.sender.version if work.sender.people else None,
        verdicts=work.verdicts,
    )


def _adjust(mark: Mark, rows: list[Adjustment]) -> None:
    """The rows for everybody come first. They alone give no score to work that has none."""
    own = [row for row in rows if row.student == mark.student]
    has_points = mark.verdicts or any(row.points is not None for row in own)
    rows = [row for row in rows if not row.student and has_points] + own
    given: dict[str, float] = {}
    for row in rows:
        if row.points is None:
            continue
        if row.points < given.get(row.exercise, 0) and row.exercise not in mark.answers:
            raise Refusal(
                f"{row.place}: this gives {mark.name} less for {row.exercise} than the row for "
                "everybody does. Delete it, or lower the score with a factor."
            )
        given[row.exercise] = row.points
    mark.points, mark.adjustments = {**mark.earned, **given}, list(map(str, rows))
    if has_points:
        mark.unmarked = [name for name, _ in handouts()[mark.lesson].by_hand if name not in given]
        factor = prod(row.factor for row in rows if row.factor is not None)
        mark.score = None if mark.unmarked else rounded(sum(mark.points.values()) * factor)


def _concerns(mark: Mark, handed_in: set[str], choices: Sequence[Choice]) -> Iterator[str]:
    if mark.problem and mark.file:
        start = "It has only the points that you gave" if mark.points else "Not graded"
        yield f"{start}: {mark.problem}."
    yield from (f"{one.exercise} {one.concern}." for one in mark.verdicts if one.concern)
    if mark.verdicts and not any(one.attempted for one in mark.verdicts):
        yield "No exercise is attempted. The notebook may not have been saved."
    if (mark.score or 0) > (mark.out_of or 0):
        yield f"The adjustments give {mark.score}, which is more than full marks."
    choice = next((choice for choice in choices if mark.lesson in choice), [])
    if choices and not choice and mark.verdicts:
        advice = " It may be the wrong lesson." if handed_in.isdisjoint(chain(*choices)) else ""
        yield f"{mark.lesson} was not set, so it counts nowhere.{advice}"
    if len(done := handed_in.intersection(choice)) > 1:
        yield f"{' and '.join(sorted(done))} were handed in. Only the better counts."
