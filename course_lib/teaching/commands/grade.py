"""`course grade`: from a download to a gradebook. A fault is found before any mark is written."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import Refusal
from course_lib.teaching import assignment
from course_lib.teaching.assignment import Assignment, Choice
from course_lib.teaching.commands.batch import grade_all, say
from course_lib.teaching.gradebook import Gradebook
from course_lib.teaching.marks import adjustments, changes, marking, old_folders
from course_lib.teaching.marks.record import GRADES, Mark, Record
from course_lib.teaching.packs.loading import use
from course_lib.teaching.reports import columns, filling, folder, pages
from course_lib.teaching.roster import Roster, read_roster
from course_lib.teaching.submissions import choosing, owners, strays, work


class Plan(NamedTuple):
    """All that is known before any notebook is run."""

    options: Assignment
    book: Gradebook | None
    roster: Roster
    strays: list[strays.Stray]
    choices: list[Choice]
    sent: adjustments.Sent
    rows: list[adjustments.Adjustment]
    gone: list[Mark]  # the earlier marks whose files are not in the download
    columns: list[columns.Column]
    question: str  # what the instructor must still say, before there can be a total


def grade(
    source: Path, out: Path, given: Assignment, jobs: int | None, overwrite: bool, may_lose: bool
) -> None:
    if out.resolve() == source.resolve():
        raise Refusal("--out must not be the folder of the submissions itself.")
    with folder.claimed(out):
        options, earlier = assignment.recall(out, given), old_folders.record_in(out)
        if (given.column or overwrite) and not options.gradebook:
            raise Refusal("--column and --overwrite need a --gradebook to fill.")
        plan = _plan(source, out, options, earlier)
        if not earlier.marks:  # or else a run that is refused would change what was set
            assignment.remember(out, plan.options)
        new = grade_all([*chain(*plan.sent.values())], options.seed or 0, jobs, out / ".results")
        marks = list(marking.marks_of(plan.roster, plan.sent, plan.choices, plan.rows))
        record = Record(marks, plan.choices, deepcopy(earlier.written))
        if not may_lose:
            changes.refuse_losses(plan.gone, record, plan.roster)
        told = _write(out, plan, record, earlier, overwrite)
    _summarise(marks, new)
    say(*told, f"Scores: {out / GRADES}", f"Report: {out / 'report.html'}")
    if plan.book and plan.question:
        raise Refusal(f"The gradebook is not filled in. {plan.question}")
    say(plan.question)


def _plan(source: Path, out: Path, options: Assignment, earlier: Record) -> Plan:
    for pack in options.pack:
        use(pack)
    book = Gradebook(options.gradebook) if options.gradebook else None
    roster = book.roster if book else read_roster(options.roster) if options.roster else Roster()
    works, name = work.works_in(source, skip=out), source.resolve().name
    table = [row for row in strays.read_strays(out) if row.student]
    if earlier.is_old:
        unowned = owners.find_owners(deepcopy(works), deepcopy(roster), table, name)
        table += dict.fromkeys(old_folders.students_to_keep(earlier.marks, unowned))
    table += owners.find_owners(works, roster, table, name)
    lessons = choosing.lessons_sent(works)
    choices = assignment.choices_in(options.lesson or (lessons if len(lessons) == 1 else []))
    wanted = choices or [[lesson] for lesson in lessons]
    sent = {student: choosing.chosen(student, works, wanted, book) for student in roster.students}
    try:
        if not any(sent.values()):
            raise Refusal(f"There are no notebooks to grade in {source}.")
        rows = adjustments.read_adjustments(out, roster, sent, choices)
    except Refusal as error:  # the cause may be a stray
        raise Refusal(f"{error}\n{strays.write_strays(out, table)}".strip()) from None
    places, question = [], "" if choices else assignment.which_lessons(lessons, source, out)
    if book and choices:
        title = options.column or columns.only_assignment(book)
        options, places = options._replace(column=title), columns.columns_for(book, choices, title)
        question = "" if places else columns.which_column(book, source, out)
    gone = changes.marks_gone(earlier, works)
    return Plan(options, book, roster, table, choices, sent, rows, gone, places, question)


def _write(out: Path, plan: Plan, record: Record, earlier: Record, overwrite: bool) -> list[str]:
    """Write the results folder, and return what to tell the instructor."""
    changed = changes.changed_marks(earlier.marks, record.marks, plan.roster, plan.rows)
    assignment.remember(out, plan.options)
    copy, filled = folder.gradebook_copy(out, plan.options.gradebook, earlier), []
    remarks = [*changed, strays.write_strays(out, plan.strays)]
    if plan.book and plan.columns:
        filled = filling.fill_copy(copy, plan.book, plan.columns, record, earlier, overwrite)
    elif changed and copy.exists():
        copy.replace(out / "gradebook-outdated.csv")
        remarks.append(f"{copy.name} has old marks, and is renamed gradebook-outdated.csv.")
    remarks.append(folder.write_results(out, record, has_changes=bool(changed)))
    facts = {"seed": plan.options.seed, "question": plan.question, "strays": plan.strays}
    pages.write_report(out, record.marks, remarks=remarks, gradebook=filled, **facts)
    return filled + remarks


def _summarise(marks: Sequence[Mark], new: int) -> None:
    for mark in marks:
        lines = [*mark.concerns, *mark.notes, *(f"Adjusted: {one}" for one in mark.adjustments)]
        say(*(f"  {mark.name}: {line}" for line in lines))
    checked = sum(bool(mark.verdicts) for mark in marks)
    failed = sum(bool(mark.file) and not mark.verdicts for mark in marks)
    say(f"{new} graded, {checked - new} unchanged, {failed} not graded.")
    if unmarked := sum(len(mark.unmarked) for mark in marks):
        say(f"Answers to mark by hand: {unmarked}. They are in the report.")
