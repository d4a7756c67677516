"""Find each student's rows in a gradebook. Where there is doubt, the student has none."""

from collections import Counter, defaultdict
from collections.abc import Collection

from course_lib.teaching.gradebooks.gradebook_file import Gradebook, Person
from course_lib.teaching.submissions.downloads import CANVAS, MOODLE, Student
from course_lib.teaching.submissions.names import name_keys, words

Matches = dict[Student, list[Person]]  # a team has several people


def match(book: Gradebook, students: Collection[Student]) -> Matches:
    """By number or team, or else by a name, login or address that fits one row and one student."""
    fitting, teams = _fitting_names(book, students), _teams(book, students)
    sure: Matches = {}
    for student in students:
        own = [p for p in book.people if p.number == student.id and student.system == book.system]
        if members := teams.get(_team_key(student.own_name)):
            sure[student] = members
        elif own and _is_own_number(book, student, own[0], fitting[student], bool(teams)):
            sure[student] = own
    # A Canvas number is for life, so a stranger's is no match. Moodle's change with the assignment.
    rest = [s for s in students if s not in sure and not s.system == book.system == CANVAS]
    likely = {student: fitting[student] for student in rest}
    sure_claims, claims = _claims(sure), _claims(sure | likely)
    found = {s: own for s, own in sure.items() if all(sure_claims[one] == 1 for one in own)}
    return found | {s: own for s, own in likely.items() if [claims[one] for one in own] == [1]}


def _claims(matches: Matches) -> Counter[Person]:
    return Counter(person for people in matches.values() for person in people)


def _is_own_number(
    book: Gradebook, student: Student, person: Person, fitting: list[Person], has_teams: bool
) -> bool:
    """A number may be a group's, or from another assignment, so the name must not gainsay it."""
    if fitting or has_teams:
        return person in fitting
    if book.system == CANVAS:  # it names the files of a group after the group
        return True
    name = _latin_words(student.own_name)
    is_anonymous = name == _latin_words(person.row[book.column("identifier") or 0])
    return is_anonymous or name <= _latin_words(person.name) or name >= _latin_words(person.name)


def _latin_words(name: str) -> set[str]:
    """Only these can be compared, since a spreadsheet's old encoding garbles the others."""
    return {word for word in words(name) if word.isascii() and word.isalpha()}


def _fitting_names(book: Gradebook, students: Collection[Student]) -> Matches:
    """The people whom each student's name may mean. Of namesakes, those in the right section."""
    owners: dict[str, set[Person]] = defaultdict(set)
    for person in book.people:
        short_logins = [login.partition("@")[0] for login in person.logins]
        for name in [person.name, *person.logins, *short_logins]:
            for key in name_keys(name):
                owners[key].add(person)
    found = {}
    for student in students:
        people = list({person for key in name_keys(student.own_name) for person in owners[key]})
        if not student.system:  # a file may be named after its owner's number, but not a team's
            people += [p for p in book.people if p.number == student.name and p not in people]
        near = [one for one in people if _is_in(student.section, book.cell(one.row, "section"))]
        found[student] = near or people
    return found


def _is_in(section: str, cell: str) -> bool:
    """Does the cell, such as 'A' or 'CS 101 Section A', name the folder 'Section A'?"""
    folder, listed = words(section), words(cell)
    return bool(folder) and (listed == folder[1:] or listed[-len(folder) :] == folder)


def _teams(book: Gradebook, students: Collection[Student]) -> dict[str, list[Person]]:
    """The members of each group, if this is Moodle's worksheet for work that teams hand in."""
    place = _group_column(book, students) if book.system == MOODLE else None
    teams: dict[str, list[Person]] = defaultdict(list)
    if place is not None:
        for person in book.people:
            teams[_team_key(person.row[place])].append(person)
    teams.pop("", None)
    return teams


def _group_column(book: Gradebook, students: Collection[Student]) -> int | None:
    """In another language it is the one between name and grade that has the download's names."""
    if book.column("identifier") is not None:
        return book.column("group", "team")
    names = {_team_key(student.own_name) for student in students if student.system == MOODLE}
    places = reversed(range(2, book.moodle_columns()[0]))
    return next((n for n in places if any(_team_key(p.row[n]) in names for p in book.people)), None)


def _team_key(name: str) -> str:
    """Moodle leaves some punctuation out of a file's name."""
    return "".join(words(name))
