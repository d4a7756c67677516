"""Finding the students, the lessons and the files to grade."""

import json
import os
import unicodedata
from zipfile import ZIP_BZIP2

import pytest

from course_lib.teaching.publishing.lesson_files import NOTEBOOKS
from course_lib.teaching.submissions import uploads
from course_lib.teaching.submissions.collect import collect
from course_lib.teaching.submissions.notebook_file import Unreadable, handouts
from tests.teaching.making import BLANK, LESSON, RIGHT, cells, notebook, write, zipped

GOOD = notebook()
SECOND = notebook(handouts()["02_letters_to_digits"].notebook.code)
BB = "_attempt_2026-03-01-10-00-0"


def found(folder, files):
    return collect(write(folder, files))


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
        submissions = found(tmp_path, files)
    assert {one.file: one.student.name for one in submissions} == owners
    assert {(one.lesson, one.problem) for one in submissions} == {(LESSON, "")}


def test_clutter_makes_no_students(tmp_path):
    clutter = ["__MACOSX/cs/._ada.ipynb", "cs/.ipynb_checkpoints/bo.ipynb", "cs/.DS_Store"]
    files = dict.fromkeys([*clutter, "cs/ada/x.ipynb", "cs/bo/x.ipynb"], GOOD)
    files |= dict.fromkeys(["cs/README.md", "roster.csv", "cs/index.html", "cs/bo/x.pdf"], "text")
    for submissions in (
        found(tmp_path / "a", files),
        found(tmp_path / "b", {"a.zip": zipped(files)}),
    ):
        assert [(one.student.name, one.notes) for one in submissions] == [("ada", ()), ("bo", ())]


def test_names_are_read_as_macos_and_old_zip_programs_write_them(tmp_path):
    data = zipped({"JosXX\\x.ipynb": GOOD, unicodedata.normalize("NFD", "Zoë/x.ipynb"): GOOD})
    write(tmp_path, {"class.zip": data.replace(b"JosXX", "José".encode())})
    assert [one.student.name for one in collect(tmp_path / "class.zip")] == ["José", "Zoë"]


def older_format():
    sheet = {"cells": [{"cell_type": "code", "input": cell.splitlines(True)} for cell in cells()]}
    return json.dumps({"metadata": {}, "nbformat": 3, "worksheets": [sheet]})


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("utf-16-be"),
        GOOD.replace("\\n", "\\r\\n"),
        GOOD.replace('"nbformat"', '"metadata": {"kernelspec": {"name": "conda-é"}}, "nbformat"'),
        GOOD.encode().replace(b'"nbformat"', b'"damaged": "\xff", "nbformat"'),
        older_format(),
    ],
    ids=["BOM", "UTF-16", "UTF-16 bare", "CRLF", "another kernel", "a bad byte", "format 3"],
)
def test_a_notebook_reads_the_same_however_it_was_saved(tmp_path, content):
    (submission,) = found(tmp_path, {"ada": content})
    assert submission.code == tuple(cells())


def test_the_content_names_the_lesson(tmp_path):
    two = sorted(NOTEBOOKS.glob("1_beginner/0[12]_*.ipynb"))
    both = json.dumps(
        {"cells": [c for path in two for c in json.loads(path.read_bytes())["cells"]]}
    )
    files = {
        f"ada/{LESSON}.ipynb": SECOND,
        "bo/x.ipynb": notebook([RIGHT["check_row"]]),
        "cy/x.ipynb": both,
        "di/x.ipynb": notebook([*json_code(SECOND), RIGHT["check_row"], RIGHT["first_run"]]),
    }
    assert [(one.student.name, one.lesson[:2]) for one in found(tmp_path, files)] == [
        ("ada", "02"), ("bo", "01"), ("cy", "01"), ("cy", "02"), ("di", "02"),
    ]  # fmt: skip


def json_code(text):
    return [cell["source"] for cell in json.loads(text)["cells"]]


@pytest.mark.parametrize(
    ("name", "content", "lesson", "reason"),
    [
        ("bo.ipynb", "", "", "empty"),
        (f"bo/{LESSON}.ipynb", "", LESSON, "empty"),
        ("bo.ipynb", GOOD[:-40], LESSON, "cut off"),
        ("bo.ipynb", "<html>", "", "not a Jupyter notebook"),
        ("bo.ipynb", "[1]", "", "not a Jupyter notebook"),
        ("bo.ipynb", '{"cells": [{"source": 5}]}', "", "not a Jupyter notebook"),
        ("bo.ipynb", "[" * 100_000, "", "not a Jupyter notebook"),
        ("bo.ipynb", notebook(["def parse(html): pass"]), "", "not a lesson"),
        ("bo.ipynb", notebook(["#" * 3_000_000]), "", "characters of code"),
        ("bo.pdf", "%PDF", "", "no notebook"),
        ("bo/notes.txt", "Sorry", "", "no notebook"),
        (f"HW_bo{BB}0.txt", "Filename: x.ipynb", "", "no notebook"),
        ("bo.zip", zipped({"x.ipynb": GOOD})[:-30], "", "damaged"),
        ("bo.zip", zipped({}), "", "empty"),
        ("bo.zip", zipped({"x.ipynb": GOOD}, ZIP_BZIP2), "", "compression"),
    ],
    ids=range(15),
)
def test_what_cannot_be_graded_gets_its_reason(tmp_path, name, content, lesson, reason):
    ada, bo = found(tmp_path, {"ada.ipynb": GOOD, name: content})
    assert (ada.problem, bo.student.name, bo.lesson) == ("", "bo", lesson)
    assert reason in bo.problem


@pytest.mark.parametrize(
    ("used", "unused"),
    [
        ("ada_101_1000_x-1.ipynb", "ada_101_999_x.ipynb"),
        (f"HW_ada{BB}2_a.ipynb", f"HW_ada{BB}1_b.ipynb"),
        ("ada/x.ipynb", f"ada/notebooks/solutions/1_beginner/{LESSON}.ipynb"),
    ],
)
def test_the_path_can_outrank_the_files_time(tmp_path, used, unused):
    write(tmp_path, {used: GOOD, unused: GOOD, "bo.ipynb": GOOD})
    os.utime(tmp_path / used, (1e9, 1e9))
    ada, _ = collect(tmp_path)
    assert ada.file == used
    assert f"Used: {used}. Not used: {unused}." in ada.notes[0]


def test_the_newest_file_with_work_in_it_is_used(tmp_path):
    files = {
        "ada/z.ipynb": GOOD,
        "ada/a.ipynb": GOOD,
        "ada/blank.ipynb": BLANK.replace("check(", "hint("),
    }
    files |= {"ada/cut.ipynb": GOOD[:-9], "ada/other.ipynb": notebook(["1"]), "bo.ipynb": GOOD}
    for age, name in enumerate(files):
        os.utime(write(tmp_path, {name: files[name]}) / name, (1e9, 1e9 + age))
    ada, _ = collect(tmp_path)
    assert ada.file == "ada/a.ipynb"
    assert all(name in ada.notes[0] for name in ["z.ipynb", "blank", "cut off", "other.ipynb"])


def test_late_work_and_answers_in_text_cells_are_pointed_out(tmp_path):
    content = json.loads(BLANK)
    content["cells"].append({"cell_type": "markdown", "source": RIGHT["check_row"]})
    (ada,) = found(tmp_path, {"ada_LATE_101_901_x.ipynb": json.dumps(content)})
    assert "text cell" in ada.notes[0]
    assert "late" in ada.notes[1]


def test_zips_inside_zips_are_read_and_nothing_is_unpacked(tmp_path):
    inner = zipped({"work/in.zip": zipped({"x.ipynb": GOOD}), "work/y.ipynb": SECOND})
    files = {"ada_101_901_all.zip": inner, "../../bo.ipynb": GOOD, "/cy.ipynb": GOOD}
    write(tmp_path, {"a/b/class.zip": zipped(files)})
    submissions = collect(tmp_path / "a/b/class.zip")
    assert [one.student.name for one in submissions if one.code] == ["ada", "ada", "bo", "cy"]
    assert [path.name for path in tmp_path.rglob("*.*")] == ["class.zip"]


def test_one_students_zip_bomb_costs_only_that_student(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE", 100_000)
    monkeypatch.setattr(uploads, "MAX_STUDENT_ZIP", 1_000_000)
    deep = zipped({"x.ipynb": GOOD})
    for _ in range(6):
        deep = zipped({"x.zip": deep})
    files = {"ada.ipynb": GOOD, "big.ipynb": " " * 200_000, "deep.zip": deep}
    files["many.zip"] = zipped({f"{n}.ipynb": "" for n in range(30)})
    write(tmp_path, {"class.zip": zipped(files)})
    problems = [one.problem for one in collect(tmp_path / "class.zip")]
    assert problems[0] == ""
    assert all(map(str.__contains__, problems[1:], ["is over", "nested", "too many"]))
    assert len(problems) == 4
    monkeypatch.setattr(uploads, "MAX_CLASS_ZIP", 100_000)
    with pytest.raises(Unreadable, match="too much"):
        collect(tmp_path / "class.zip")


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_a_link_to_anothers_work_and_an_empty_folder_get_no_score(tmp_path):
    write(tmp_path, {"ada.ipynb": GOOD})
    (tmp_path / "bo.ipynb").symlink_to("ada.ipynb")
    (tmp_path / "cy").mkdir()
    _, bo, cy = collect(tmp_path)
    assert "link" in bo.problem
    assert (cy.student.name, cy.problem) == ("cy", "no notebook was handed in")
