import pytest

from course_lib.teaching.submissions.collect import collect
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
