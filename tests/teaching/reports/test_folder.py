"""Results folders, old and new."""

import errno
import os
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.teaching.classes import SECOND, graded, run, solved
from tests.teaching.making import DROPS_LAST_RUN, LESSON, course, table, write, zipped

CLASS = {f"{name}.ipynb": solved() for name in ("ada", "bo", "cy")}


@pytest.fixture
def released(tmp_path):
    """`results`, as version 0.1.0 wrote it from `week1.zip` and `book.csv`, which are beside it."""
    with ZipFile(Path(__file__).with_name("released_results.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_released_folder_is_graded_again_to_the_same_marks(released):
    files = [released / "results" / name for name in ("grades.csv", "points.csv", "seed.txt")]
    before = [file.read_bytes() for file in files]
    done = course("grade", "week1.zip", "--out", "results", "--gradebook", "book.csv", cwd=released)
    assert done.returncode == 0, done.stderr
    assert [file.read_bytes() for file in files] == before


def test_a_released_folder_has_totals_and_is_guarded(released):
    run("totals", released / "results", "--out", released / "term.csv")
    totals = {row["student"]: row["total"] for row in table(released / "term.csv")}
    assert totals == {"'007": "6", "Bo Lind": "3", "Cy Park": "0", "José Núñez": "6"}
    assert graded(released, {"Bo Lind.ipynb": solved(SECOND)}, out="results").exit_code == 1


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "files",
    [dict.fromkeys(CLASS, solved(SECOND)), {"late.ipynb": solved()}, {"ada.ipynb": solved()}],
    ids=["another lesson", "another class", "one student"],
)
def test_other_work_is_refused_and_nothing_changes(tmp_path, files):
    graded(tmp_path, CLASS)
    before = contents(tmp_path / "out")
    refused = graded(tmp_path, files, source="other")
    assert refused.exit_code == 1
    assert f"holds marks for {LESSON}" in refused.stderr
    assert contents(tmp_path / "out") == before


def test_a_rerun_tells_each_change_and_sets_aside_what_is_outdated(tmp_path):
    book = write(tmp_path, {"book.csv": "Student,ID\nAda,1\n"}) / "book.csv"
    graded(tmp_path, CLASS, "--gradebook", book)
    out, before = tmp_path / "out", (tmp_path / "out/grades.csv").read_bytes()
    (tmp_path / "in/cy.ipynb").unlink()
    said = graded(tmp_path, {"ada.ipynb": solved(check_row=DROPS_LAST_RUN)}).stdout
    assert f"ada had 6 for {LESSON}, and now has 3." in said
    assert f"cy had 6 for {LESSON}, and now has no mark." in said
    assert names_in(out / "feedback") == ["ada.html", "bo.html"]
    assert ZipFile(out / "feedback.zip").namelist() == ["ada.html", "bo.html"]
    assert (out / "earlier/1/grades.csv").read_bytes() == before
    assert (out / "earlier/1/feedback/cy.html").exists()
    assert not (out / "gradebook.csv").exists()
    graded(tmp_path, {})
    assert names_in(out / "earlier") == ["1"]


@pytest.mark.parametrize(
    ("file", "reply"),
    [
        (
            "Zoë Ek_12_assignsubmission_file/x.ipynb",
            "Zoë Ek_12_assignsubmission_file_/feedback.html",
        ),
        ("Z_Ek_12_assignsubmission_file_x.ipynb", "Z Ek_12_assignsubmission_file_/feedback.html"),
        ("ekzoe_101_9001_01_check_row.ipynb", "ekzoe_101_9001_feedback.html"),
        ("ekzoe_LATE_101_9001_x.ipynb", "ekzoe_LATE_101_9001_feedback.html"),
        ("LATE_anon_aB3dE_9001_x.ipynb", "LATE_anon_aB3dE_9001_feedback.html"),
    ],
)
def test_the_feedback_zip_has_the_names_that_the_bulk_upload_wants(tmp_path, file, reply):
    said = graded(tmp_path, {file: solved(), "by mail.ipynb": solved()}).stdout
    with ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert archive.namelist() == [reply]
        assert file in archive.read(reply).decode()
    assert "send their pages yourself: by mail." in said


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
@pytest.mark.parametrize("writes", [0, 3])
def test_a_full_or_read_only_folder_is_named(tmp_path, monkeypatch, number, writes):
    write(tmp_path / "in", CLASS)
    write_bytes, left = Path.write_bytes, iter(range(writes))

    def write_while_there_is_room(path, data):
        if next(left, None) is None:
            raise OSError(number, os.strerror(number))
        write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_while_there_is_room)
    assert f"{tmp_path / 'out'} as --out: {os.strerror(number)}." in graded(tmp_path, {}).stderr


def test_an_ascii_locale_copes_with_jose(tmp_path):
    write(tmp_path, {"in/José.pdf": "", "in/a.zip": zipped({"Zoë.pdf": ""}), "in/李.ipynb": ""})
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for command in ["grade in --out out"] * 2 + ["totals out --out term.csv"]:
        done = course(*command.split(), cwd=tmp_path, env=env)
        assert (done.returncode, done.stderr) == (0, "")
    assert names_in(tmp_path / "out/feedback") == ["José.html", "a.html", "李.html"]
