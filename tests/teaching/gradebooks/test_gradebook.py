"""Reading a gradebook, finding its column and rows, and filling it in."""

import csv
import io
from zipfile import ZipFile

import pytest

from tests.teaching.classes import ADJUSTMENTS, FULL, HALF, NEXT, column, graded, moodle, strays
from tests.teaching.making import BLANK, table, write

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),Lesson 1 (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,6.00,(read only)
"Núñez, José",101,007,jn@example.edu,A,17.00,,85
"Li, Wei",102,008,wl1,A,,,
"Li, Wei",103,009,wl2,B,,1.00,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Feedback comments
Participant 11,José Núñez,jn@example.edu,Submitted,,100.00,Good
Participant 12,Wei Li,wl@example.edu,Submitted,,100.00,
"""
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in11;José Núñez;jn@example.edu;Abgegeben;;12,50;-
Teilnehmer/in12;Wei Li;wl@example.edu;Abgegeben - 2 Tage später;;12,50;-
"""
TEAMS = """\
Participant 11,Ann,-,Team A,,6.00
Participant 12,Bo,-,Team B,,6.00
Participant 13,Cy,-,Team A,,6.00
Participant 14,Di,-,Team D,,6.00
"""


def fill(folder, book, files=None, options=""):
    return graded(folder, files, f"--gradebook book.csv {options}", book=book)


def filled(folder, title="Lesson 1 (72)"):
    """The students' cells in the copy."""
    rows = table(folder / "out/gradebook.csv")
    return [row[title] for row in rows if row.get("ID") != ""]


def copy(folder):
    return (folder / "out/gradebook.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("encoding", "delimiter", "newline", "above"),
    [
        ("utf-8", ",", "\n", ""),
        ("utf-8-sig", ";", "\r\n", "sep=;\r\n"),
        ("utf-16", "\t", "\r\n", "Autumn term\r\n\r\n"),
    ],
)
@pytest.mark.parametrize(
    ("text", "before", "after"),
    [(CANVAS, "17.00,,", "17.00,3,"), (MOODLE, "Submitted,,", "Submitted,50,")],
    ids=["Canvas", "Moodle"],
)
def test_only_the_score_changes(tmp_path, text, before, after, encoding, delimiter, newline, above):
    def saved(text):
        out = io.StringIO()
        writer = csv.writer(out, delimiter=delimiter, lineterminator=newline)
        writer.writerows(csv.reader(text.splitlines()))
        return (above + out.getvalue()).encode(encoding)

    fill(tmp_path, saved(text), {"José Núñez.ipynb": HALF})
    assert (tmp_path / "out/gradebook.csv").read_bytes() == saved(text.replace(before, after, 1))
    assert (tmp_path / "book.csv").read_bytes() == saved(text)


@pytest.mark.parametrize(
    "text",
    [
        "LastName,FirstName,ID,Section,Lesson 1 (7)\nPoints Possible,,,,12\nKing,Ada,1,A,\n",
        'Estudiante,ID,Sección,Lesson 1 (7)\n,,,Manual\n  Puntos posibles,,,12\n"King, Ada",1,A,\n',
        'Student, ID, Section, Lesson 1（7）\nPoints Possible,,,12 pts\n\n"King, Ada", 1.0, "A"\n',
        "Identifier,First name,Last name,Grade,Maximum grade\nParticipant 1,Ada,King,,12\n",
    ],
)
def test_other_exports_are_matched_and_scaled(tmp_path, text):
    fill(tmp_path, text, {"ada_king.ipynb": HALF})
    assert ",6" in copy(tmp_path).splitlines()[-1]


def test_a_localised_worksheet_gets_its_own_decimal_mark(tmp_path):
    write(tmp_path, {"out/adjustments.csv": ADJUSTMENTS + "11,1,,,0.5,"})
    said = fill(tmp_path, GERMAN, {moodle("José Núñez", 11): HALF, moodle("Wei Li", 12): FULL})
    assert [line.split(";")[4] for line in copy(tmp_path).splitlines()[1:]] == ["3,13", "12,5"]
    assert "Wei Li: Handed in late (2 Tage)." in said.stdout


def test_a_section_or_a_login_tells_namesakes_apart(tmp_path):
    files = {"Section A/Wei Li.ipynb": HALF, "wl2.ipynb": FULL, "007.ipynb": BLANK}
    fill(tmp_path, CANVAS.replace("1.00", ""), files | {"Wei Li.ipynb": FULL})
    assert (filled(tmp_path), strays(tmp_path)) == (["0", "3", "6"], ["Wei Li.ipynb"])


@pytest.mark.parametrize(
    "header",
    [
        "Identifier,Full name,Status,Group,Grade,Maximum Grade",
        "ID,Name,Status,Gruppe,Grade,Bestwertung",
    ],
)
def test_a_teams_mark_goes_to_its_members_and_not_to_its_number(tmp_path, header):
    files = {moodle("Team A", 12): FULL, moodle("Team B", 11): HALF, moodle("Gone", 14): FULL}
    fill(tmp_path, f"{header}\n{TEAMS}", files)
    assert column(tmp_path / "out/gradebook.csv", "Grade") == ["6", "3", "6", ""]
    assert len(ZipFile(tmp_path / "out/feedback.zip").namelist()) == 2
    write(tmp_path, {"out/adjustments.csv": ADJUSTMENTS + "Team A,1,,,0.5,\nCy,1,first_run,0,,Ill"})
    assert "send their pages yourself: Ann; Cy." in graded(tmp_path).stdout
    assert column(tmp_path / "out/gradebook.csv", "Grade") == ["3", "3", "2.5", ""]


@pytest.mark.parametrize(
    ("book", "file", "grades"),
    [
        (MOODLE, moodle("Wei Li", 11), ["", "100"]),  # the number is from another assignment
        (MOODLE, moodle("Ann Li", 12), None),
        (MOODLE, "ann_12_901_x.ipynb", None),
        (
            "Identifier,Grade\nParticipant 11,\nParticipant 12,",
            moodle("Participant", 12),
            ["", "6"],
        ),
        (CANVAS, "nunezjose_102_901_x.ipynb", None),
        (CANVAS, "nunezjose_999_901_x.ipynb", None),
    ],
)
def test_a_number_counts_only_if_the_name_allows(tmp_path, book, file, grades):
    done = fill(tmp_path, book, {file: FULL})
    assert filled(tmp_path, "Grade") == grades if grades else "strays.csv" in done.stderr


@pytest.mark.parametrize("options", ["", "--overwrite"])
@pytest.mark.parametrize("old", ["0", "EX"])
def test_a_filled_cell_is_kept_unless_asked_and_the_difference_is_told(tmp_path, old, options):
    said = fill(tmp_path, CANVAS.replace("1.00", old), {"wl2.ipynb": FULL}, options).stdout
    is_replaced = options and old.isdigit()
    assert filled(tmp_path)[2] == ("6" if is_replaced else old)
    assert f"Li, Wei (103): {'replaced' if is_replaced else 'kept'} {old}" in said


def test_an_appeal_updates_our_cell_in_our_column_and_no_mark_of_the_instructors(tmp_path):
    book = "Student,ID,Homework (7){}\nAnn,1,{}\nBo,2,{}\nCy,3,{}\n".format
    fill(tmp_path, book("", "", "", ""), {"Ann.ipynb": HALF, "Bo.ipynb": BLANK, "Cy.ipynb": FULL})
    assert filled(tmp_path, "Homework (7)") == ["3", "0", "6"]
    for points in 2, 2.5:  # the first of these is never uploaded
        write(tmp_path, {"out/adjustments.csv": ADJUSTMENTS + f"Ann,1,check_row,{points},,"})
        said = fill(tmp_path, book(",Next week (8)", "3.00,", "4.00,", "6.00,")).stdout
    assert copy(tmp_path) == book(",Next week (8)", "5.5,", "4.00,", "6.00,")
    assert "Bo: kept 4.00, though the score is 0." in said
    fill(tmp_path, book("", "5.50", "4.00", "6.00"))
    assert "Ann: kept 3.00" in fill(tmp_path, book("", "3.00", "4.00", "6.00")).stdout


def test_a_mark_that_was_typed_in_is_not_ours_for_being_equal(tmp_path):
    book = "Student,ID,Lesson 1 (72)\nAnn,1,3"
    fill(tmp_path, book, {"Ann.ipynb": HALF})
    fill(tmp_path, book, {"Ann.ipynb": FULL})
    assert filled(tmp_path) == ["3"]


@pytest.mark.parametrize(
    "rest",
    [
        "Homework (7)\nAda,1,\nBo,2,9",
        "Lesson 2 (7)\nAda,1,",
        "Check row quiz (7),Essay (8)\nAda,1,,",
        "Lesson 1 (7),Lesson 01 (8)\nAda,1,,",
        "Section\nAda,1,A",
    ],
)
def test_no_column_is_guessed_or_made_unless_it_is_named(tmp_path, rest):
    refused = fill(tmp_path, f"Student,ID,{rest}", {"Ada.ipynb": FULL})
    assert (refused.exit_code, "--out out --column TITLE" in refused.stderr) == (1, True)
    assert not (tmp_path / "out/gradebook.csv").exists()
    assert "“Week 1” is new" in graded(tmp_path, {}, "--column 'Week 1'").stdout
    assert filled(tmp_path, "Week 1")[0] == "6"


def test_each_lesson_goes_to_the_assignment_of_its_name(tmp_path):
    book = "Student,ID,Lesson 2 (7),Lesson 12 (8),Lesson 1: check_row (9)\nAda,1,,,\n"
    fill(tmp_path, book, {"Ada/1.ipynb": HALF, "Ada/2.ipynb": NEXT}, "--lesson 1 --lesson 2")
    assert copy(tmp_path).endswith("Ada,1,7,,3\n")


@pytest.mark.parametrize(("maximum", "score"), [('"1,000.00"', "500"), ('"1.000,00"', "500")])
def test_a_maximum_is_read_however_it_is_written(tmp_path, maximum, score):
    fill(tmp_path, CANVAS.replace("6.00", maximum), {"jn.ipynb": HALF})
    assert filled(tmp_path)[0] == score


def test_moodle_is_given_what_it_will_take(tmp_path):
    write(tmp_path, {"out/adjustments.csv": ADJUSTMENTS + "12,1,,,1.5,Bonus <3"})
    said = fill(tmp_path, MOODLE, {"jn.ipynb": BLANK, "wl.ipynb": FULL}).stdout
    assert filled(tmp_path, "Grade") == ["0", "100"]
    assert "would skip 150" in said
    assert "José Núñez: Moodle may skip a score of 0" in said
    assert "before feedback.zip" in said
    own, ours = filled(tmp_path, "Feedback comments")
    assert (own, ours[-12:]) == ("Good", "Bonus &lt;3.")
    write(tmp_path, {"out/adjustments.csv": ""})
    fill(tmp_path, copy(tmp_path), {"wl.ipynb": HALF})
    assert filled(tmp_path, "Grade") == ["0", "50"]
    assert filled(tmp_path, "Feedback comments")[1].endswith(
        "3 of 6 points. Points lost in: check_row."
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "neither a Canvas"),
        ("name,mark\nAda,1\n", "neither a Canvas"),
        (b"PK\3\4", "workbook"),
        (CANVAS.encode("cp1252"), "line 4 is not in UTF-8"),
        ("Student,ID,Section\n", "no students"),
        ("Identifier,Full name\nParticipant 1,Ada\n", "no Grade column"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("100.00", '"1\n2"'), "Scale"),
        (GERMAN.replace("12,50", '"gut\nschlecht"'), "scale"),
        (CANVAS.replace('José"', "José"), "line 4"),
        *((CANVAS.replace("6.00", n), "can't be scaled") for n in ["", "0", '"1,000"', "-5"]),
        (MOODLE.replace("100.00", "50", 1), "can't be scaled"),
    ],
    ids=range(14),
)
def test_a_gradebook_that_cannot_be_filled_is_refused_before_any_work(tmp_path, content, reason):
    assert reason in fill(tmp_path, content, {"jn.ipynb": FULL}).stderr
    assert not (tmp_path / "out/grades.csv").exists()
