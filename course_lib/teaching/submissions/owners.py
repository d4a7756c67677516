"""Give each file to its student. One that is not plainly one student's is a *stray*."""

import re
from collections import Counter
from collections.abc import Sequence

from course_lib.teaching.roster import CANVAS, MOODLE, Roster, Student, letters
from course_lib.teaching.submissions import folders
from course_lib.teaching.submissions.download import Parts
from course_lib.teaching.submissions.schemes import NO_SENDER, entry_of, senders_of, shared_start
from course_lib.teaching.submissions.strays import Stray, ask_about, students_in
from course_lib.teaching.submissions.work import Work

_MAY_BE_WORK = (".ipynb", ".py", ".pdf", ".doc", ".docx", ".rar", ".7z", ".gz", ".html")


def find_owners(works: list[Work], roster: Roster, told: list[Stray], source: str) -> list[Stray]:
    """Set each work's `students`, and return the strays. An empty roster is filled in.

    The instructor's word comes first, then the system's name for a file, then its path.
    """
    root, rows = _class_folder(works), {tuple(row.file.strip("/").split("/")): row for row in told}
    senders = senders_of({work.path: work.data for work in works}, root, roster)
    for work in works:
        work.sender = senders.get(entry_of(work.path, senders), NO_SENDER)
        work.is_told = bool(entry_of(work.path, rows))
    works = [work for work in works if not _is_clutter(work, root)]
    if is_plain := not (roster.students or senders):
        folders.enrol(works, root, roster, source)
    else:
        _by_system([work for work in works if work.sender.people], roster)
        folders.look_up(works, root, roster)
    for work in (work for work in works if work.is_told):
        work.students = students_in(rows[entry_of(work.path, rows)], roster, may_add=is_plain)
    return ask_about(works, len(root))


def _class_folder(works: Sequence[Work]) -> Parts:
    """The folder that wraps the whole class. Only loose files, and no notebook, lie outside it."""
    inner = shared_start(work.path[:-1] for work in works if not work.is_aside)
    beside = [work.path[:-1] for work in works if work.path[:-1] != inner[: len(work.path) - 1]]
    return shared_start([inner, *beside])


def _is_clutter(work: Work, root: Parts) -> bool:
    """Is it a roster or a read-me, and not something handed in where a notebook should be?"""
    *folder, name = work.path
    is_loose = tuple(folder) == root[: len(folder)] and not work.sender.people
    may_be_work = not name or (name.lower().endswith(_MAY_BE_WORK) and name != "index.html")
    return work.is_aside and is_loose and not may_be_work


def _by_system(works: list[Work], roster: Roster) -> None:
    people = dict.fromkeys(person for work in works for person in work.sender.people)
    if any(_has_anothers_number(person, roster) for person in people):
        found = {person: in_roster(person._replace(number=""), roster) for person in people}
    elif roster.students:
        found = {person: in_roster(person, roster) for person in people}
    else:
        found = {person: [roster.add(person)] for person in people}
    claims = Counter(student for students in found.values() for student in students)
    for work in works:
        students = [student for person in work.sender.people for student in found[person]]
        if any(claims[student] > 1 for student in students):
            work.doubt = "Two people in the download fit one in the class."
        elif all(found[person] for person in work.sender.people):
            work.students = students
        elif any(len(roster.alike(person.name)) > 1 for person in work.sender.people):
            work.doubt = "Several have this name, and no number can be trusted."


def _has_anothers_number(person: Student, roster: Roster) -> bool:
    """If so, Moodle's worksheet is for another assignment. Teams have numbers of their own."""
    holders = {one for one in roster.called(person.number) if one.number == person.number}
    is_team = letters(person.name) in roster.teams
    return bool(holders) and not is_team and holders.isdisjoint(in_roster(person, roster))


def in_roster(person: Student, roster: Roster) -> list[Student]:
    """The student, or the team, whom a system's name and id can only mean."""
    if person.system == MOODLE and letters(person.name) in roster.teams:
        return roster.teams[letters(person.name)]
    by_name, by_id = roster.alike(person.name), roster.called(person.tag)
    is_canvas = person.system == roster.students[0].system == CANVAS
    if person.system == MOODLE:  # the number may be a team's, or from another assignment
        by_id = {student for student in by_id if student.number == person.number}
        by_name |= roster.alike(f"{person.name} {person.number}")  # 'Participant 12' is anonymous
    found = (roster.called(person.email) if person.email else set()) or by_id & by_name
    if not found and is_canvas:  # it names a group's files after the group
        found = set() if by_name else {student for student in by_id if student.id == person.id}
    elif not found:  # a short number may be an id in both places by chance
        found = by_name if re.fullmatch(r"\d{,4}", person.id) else by_name | by_id
    return [*found] if len(found) == 1 else []
