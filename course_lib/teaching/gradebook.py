"""A Canvas export or a Moodle grading worksheet: who is in it, and which column is which."""

import re
from itertools import takewhile
from pathlib import Path

from course_lib.teaching.roster import CANVAS, MOODLE, Roster, Student, letters
from course_lib.teaching.tables import Row, Table, number_in, plain_title

ASSIGNMENT = re.compile(r"(.*?)\s*[(（]\d+[)）]\s*")  # how Canvas heads an assignment's column
_PARTICIPANT = re.compile(r"[^\d,;\t]+?(\d+)\s*")  # 'Participant 12', in any language
# The end of Moodle's 'Submitted for grading - 2 days 3 hours late'.
_LATE = re.compile(r"- '?(\d[^-\n]*?)'? (late|später|laat|atrasado|tard)\b")
_NEITHER = (
    "it is neither a Canvas export (with columns Student and ID) "
    "nor a Moodle grading worksheet (with Identifier and Grade)"
)


class Gradebook(Table):
    def __init__(self, path: Path, errors: str = "strict") -> None:
        super().__init__(path, _is_header, _NEITHER, errors)
        self.system = CANVAS if _is_canvas(list(map(plain_title, self.header))) else MOODLE
        self.roster = Roster()
        self.row_of: dict[Student, Row] = {}
        for line, row in self.rows.items():
            if student := self._student_in(row):
                if student in self.row_of or any(row[len(self.header) :]):
                    raise self.fault(f"line {line} repeats a student, or has too many cells")
                titles = "sis user id", "sis login id", "username"
                self.row_of[self.roster.add(student, *(self.cell(row, t) for t in titles))] = row
        if not self.row_of:
            raise self.fault("it lists no students")
        if self.system == MOODLE:
            self._read_teams()

    def _student_in(self, row: Row) -> Student | None:
        first = self.cell(row, "firstname", "first name")
        last = self.cell(row, "lastname", "last name", "surname")
        name = self.cell(row, "student", "full name", "student name") or f"{first} {last}".strip()
        email = next((cell.strip() for cell in row if re.fullmatch(r"\s*\S+@\S+\s*", cell)), "")
        if self.system == CANVAS:
            id_, section = self.cell(row, "id").removesuffix(".0"), self.cell(row, "section")
            return Student(name or row[0].strip(), id_, CANVAS, section, email) if id_ else None
        if not (found := _PARTICIPANT.fullmatch(row[self.column("identifier") or 0])):
            return None
        name = name or self.cell(row, "identifier") or row[1].strip()  # anonymous, or not English
        id_ = self.cell(row, "id number") or self.cell(row, "username") or email
        return Student(name, id_, MOODLE, "", email, found[1])

    def _read_teams(self) -> None:
        """In another language, any column between the name and the grade may be the group."""
        places = range(2, self.moodle_columns()[0])
        if self.column("identifier") is not None:
            group = self.column("group", "team")
            places = range(0) if group is None else range(group, group + 1)
        for student, row in self.row_of.items():
            for team in {letters(row[place]) for place in places} - {""}:
                self.roster.teams[team].append(student)

    def moodle_columns(self) -> tuple[int, int | None]:
        """The grade's, and after it the maximum's, which in any language is one number for all."""
        if self.column("scale") is not None:
            raise self.fault(
                "it is graded on a Scale, and Moodle would skip numbers. "
                "Set the assignment's grade type to Point, and download the worksheet again"
            )
        if (grade := self.column("grade")) is not None:
            return grade, self.column("maximum grade", "max grade", "maximum")
        for place in reversed(range(3, len(self.header))):
            values = {row[place].strip() for row in self.row_of.values()}
            if len(values) == 1 and number_in(values.pop()):
                return place - 1, place
        raise self.fault("it has no Grade column with a numeric maximum beside it, as on a scale")

    def comments_column(self) -> int | None:
        """That of Moodle's 'Feedback comments', which is there if the assignment takes them."""
        places = range(self.moodle_columns()[0], len(self.header)) if self.system == MOODLE else []
        return next((n for n in places if re.search("[ck]omm?ent", self.header[n], re.I)), None)

    def lateness(self, student: Student) -> str:
        """'2 days 3 hours', if Moodle's Status says that the work was so late."""
        row = self.row_of.get(student, []) if self.system == MOODLE else []
        found = row and _LATE.search("\n".join(row[: self.moodle_columns()[0]]))
        return found[1] if found else ""

    def points_possible(self) -> Row | None:
        """Canvas's row of maximums. In any language it has no ID, and comes before the students."""
        english = (row for row in self.rows.values() if "points possible" in map(plain_title, row))
        above = takewhile(lambda row: not self._student_in(row), self.rows.values())
        labelled = (row for row in above if row[0].strip() or any(map(number_in, row)))
        return next(english, None) or next(labelled, None)


def _is_header(titles: Row, below: Row) -> bool:
    is_translated_moodle = sum(map(bool, titles)) > 4 and bool(_PARTICIPANT.fullmatch(below[0]))
    return (
        _is_canvas(titles) or ("identifier" in titles and len(titles) > 1) or is_translated_moodle
    )


def _is_canvas(titles: Row) -> bool:
    has_own_titles = not {"student", "section", "lastname", "sis login id"}.isdisjoint(titles)
    return "id" in titles and (has_own_titles or any(map(ASSIGNMENT.fullmatch, titles)))
