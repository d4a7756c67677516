"""Progress outlives restarts, other notebooks and bad folders."""

import subprocess
import sys
from pathlib import Path

from course_lib import check, progress
from course_lib.storage import FIRST_LESSON, home


def count_cells(height, width):
    return width * height


def shown(capsys):
    capsys.readouterr()
    progress()
    return capsys.readouterr().out


def test_two_kernels_add_to_one_record(capsys):
    answers = {"count_filled": "row.count('■')", "first_run": "7"}
    scripts = [
        f"from course_lib import check\ndef {name}(row): return {result}\ncheck({name})"
        for name, result in answers.items()
    ]
    kernels = [subprocess.Popen([sys.executable, "-c", script]) for script in scripts]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    text = shown(capsys)
    assert "✓ count_filled, ✗ first_run, ○ " in text
    assert text.index("Beginner") < text.index("Intermediate")


def test_an_empty_marker_file_is_a_pass(course_home, capsys):
    """This is the stored format, which every later version has to read."""
    (course_home / ".progress").mkdir()
    (course_home / ".progress" / "check_row.passed").touch()
    (course_home / ".progress" / "junk").write_bytes(b"\xff")
    assert "✓ check_row" in shown(capsys)


def test_a_file_in_the_folders_place_is_left_alone(course_home, capsys):
    (course_home / ".progress").write_text("mine")
    check(count_cells)
    assert "✓ count_cells" in shown(capsys)
    assert (course_home / ".progress").read_text() == "mine"


def test_a_read_only_folder_keeps_passes_in_memory_and_says_so(monkeypatch, capsys):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(Path, "touch", refuse)  # root could write in spite of chmod
    check(count_cells)
    text = shown(capsys)
    assert "✓ count_cells" in text
    assert "can't be written" in text


def test_lessons_in_subfolders_share_a_home(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_HOME")
    (tmp_path / FIRST_LESSON).touch()
    (tmp_path / "1_beginner").mkdir()
    monkeypatch.chdir(tmp_path / "1_beginner")
    assert home() == tmp_path.resolve()


def test_a_home_that_does_not_exist_yet_is_made(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_HOME", str(tmp_path / "new" / "home"))
    check(count_cells)
    assert (tmp_path / "new/home/.progress/count_cells.passed").exists()


def test_nbgraders_sibling_folders_share_their_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("COURSE_HOME")
    for name in "00_start_here", "01_check_row":
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.ipynb").touch()
    monkeypatch.chdir(tmp_path / "00_start_here")
    check(count_cells)
    monkeypatch.chdir(tmp_path / "01_check_row")
    assert "✓ count_cells" in shown(capsys)
