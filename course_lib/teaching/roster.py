"""The roster: the students of a class, and the names and ids by which each can be looked up."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import Refusal
from course_lib.teaching.tables import read_table

CANVAS, MOODLE = "Canvas", "Moodle"


class Student(NamedTuple):
    name: str
    id: str = ""  # stays the same all term
    system: str = ""  # the one that gave the id
    section: str = ""
    email: str = ""
    number: str = ""  # Moodle's, which is for one assignment only

    @property
    def tag(self) -> str:
        """What tells the student from a namesake."""
        return self.number or self.id or self.section or self.email


class Roster:
    def __init__(self) -> None:
        self.students: list[Student] = []
        self.teams: dict[str, list[Student]] = defaultdict(list)  # by the `letters` of their names
        self._by_spelling: dict[str, set[Student]] = defaultdict(set)
        self._by_letters: dict[str, set[Student]] = defaultdict(set)

    def add(self, student: Student, *logins: str) -> Student:
        if student not in self._by_spelling[spelling(student.name)]:
            self.students.append(student)
        known_as = [student.name, student.id, student.number, student.email, *logins]
        for text in filter(None, known_as):
            self._by_spelling[spelling(text)].add(student)
            self._by_spelling[spelling(text.partition("@")[0])].add(student)
        for key in name_keys(student.name):
            self._by_letters[key].add(student)
        return student

    def called(self, text: str) -> set[Student]:
        """All who have this name, id, login or address. 'Wei Li (12)' is one of the Wei Lis."""
        if found := self._by_spelling.get(spelling(text)):
            return set(found)
        if tagged := re.fullmatch(r"(.+) \((.+)\)", text):
            return {s for s in self.called(tagged[1]) if tagged[2] in (s.tag, s.id, s.section)}
        return self.alike(text)

    def meant_by(self, text: str) -> list[Student]:
        """The one student or team that the instructor names."""
        found = self.called(text)
        labelled = [student for student in found if self.label(student) == text]
        if len(found) > 1 and len(labelled) != 1:
            options = " or ".join(sorted(map(self.label, found)))
            raise Refusal(f"“{text}” may be {options}. Say which.")
        if not found and letters(text) not in self.teams:
            raise Refusal(f"No student is called “{text}” in this run. Mend or delete the row.")
        return labelled or [*found] or self.teams[letters(text)]

    def alike(self, name: str) -> set[Student]:
        """All who have this name, but for its accents, its spaces and the order of its parts."""
        return {student for key in name_keys(name) for student in self._by_letters.get(key, ())}

    def label(self, student: Student) -> str:
        """A name that nobody else in the class has."""
        is_shared = len(self.called(student.name)) > 1 and student.tag
        return f"{student.name} ({student.tag})" if is_shared else student.name


def read_roster(path: Path) -> Roster:
    """The class in the instructor's own CSV file."""
    table, roster = read_table(path, "name"), Roster()
    first_lines: dict[object, int] = {}
    for line, row in table.rows.items():
        name, id_, section, email = (table.cell(row, t) for t in ("name", "id", "section", "email"))
        if not name:
            raise table.fault(f"line {line} has no name")
        if any(row[len(table.header) :]):
            raise table.fault(f"line {line} has too many cells. Put quotation marks around a name")
        if (
            first := first_lines.setdefault(id_ or email or (spelling(name), section), line)
        ) < line:
            raise table.fault(f"lines {first} and {line} are one student. Give each their own id")
        roster.add(Student(name, id_.removesuffix(".0"), "roster", section, email))
    if not roster.students:
        raise table.fault("it lists no students")
    return roster


def spelling(name: str) -> str:
    """What 'King, Ada' and 'ada_king' have in common. Accents stay, for they tell names apart."""
    last, _, first = unicodedata.normalize("NFC", name).casefold().partition(",")
    return re.sub(r"[\s_.-]+", " ", f"{first} {last}").strip()


def words(text: str) -> list[str]:
    """['nunez', 'jose'] from 'Núñez, José'."""
    plain = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(plain).casefold())


def letters(text: str) -> str:
    return "".join(words(text))


def name_keys(name: str) -> set[str]:
    """'Núñez, José', 'jose_nunez' and 'nunezjose' all have a key in common."""
    parts = words(name)
    return {"".join(parts[n:] + parts[:n]) for n in range(len(parts))}
