"""`course totals`: join the marks of a term's results folders into one table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from course_lib.errors import Refusal
from course_lib.teaching.assignment import which_lessons
from course_lib.teaching.marks.old_folders import record_in
from course_lib.teaching.marks.record import GRADES, Mark, Record, by_student, counted
from course_lib.teaching.reports.folder import OUR_FILES, THEIR_FILES
from course_lib.teaching.roster import Student, name_keys, spelling
from course_lib.teaching.submissions.strays import STRAYS, read_strays
from course_lib.teaching.tables import rounded, write_table

Person = dict[Path, Student]  # as each folder knows them


def totals(folders: Sequence[Path], out: Path) -> Iterator[str]:
    """Write the table, and yield what the instructor should know about it."""
    if (out.parent / GRADES).exists() and out.name in OUR_FILES + THEIR_FILES:
        raise Refusal(f"{out} is part of a results folder. Give another file as --out.")
    records = {folder: record_in(folder) for folder in folders}
    for folder, record in records.items():
        yield from _check(folder, record)
    titles = sorted({"/".join(choice) for record in records.values() for choice in record.choices})
    people, table = _labelled(_people(records)), list[list[object]]()
    for name, person in sorted(people.items(), key=lambda pair: pair[0].casefold()):
        marks, remarks = _counted(person, records)
        scores = [marks[title].score if title in marks else None for title in titles]
        is_pending = any(mark.unmarked for mark in marks.values())
        table.append([name, *scores, None if is_pending else rounded(sum(filter(None, scores)))])
        yield from (f"{name}: {remark}" for remark in remarks)
    yield from _doubts(people)
    write_table(out, [["student", *titles, "total"], *table])
    yield f"Totals: {out} (students: {len(table)}; lessons: {', '.join(titles)})"


def _check(folder: Path, record: Record) -> Iterator[str]:
    if not (folder / GRADES).is_file():
        raise Refusal(f"{folder} is not a results folder: it has no {GRADES}.")
    if not record.choices:
        lessons = sorted({mark.lesson for mark in record.marks if mark.points or mark.score})
        raise Refusal(which_lessons(lessons, "DOWNLOAD", folder))
    for file in (folder / name for name in THEIR_FILES):
        if file.exists() and file.stat().st_mtime > (folder / GRADES).stat().st_mtime:
            yield f"{file} was changed after the last `course grade`. Run that again."
    if not all(stray.student for stray in read_strays(folder)):
        yield f"{folder / STRAYS} lists work that is nobody's yet, and counts nowhere."


def _people(records: Mapping[Path, Record]) -> list[Person]:
    entries = [(folder, one) for folder in records for one in by_student(records[folder].marks)]
    namesakes = defaultdict(list)
    for folder, student in entries:
        namesakes[spelling(student.name)].append((folder, student))
    people: list[Person] = []
    person_with: dict[object, Person] = {}
    for folder, student in entries:
        keys = _ids(student) or _by_name(student, namesakes[spelling(student.name)])
        person = next((person_with[key] for key in keys if key in person_with), {})
        if not person or folder in person:
            people.append(person := {})
        person[folder] = student
        person_with |= dict.fromkeys(keys, person)
    return people


def _ids(student: Student) -> list[object]:
    """Two systems may give one id to two people, so between systems the name must agree too."""
    givers = [student.system, *sorted(name_keys(student.name))] if student.id else []
    addresses = [student.email.lower()] if student.email else []
    return [*((giver, student.id) for giver in givers), *addresses]


def _by_name(student: Student, namesakes: list[tuple[Path, Student]]) -> list[object]:
    """Whoever has no id is known by name, unless there is a sign that two people share it."""
    known = [one for _, one in namesakes if _ids(one)]
    sections = {one.section.casefold() for _, one in namesakes if not _ids(one)} - {""}
    share_a_folder = len(dict(namesakes)) < len(namesakes)
    name, section = spelling(student.name), student.section.casefold()
    if share_a_folder or len(sections) > 1 or len({one.id or one.email for one in known}) > 1:
        return [("section", name, section)] if section else []
    return _ids(known[0]) if known else [name]


def _labelled(people: list[Person]) -> dict[str, Person]:
    """A gradebook's 'King, Ada' is preferred to a download's 'kingada'."""
    names = [max((one.name for one in p.values()), key=lambda name: " " in name) for p in people]
    uses, found = Counter(map(spelling, names)), {}
    for name, person in zip(names, people):
        (folder, student), *_ = person.items()
        tag = student.id or student.email or student.section or f"{student.number} in {folder}"
        label = f"{name} ({tag.strip()})" if uses[spelling(name)] > 1 else name
        found[f"{label} in {folder}" if label in found else label] = person
    return found


def _doubts(people: dict[str, Person]) -> Iterator[str]:
    """Rows of one name may be one person's, unless a folder has them both."""
    keys = {label: name_keys(min(person.values()).name) for label, person in people.items()}
    for label, person in people.items():
        alike = [one for one in people if keys[one] & keys[label]]
        if rivals := [one for one in alike if person.keys().isdisjoint(people[one])]:
            yield f"{label}: kept apart from {' and '.join(rivals)}, who may be the same."


def _counted(person: Person, records: Mapping[Path, Record]) -> tuple[dict[str, Mark], list[str]]:
    """A lesson counts only in a folder for which it was set. Of two marks, the first counts."""
    marks: dict[str, Mark] = {}
    remarks = []
    for folder, student in person.items():
        own, choices = by_student(records[folder].marks)[student], records[folder].choices
        for mark in own:
            if mark.score is None and not mark.is_absent:
                remarks.append(f"{mark.lesson or 'a file'} in {folder} is {mark.status}.")
            elif mark.score and not any(mark.lesson in choice for choice in choices):
                remarks.append(f"{mark.lesson} in {folder} is left out: it was not set there.")
        for choice in choices:
            title, best = "/".join(choice), counted(own, choice)
            earlier = (marks[one] for one in marks if set(one.split("/")) & set(choice))
            if best and not any(mark.score is not None or mark.unmarked for mark in earlier):
                marks[title] = best
            elif best and best.score is not None:
                remarks.append(f"{title} in {folder} has {best.score}, but the first mark counts.")
    return marks, remarks
