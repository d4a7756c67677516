import csv
import io

import pytest

from course_lib.teaching.gradebooks.gradebook import fill, named_column
from course_lib.teaching.gradebooks.gradebook_file import read_gradebook
from course_lib.teaching.grading.batch import Result
from course_lib.teaching.grading.grader import Mark
from course_lib.teaching.submissions.collect import Submission
from course_lib.teaching.submissions.notebook_file import Unreadable
from course_lib.teaching.submissions.students import Student
from tests.teaching.making import LESSON

SECOND = "02_letters_to_digits"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),Lesson 1 (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,6.00,(read only)
"Núñez, José",101,007,jn@example.edu,A,17.00,,85
"Li, Wei",102,008,wl1,A,,,
"Li, Wei",103,009,wl2,A,,1.00,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade)
Participant 11,José Núñez,jn@example.edu,Submitted,,100.00,-
Participant 12,Wei Li,wl@example.edu,Submitted,,100.00,-
"""
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in11;José Núñez;jn@example.edu;Abgegeben;;10,00;-
Teilnehmer/in12;Wei Li;wl@example.edu;Abgegeben;;10,00;-
"""


def result(name, score, number="", lesson=LESSON):
    submission = Submission((name,), lesson, student=Student(name, number))
    if score is None:
        return Result(submission, problem="the file is empty")
    return Result(submission, [Mark("f", score, 9, "wrong", "", "", "", "")])


@pytest.fixture
def read(tmp_path):
    def reader(content):
        path = tmp_path / "book.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_gradebook(path)

    return reader


def scores(book, title):
    return [row[book.header.index(title)] for _, row in book.people()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("delimiter", "newline", "above"),
    [(",", "\n", ""), (";", "\r\n", "sep=;\r\n"), ("\t", "\r\n", "Autumn term\r\n\r\n")],
)
@pytest.mark.parametrize(
    ("text", "number", "before", "after"),
    [(CANVAS, "101", "17.00,,", "17.00,3,"), (MOODLE, "11", "Submitted,,", "Submitted,50,")],
    ids=["Canvas", "Moodle"],
)
def test_only_the_score_changes(
    read, text, number, before, after, encoding, delimiter, newline, above
):
    def saved(text):
        out = io.StringIO()
        writer = csv.writer(out, delimiter=delimiter, lineterminator=newline)
        writer.writerows(csv.reader(text.splitlines()))
        return (above + out.getvalue()).encode(encoding)

    book = read(saved(text))
    fill(book, [result("anyone", 3, number)], [], None)
    assert book.to_bytes() == saved(text.replace(before, after, 1))


def test_spaces_and_numbers_that_a_spreadsheet_has_touched_do_no_harm(read):
    book = read('Student, ID, Section, Lesson 1（7）\n\n"King, Ada", 101.0, "A, B"\n')
    fill(book, [result("x", 4, "101")], [], None)
    assert book.people() == [("101", ["King, Ada", "101.0", "A, B", "4"])]


def test_a_localised_worksheet_gets_scaled_scores_with_its_own_decimal_mark(read):
    book = read(GERMAN)
    told = fill(book, [result("x", 4, "11"), result("y", 0, "12")], [], None)
    assert scores(book, "Bewertung") == ["6,67", "0"]
    assert told == [f"Column “Bewertung” has {LESSON}, scaled from 6 to 10."]


@pytest.mark.parametrize("name", ["jose_nunez", "NÚÑEZ, José", "nunezjose", "jn", "007", "101"])
def test_without_a_number_a_name_or_login_will_do(read, name):
    book = read(CANVAS)
    fill(book, [result(name, 5)], [], None)
    assert scores(book, "Lesson 1 (72)") == ["5", "", "1.00"]


def test_doubt_writes_nothing_and_is_listed(read):
    book = read(CANVAS)
    doubtful = [
        result("Wei Li", 6),
        result("jn", 6),
        result("Jose Nunez", 2),
        result("wl1", 6, "9"),
    ]
    told = fill(book, [*doubtful, result("liwei", None, "103")], [], None)
    assert book.to_bytes().decode() == CANVAS
    assert told[1:] == [
        "No score, so left as it was: liwei.",
        "Unmatched submissions: Wei Li; jn; Jose Nunez; wl1.",
        "Unmatched gradebook rows: Núñez, José; Li, Wei.",
    ]


def test_canvas_gets_a_new_column_for_a_lesson_that_has_none(read):
    book = read(CANVAS)
    fill(book, [result("jn", 6), result("jn", 2, lesson=SECOND)], [], None)
    assert scores(book, SECOND) == ["2", "", ""]
    assert scores(book, "Essay (71)") == ["17.00", "", ""]
    assert float(book.points_possible()[-1]) > 2


def test_the_only_assignment_is_used_if_it_is_empty(read):
    for old, expected in ("", ["5"]), ("9", ["9"]):
        book = read(f"Student,ID,Section,Homework (7)\nAda,1,A,{old}\n")
        fill(book, [result("ada", 5)], [], None)
        assert scores(book, "Homework (7)") == expected


def test_a_column_can_be_named(read):
    book = read(CANVAS)
    fill(book, [result("wl1", 3)], [], named_column(book, "essay"))
    assert scores(book, "Essay (71)") == ["17.00", "10", ""]
    with pytest.raises(Unreadable, match=r"Quiz.*Essay"):
        named_column(book, "Quiz")


def test_one_students_extra_lesson_lowers_nobodys_grade(read):
    results = [result(name, 6) for name in ("jn", "wl", "cy")] + [result("jn", 1, lesson=SECOND)]
    book = read(MOODLE)
    assert f"Lessons left out (choose with --lesson): {SECOND}." in fill(book, results, [], None)
    assert scores(book, "Grade") == ["100", "100"]
    fill(book, results, [LESSON, SECOND], None)
    both, one = map(float, scores(book, "Grade"))
    assert both / one == pytest.approx(7 / 6, abs=0.01)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "neither a Canvas"),
        ("name,mark\nAda,1\n", "neither a Canvas"),
        (b"PK\3\4", "save it as CSV"),
        ("Student,ID,Section\n", "no students"),
        ("Identifier,Full name\nParticipant 1,Ada\n", "no Grade column"),
        (CANVAS.replace('José"', "José"), "line 5"),
    ],
)
def test_a_file_that_is_no_gradebook_is_refused(read, content, reason):
    with pytest.raises(Unreadable, match=reason):
        read(content)
