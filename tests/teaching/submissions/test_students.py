import pytest

from course_lib.teaching.submissions.collect import collect
from course_lib.teaching.submissions.names import spelling
from tests.teaching.making import LESSON, notebook, write, zipped

GOOD = notebook()
BB = "_attempt_2026-03-01-10-00-0"


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(
    "owners",
    [
        {"ada.ipynb": "ada", "José Núñez.IPYNB": "José Núñez", "j.doe": "j.doe"},
        {"student_1.ipynb": "student_1", "student_2_10_nonogram_solver.ipynb": "student_2"},
        {"ada_01_check_row (1).ipynb": "ada", "Lesson 1 - Bo.ipynb.txt": "Bo"},
        {"ada/Untitled.ipynb": "ada", "bo/work/1_beginner/try_1_2_x.ipynb": "bo"},
        {"student (1).ipynb": "student (1)", "Li (4711)/x.ipynb": "Li (4711)"},
        {"ada/my answers.ipynb": "ada"},
        {"cs101/ada.ipynb": "ada", "cs101/bo/x.ipynb": "bo"},
        {"Section A/ada/x.ipynb": "ada", "Section B/bo/x.ipynb": "bo", "late/cy.ipynb": "cy"},
        {"submitted/ada/ps1/x.ipynb": "ada", "submitted/bo/ps1/x.ipynb": "bo"},
        {"ada_2026_12_25.ipynb": "ada", "bo_2026_12_25.ipynb": "bo"},
        {"kingada_101_9001_x_1_2_y.ipynb": "kingada", "李明_LATE_102_9002_x.ipynb": "李明"},
        {"liwei_1_7_x.ipynb": "liwei (1)", "liwei_2_8_x.ipynb": "liwei (2)"},
        {"cs/a_101_901_x.ipynb": "a", "cs/b_102_902_x.ipynb": "b", "cy.ipynb": "cy"},
        {
            "Ada King_11_assignsubmission_file_/x.ipynb": "Ada King",
            "Zoë O'Neil_12_assignsubmission_file/x.ipynb": "Zoë O'Neil",
            "Bo_van Dam_13_assignsubmission_file_x.ipynb": "Bo_van Dam",
        },
        {f"HW_1_aking{BB}0_x.ipynb": "aking", f"HW_1_bo_dam{BB}0_x.ipynb": "bo_dam"},
        {"Les 1_aking_poging_2026-03-01-10-00-00_x.ipynb": "aking"},
        {
            "作业_li_ming_尝试_2026-03-01-10-00-00_x.ipynb": "li_ming",
            "作业_wu_尝试_2026-03-01-10-00-00_my_x.ipynb": "wu",
        },
        {"TP_ada_lần thử_2026-03-01-10-00-00_x.ipynb": "ada"},
        {"king_ada101_question_7_901_x.ipynb": "king_ada", "102_question_7_902_x.ipynb": "102"},
        {"anon_aB3dE_901_x.ipynb": "anon_aB3dE", "LATE_anon_12345_902_x.ipynb": "anon_12345"},
        {
            "12-345 - Ada King - Mar 1, 2026 1000 AM/x.ipynb": "Ada King",
            "13-345 - Bo Lind-Ek - Mar 1, 2026 915 PM - my - x.ipynb": "Bo Lind-Ek",
            "14-345 - Zoë Roy - 1 mars 2026 1000/x.ipynb": "Zoë Roy",
        },
        {
            "Team A_12_assignsubmission_file/x.ipynb": "Team A",
            "Default group_assignsubmission_file/x.ipynb": "Default group",
        },
        {
            "Section A/Alex Kim/x.ipynb": "Alex Kim (Section A)",
            "Section B/Alex Kim.ipynb": "Alex Kim (Section B)",
            "Section B/bo.ipynb": "bo",
        },
        {"cs/Lab 1/al/x.ipynb": "al (Lab 1)", "cs/Lab 2/al/x.ipynb": "al (Lab 2)"},
        {"Group A/al/x.ipynb": "al (Group A)", "Group B/al/x.ipynb": "al (Group B)"},
        {"Group 1/ours.ipynb": "Group 1", "Group 2/ours.ipynb": "Group 2"},
        {"cs_01_check_row_ada.ipynb": "cs ada", "cs_01_check_row_bo.ipynb": "cs bo"},
        {"Ann New.ipynb": "Ann New", "Hà.ipynb": "Hà", "Hạ.ipynb": "Hạ", "007.ipynb": "007"},
        {"My/x.ipynb": "My", "An/x.ipynb": "An"},
        {"submission_1/x.ipynb": "submission_1", "submission_2/x.ipynb": "submission_2"},
    ],
)
def test_the_path_names_the_student(tmp_path, owners, packed):
    files = dict.fromkeys(owners, GOOD)
    if packed:
        submissions = collect(write(tmp_path, {"class.zip": zipped(files)}) / "class.zip")
    else:
        submissions = collect(write(tmp_path, files))
    assert {one.file: one.student.name for one in submissions} == owners
    assert {(one.lesson, one.problem) for one in submissions} == {(LESSON, "")}


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (["cleo_01_check_row.ipynb", "cleo_01_check_row_final.ipynb"], "cleo"),
        (["cleo.ipynb", "cleo_v2_FINAL (1).ipynb", "cleo 2026-03-01.ipynb"], "cleo"),
        (["ada_01_check_row.ipynb", "Ada_01_check_row.ipynb"], "Ada"),
        (["ada_king.ipynb", "Ada King/x.ipynb", "late/ADA-KING.ipynb"], "Ada King"),
        (["ben_check_row.ipynb", "ben-letters-to-digits.ipynb", "Week 1 ben.ipynb"], "ben"),
        (["Section A/al/x.ipynb", "late/al.ipynb"], "al"),
        (["Di Park_7_assignsubmission_file/x.ipynb", "di_park.ipynb"], "Di Park"),
        (["1-9 - Al - Mar 1, 2026 900 AM/x.ipynb", "1-9 - Al - Mar 2, 2026 800 AM/x.ipynb"], "Al"),
    ],
)
def test_one_students_files_make_one_student_and_a_note(tmp_path, files, name):
    own, _ = collect(write(tmp_path, dict.fromkeys([*files, "zed.ipynb"], GOOD)))
    assert spelling(own.student.name) == spelling(name)
    assert all(file in own.notes[0] for file in files)


@pytest.mark.parametrize("source", ["", "ada", "ada/work"])
@pytest.mark.parametrize("other", ["01_old.ipynb", "Untitled1.ipynb", "old/check_row copy.ipynb"])
def test_one_students_folder_invents_nobody(tmp_path, source, other):
    files = {f"{LESSON}.ipynb": GOOD, other: GOOD, "helpers.py": "A = 1", "pictures/cat.png": "."}
    write(tmp_path / "ada/work", files)
    (own,) = collect(tmp_path / source)
    assert own.student.name == ("work" if source == "ada/work" else "ada")
    assert own.modules == (("helpers.py", "A = 1"),)


@pytest.mark.parametrize(
    ("files", "students", "doubt"),
    [
        (["cleo.ipynb", "cleo again.ipynb"], 2, "May be the same student as cleo"),
        (["José Ruiz.ipynb", "ruiz_jose.ipynb"], 2, "May be the same student"),
        (["Section A/al.ipynb", "Section B/al.ipynb", "late/al.ipynb"], 3, "separate students"),
        (["ada_check_row.ipynb", "Ada/x.ipynb"], 1, "Ada and ada are taken to be one"),
        ([f"{LESSON}.ipynb", f"{LESSON} (1).ipynb"], 2, "names no student"),
    ],
)
def test_doubt_about_who_is_who_is_told(tmp_path, files, students, doubt):
    found = collect(write(tmp_path, dict.fromkeys(files, GOOD)))
    assert len({one.student.name for one in found}) == students
    assert all(doubt in " ".join(one.concerns) for one in found)


@pytest.mark.parametrize(
    "folder",
    [
        "gradebook_CS101_Week1_2026-03-01-10-00-00",
        "2025-2026 - CS101 - Fall 2025",
        "CS_101_2026_work",
    ],
)
def test_the_class_folder_is_no_student_however_it_is_named(tmp_path, folder):
    files = {f"{folder}/ada/x.ipynb": GOOD, f"{folder}/HW_bo{BB}0_x.ipynb": GOOD}
    assert [one.student.name for one in collect(write(tmp_path, files))] == ["ada", "bo"]


def test_clear_names_raise_no_doubt(tmp_path):
    files = ["Ada King.ipynb", "Ada Lind.ipynb", "s1.ipynb", "s11.ipynb", "Section A/bo/x.ipynb"]
    files += ["liwei_101_901_x.ipynb", "liwei_102_902_x.ipynb"]
    found = collect(write(tmp_path, dict.fromkeys(files, GOOD)))
    assert [one.concerns + one.notes for one in found] == [()] * len(files)


@pytest.mark.parametrize("ending", ["/x.ipynb", ".ipynb"])
def test_a_folder_of_full_names_is_a_section_and_that_is_told(tmp_path, ending):
    names = ["Monday/Alex Kim", "Monday/Bo Li", "Tuesday/Alex Kim", "Tuesday/Di Wu", "Lab F/e"]
    found = collect(write(tmp_path, {name + ending: GOOD for name in names}))
    students = ["Alex Kim (Monday)", "Alex Kim (Tuesday)", "Bo Li", "Di Wu", "e"]
    assert [one.student.name for one in found] == students
    assert "Monday is taken for a section" in found[0].concerns[0]


@pytest.mark.parametrize(
    "files",
    [
        ["ada/First Try.ipynb", "ada/Second Try.ipynb"],
        ["ada/Ada King.ipynb", "ada/Ada King Again.ipynb"],
        ["Ada King/Row Puzzles/x.ipynb", "Ada King/More Puzzles/x.ipynb"],
    ],
)
def test_a_students_own_titles_make_no_section(tmp_path, files):
    own, _ = collect(write(tmp_path, dict.fromkeys([*files, "zed.ipynb"], GOOD)))
    assert own.student.name == own.path[0]
