"""Whose each file is."""

import os

import pytest

from tests.teaching.classes import FULL, HALF, NEXT, column, graded, moodle, run, scores, strays
from tests.teaching.making import BLANK, LESSON, table, write, zipped

BB = "_attempt_2026-03-01-10-00-0"
ROSTER = """\
name,id,section,email
Ada King,20260001,Monday,ak@example.edu
Alex Kim,20260002,Monday,
Alex Kim,20260003,Tuesday,
王小明,20260004,Monday,
José Núñez,101,Tuesday,jn@example.edu
"""
CANVAS = 'Student,ID,Section,Lesson 1 (7)\n"King, Ada",101,A,\n"Park, Cy",102,A,\n'


def owners(folder):
    rows = table(folder / "out/grades.csv")
    return {row["file"]: row["student"] for row in rows if row["file"]}


@pytest.mark.parametrize(
    "expected",
    [
        {"ada.ipynb": "ada", "José Núñez.IPYNB": "José Núñez", "j.doe": "j.doe"},
        {"student_1.ipynb": "student_1", "student_2_10_nonogram_solver.ipynb": "student_2"},
        {"ada_01_check_row (1).ipynb": "ada", "Bo_final.ipynb.txt": "Bo"},
        {"ada/Untitled.ipynb": "ada", "bo/work/1_beginner/try_1_2_x.ipynb": "bo"},
        {"ada/my answers.ipynb": "ada"},
        {"ada.ipynb": "ada"},
        {"cs101/ada.ipynb": "ada", "cs101/bo/x.ipynb": "bo"},
        {"submitted/ada/ps1/x.ipynb": "ada", "submitted/bo/ps1/x.ipynb": "bo"},
        {"Monday/alice.ipynb": "alice", "Monday/王小明.ipynb": "王小明"},
        {"Section A/al/x.ipynb": "al (Section A)", "Section B/al.ipynb": "al (Section B)"},
        {"Ann New.ipynb": "Ann New", "Hà.ipynb": "Hà", "Hạ.ipynb": "Hạ", "007.ipynb": "'007"},
        {f"CS_101_2026_{n}.ipynb": f"CS_101_2026_{n}" for n in ("ada", "bo", "cy")},
        {f"cs_101_2026_{n}.ipynb": f"cs_101_2026_{n}" for n in ("ada", "bo")},
        {f"hw_1_{n}.ipynb": f"hw_1_{n}" for n in ("20260001_ada", "20260002_bo")},
        {f"{n}_2026_12_25.ipynb": f"{n}_2026_12_25" for n in ("ada", "bo")},
        {"a.ipynb": "a", "b.ipynb": "b", "c_2026_12_x.ipynb": "c_2026_12_x"},
        {"kingada_101_9001_x_1_2_y.ipynb": "kingada", "李明_LATE_102_9002_x.ipynb": "李明"},
        {"liwei_1_7_x.ipynb": "liwei (1)", "liwei_2_8_x.ipynb": "liwei (2)"},
        {"king_ada101_question_7_901_x.ipynb": "king_ada", "102_question_7_902_x.ipynb": "102"},
        {"anon_aB3dE_901_x.ipynb": "anon_aB3dE", "LATE_anon_12345_902_x.ipynb": "anon_12345"},
        {
            "Ada King_11_assignsubmission_file_/x.ipynb": "Ada King",
            "Bo_van Dam_13_assignsubmission_file_x.ipynb": "Bo_van Dam",
            "Default group_assignsubmission_file/a_101_901_x.ipynb": "Default group",
        },
        {f"HW_1_aking{BB}0_x.ipynb": "aking", f"HW_1_bo_dam{BB}0_x.ipynb": "bo_dam"},
        {"gradebook_CS_HW_2026-03-01-10-00-00/作业_li_尝试_2026-03-01-10-00-00_x.ipynb": "li"},
        {
            "12-345 - Ada King - Mar 1, 2026 1000 AM/x.ipynb": "Ada King",
            "13-345 - Bo Lind-Ek - Mar 1, 2026 915 PM - my - x.ipynb": "Bo Lind-Ek",
            "14-345 - Zoë Roy - 1 mars 2026 1000/x.ipynb": "Zoë Roy",
        },
    ],
    ids=lambda expected: next(iter(expected))[:30],
)
def test_with_no_roster_the_download_names_the_students(tmp_path, expected):
    write(tmp_path, {"class.zip": zipped(dict.fromkeys(expected, FULL))})
    graded(tmp_path, source="class.zip")
    assert owners(tmp_path) == expected
    assert set(scores(tmp_path).values()) == {"6"}


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        (["Monday/alice.ipynb", "Monday/王小明.ipynb", "Tuesday/bob.ipynb"], []),
        (["Monday/al/x.ipynb", "Monday/bo/x.ipynb", "cy.ipynb"], ["cy"]),
        (["hw (1).ipynb", "hw (2).ipynb", f"cy/{LESSON}.ipynb"], ["cy"]),
        ([f"{LESSON}.ipynb", f"{LESSON} (1).ipynb"], []),
        ([f"{LESSON}.ipynb", "cy.ipynb"], ["cy"]),
        (["export/submission_200000/x.ipynb", "export/submission_200001/x.ipynb"], []),
    ],
)
def test_what_may_be_several_students_or_nobody_is_asked_about(tmp_path, files, kept):
    done = graded(tmp_path, dict.fromkeys(files, FULL))
    assert len(strays(tmp_path)) == len(files) - len(kept)
    assert "strays.csv" in done.output
    assert list(scores(tmp_path)) == kept if kept else done.exit_code == 1


def test_a_blank_notebook_under_another_name_may_be_another_students(tmp_path):
    graded(tmp_path, {"Monday/al.ipynb": FULL, "Monday/bo.ipynb": BLANK, "cy.ipynb": FULL})
    assert (scores(tmp_path), len(strays(tmp_path))) == ({"cy": "6"}, 2)


def test_the_only_folder_with_notebooks_is_not_the_class_if_there_are_others(tmp_path):
    graded(tmp_path, {"ada/a.ipynb": FULL, "ada/b.ipynb": NEXT, "bo/x.pdf": "%PDF"}, "--lesson 1")
    assert column(tmp_path / "out/grades.csv", "student") == ["ada", "ada", "bo"]


def test_naming_one_file_of_a_section_does_not_give_the_other_to_the_folder(tmp_path):
    write(tmp_path, {"out/strays.csv": "file,student\nMonday/al.ipynb,Al"})
    graded(tmp_path, {"Monday/al.ipynb": FULL, "Monday/bo.ipynb": HALF, "cy.ipynb": FULL})
    assert (scores(tmp_path), strays(tmp_path)) == ({"Al": "6", "cy": "6"}, ["Monday/bo.ipynb"])


def test_the_instructor_fills_in_the_table_once(tmp_path):
    files = {"Monday/alice.ipynb": FULL, "Monday/王小明.ipynb": HALF, "Monday/test.ipynb": FULL}
    graded(tmp_path, files | {"Tuesday/alice.ipynb": HALF})
    rows = [
        "Monday/alice.ipynb;alice (Monday)",
        "Monday/王小明.ipynb;王小明",
        "Monday/test.ipynb;-",
    ]
    filled = "\r\n".join(["file;student", *rows, "Tuesday;alice (Tuesday)"]).encode("utf-8-sig")
    write(tmp_path, {"out/strays.csv": filled})
    assert "strays" not in graded(tmp_path).output
    assert scores(tmp_path) == {"alice (Monday)": "6", "alice (Tuesday)": "3", "王小明": "3"}
    assert (tmp_path / "out/strays.csv").read_bytes() == filled
    assert run(tmp_path, "totals out --out term.csv").stdout.startswith("Totals")


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("king, ada.ipynb", "Ada King"),
        ("101.ipynb", "José Núñez"),
        ("ak/anything.ipynb", "Ada King"),
        ("Ada King - Lesson 1 (2).ipynb", "Ada King"),
        ("hw1_20260003.ipynb", "Alex Kim (20260003)"),
        ("Tuesday/Alex Kim/x.ipynb", "Alex Kim (20260003)"),
        ("jose_nunez_01_check_row.ipynb", "José Núñez"),
        ("Alex Kim.ipynb", None),
        ("Tuesday/Ada King.ipynb", None),
        ("Ada King-Smith.ipynb", None),
        ("Ada.ipynb", None),
        ("ak_jose_nunez_hw1.ipynb", None),
        ("cs101_ada_king_hw1.ipynb", "Ada King"),
        ("ada_king_smith.ipynb", None),
        ("zed/101.ipynb", None),
        ("101/Ada King.ipynb", None),
        ("Ada King/José Núñez.ipynb", None),
        ("CS_101_zed.ipynb", None),
        ("Ada King_20260002.ipynb", None),
    ],
)
def test_a_roster_says_who_exists(tmp_path, file, student):
    graded(
        tmp_path,
        {file: FULL, "Monday/王小明.ipynb": HALF},
        "--roster class.csv",
        **{"class": ROSTER},
    )
    assert owners(tmp_path) == {"Monday/王小明.ipynb": "王小明"} | (
        {file: student} if student else {}
    )
    assert len(strays(tmp_path)) == (not student)
    assert len(scores(tmp_path)) == 5


def test_a_word_beside_a_name_is_a_label_only_if_other_files_have_it(tmp_path):
    files = {
        "ada_king_smith.ipynb": FULL,
        "bo_lind_homework.ipynb": FULL,
        "Homework_cy.ipynb": HALF,
    }
    graded(tmp_path, files, "--roster r.csv", r="name\nAda King\nBo Lind\nCy")
    assert scores(tmp_path) == {"Ada King": "", "Bo Lind": "6", "Cy": "3"}
    assert strays(tmp_path) == ["ada_king_smith.ipynb"]


def test_a_field_of_the_name_may_be_an_id_but_not_a_short_number(tmp_path):
    files = {"CS_101_2026_ada.ipynb": FULL, "CS_101_2026_bo.ipynb": HALF}
    graded(tmp_path, files, "--roster r.csv", r="name,id\nAda King,ada\nBo Lind,bo\nCy Park,101")
    assert scores(tmp_path) == {"Ada King": "6", "Bo Lind": "3", "Cy Park": ""}


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("kingada_555_9001_x.ipynb", "Ada King"),
        ("kimalex_20260003_9001_x.ipynb", "Alex Kim (20260003)"),
        (moodle("Ada King", 101), "Ada King"),
        (f"HW_jn{BB}0_x.ipynb", "José Núñez"),
        ("101-9 - Ada King - Mar 1, 2026 900 AM/x.ipynb", "Ada King"),
        ("zed_101_9001_x.ipynb", None),
        (moodle("Alex Kim", 101), None),
    ],
)
def test_a_systems_number_is_not_taken_for_the_rosters_id(tmp_path, file, student):
    graded(tmp_path, {file: FULL, "王小明.ipynb": HALF}, "--roster r.csv", r=ROSTER)
    assert owners(tmp_path).get(file) == student


def test_two_namesakes_never_share_the_one_row_of_that_name(tmp_path):
    files = {moodle("Ada King", 1): FULL, moodle("Ada King", 2): HALF, moodle("王小明", 3): FULL}
    graded(tmp_path, files, "--roster r.csv", r=ROSTER)
    assert (scores(tmp_path)["Ada King"], len(strays(tmp_path))) == ("", 2)


@pytest.mark.parametrize("options", ["", "--gradebook book.csv"])
def test_a_mailed_notebook_makes_no_second_student_and_displaces_nothing(tmp_path, options):
    write(
        tmp_path,
        {"out/adjustments.csv": "student,lesson,exercise,points\nAda King,1,check_row,2.5"},
    )
    files = {"kingada_101_9001_x.ipynb": HALF, "parkcy_102_9002_x.ipynb": BLANK}
    files |= {"Ada King.ipynb": FULL, "Cy Park.ipynb": FULL, "di_103_9003_x.ipynb": BLANK}
    graded(tmp_path, files, options, book=CANVAS + "Di,103,A,")
    assert sorted(scores(tmp_path).values()) == ["0", "5.5", "6"]
    assert strays(tmp_path) == ["Ada King.ipynb"]
    if options:
        assert column(tmp_path / "out/gradebook.csv", "Lesson 1 (7)") == ["5.5", "6", "0"]
    write(
        tmp_path, {"out/strays.csv": "file,student\nAda King.ipynb,101", "out/adjustments.csv": ""}
    )
    graded(tmp_path)
    assert sorted(scores(tmp_path).values()) == ["0", "6", "6"]


def test_a_name_in_the_table_must_be_on_the_roster_unless_it_is_new(tmp_path):
    files = {"kingada_101_9001_x.ipynb": FULL, "parkcy_999_9002_x.ipynb": HALF}
    graded(tmp_path, files, "--gradebook book.csv", book=CANVAS)
    assert scores(tmp_path) == {"King, Ada": "6", "Park, Cy": ""}
    write(tmp_path, {"out/strays.csv": "file,student\nparkcy_999_9002_x.ipynb,Cy Parker"})
    assert "No student is called “Cy Parker”" in graded(tmp_path).stderr
    write(tmp_path, {"out/strays.csv": "file,student\nparkcy_999_9002_x.ipynb,new: Cy Parker"})
    assert "Cy Parker has no row in the gradebook" in graded(tmp_path).stdout
    assert scores(tmp_path) == {"Cy Parker": "3", "King, Ada": "6", "Park, Cy": ""}


GRADESCOPE = """\
---
submission_200000:
  :submitters:
  - :name: Ada King
    :sid: '20260001'
    :email: ak@example.edu
  - :name: Pepe Núñez
    :sid:
    :email: jn@example.edu
  :created_at: 2026-03-01 10:00:00.000000000 Z
  :results: {output: !binary "4pag"}
submission_200001:
  :submitters:
  - :name: Alex Kim
    :sid: '20260003'
    :email: alex@example.edu
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", {"Ada King": "6", "Alex Kim": "3", "Pepe Núñez": "6"}),
        ("--roster r.csv", {"Ada King": "6", "Alex Kim (20260003)": "3", "José Núñez": "6"}),
    ],
)
def test_a_gradescope_export_has_its_students_in_a_list(tmp_path, options, expected):
    files = {"submission_200000/x.ipynb": FULL, "submission_200001/x.ipynb": HALF}
    files["submission_metadata.yml"] = GRADESCOPE
    graded(tmp_path, {f"assignment_7_export/{n}": files[n] for n in files}, options, r=ROSTER)
    assert {name: score for name, score in scores(tmp_path).items() if score} == expected
    write(tmp_path, {"in/assignment_7_export/submission_metadata.yml": GRADESCOPE[:60] + "'["})
    assert "submission_metadata.yml is damaged" in graded(tmp_path).stderr


@pytest.mark.parametrize("source", ["in", "in/ada"])
def test_one_students_own_folder_invents_nobody(tmp_path, source):
    files = {f"1_beginner/{LESSON}.ipynb": FULL, f"1_beginner/{LESSON}-Copy1.ipynb": FULL}
    write(tmp_path / "in/ada", files | {"1_beginner/helpers.py": "A = 1", "pictures/cat.png": "."})
    graded(tmp_path, source=source)
    assert (scores(tmp_path), strays(tmp_path)) == ({"ada": "6"}, [])


@pytest.mark.parametrize(
    ("roster", "reason"),
    [
        ("who\nAda", "must have the titles name"),
        ("name,id\n", "no students"),
        ("name,id\nAda,1\nBo,1", "lines 2 and 3"),
        ("name\nAda\nada", "lines 2 and 3"),
        ("name,id\n,1", "line 2 has no name"),
        ("name,id\nKing, Ada,1", "line 2 has too many cells"),
        ("name\nAda\nИван".encode("cp1251"), "line 3 is not in UTF-8. Save it as “CSV UTF-8”"),
    ],
)
def test_a_faulty_roster_is_refused(tmp_path, roster, reason):
    assert reason in graded(tmp_path, {"Ada.ipynb": FULL}, "--roster r.csv", r=roster).stderr


@pytest.mark.parametrize("again", ["Ada (1).ipynb", "Ada_final.ipynb"])
def test_a_second_file_is_asked_about_though_an_adjustment_stops_the_run(tmp_path, again):
    write(tmp_path, {"out/adjustments.csv": "student,lesson,factor\nAda,1,0.5"})
    graded(tmp_path, {"Ada.ipynb": HALF, "Bo.ipynb": FULL})
    os.utime(tmp_path / "in/Ada.ipynb", (1e9, 1e9))
    assert "strays.csv" in graded(tmp_path, {again: FULL}).stderr
    assert set(strays(tmp_path)) == {"Ada.ipynb", again}
    graded(write(tmp_path, {"out/strays.csv": f"file,student\nAda.ipynb,Ada\n{again},Ada"}))
    assert scores(tmp_path) == {"Ada": "3", "Bo": "6"}


@pytest.mark.parametrize(("number", "namesakes"), [(14, ["", "3"]), (11, ["", ""])])
def test_another_assignments_numbers_tell_no_namesakes_apart(tmp_path, number, namesakes):
    rows = (f"Participant {n},{name}," for n, name in enumerate(["Ada", "王伟", "王伟", "Bo"], 11))
    files = {moodle("王伟", 13): HALF, moodle("Bo", number): FULL}
    graded(tmp_path, files, "--gradebook b.csv", b="\n".join(["Identifier,Full name,Grade", *rows]))
    assert list(scores(tmp_path).values()) == ["", "6", *namesakes]
    assert len(strays(tmp_path)) == (number == 11)
