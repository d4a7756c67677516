"""What was set is said once, or else asked for."""

import shlex

from tests.teaching.classes import FULL, HALF, NEXT, SECOND, THIRD, blank, column, graded, run
from tests.teaching.making import LESSON, table, write

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
BOOK = "Identifier,Full name,Grade,Maximum Grade\n" + "".join(
    f"Participant {n},{name},,100\n" for n, name in enumerate(NAMES)
)


def grades(folder):
    return column(folder / "out/gradebook.csv", "Grade")


def test_a_lesson_that_few_did_is_not_voted_out(tmp_path):
    files = {f"{name}/1.ipynb": FULL for name in NAMES} | {"Ann/2.ipynb": NEXT, "Bo/2.ipynb": NEXT}
    refused = graded(tmp_path, files, "--gradebook book.csv", book=BOOK)
    command = f"course grade in --out out --lesson {LESSON} --lesson {SECOND}"
    assert (refused.exit_code, command in refused.stderr) == (1, True)
    assert not (tmp_path / "out/gradebook.csv").exists()
    assert column(tmp_path / "out/grades.csv", "score") == ["6", "7", "6", "7", "6", "6", "6", "6"]
    assert f"--lesson {LESSON} --lesson {SECOND}" in run(tmp_path, "totals out --out t.csv").stderr

    for again in command.removeprefix("course "), "grade in --out out":
        assert run(tmp_path, again).exit_code == 0
        assert grades(tmp_path) == ["100", "100"] + ["46.15"] * 4
    said = graded(tmp_path, {}, "--lesson 1").stdout
    assert grades(tmp_path) == ["100"] * 6
    assert f"Ann: {SECOND} was not set" in said


def test_the_one_lesson_that_anybody_attempted_is_taken(tmp_path):
    files = {"Ann/1.ipynb": HALF, "Ann/2.ipynb": blank(SECOND), "Bo.ipynb": blank(THIRD)}
    said = graded(tmp_path, files, "--gradebook book.csv", book=BOOK).stdout
    assert grades(tmp_path) == ["50"] + [""] * 5
    assert "wrong lesson" in said


def test_each_student_does_one_lesson_of_a_choice(tmp_path):
    files = {"Ann.ipynb": HALF, "Bo/2.ipynb": NEXT, "Bo/1.ipynb": blank(LESSON)}
    files |= {"Cy/1.ipynb": HALF, "Cy/2.ipynb": NEXT}
    write(tmp_path, {"out/adjustments.csv": "student,lesson,exercise,points\nDi,1,check_row,3"})
    said = graded(tmp_path, files, "--gradebook book.csv --lesson 1/2", book=BOOK).stdout
    assert grades(tmp_path) == ["50", "100", "100", "50", "", ""]
    assert "Only the better counts" in said
    run(tmp_path, "totals out --out term.csv")
    assert column(tmp_path / "term.csv", f"{LESSON}/{SECOND}") == ["3", "7", "7", "3", "", ""]


def test_options_are_remembered_when_the_terms_folder_is_moved(tmp_path):
    book = "Student,ID,Essay (1),Quiz (2)\nAnn,1,,\nBo,2,,"
    graded(tmp_path / "a", {"Ann.ipynb": FULL}, "--gradebook book.csv --column quiz", book=book)
    moved = write((tmp_path / "a").rename(tmp_path / "b"), {"in/Bo.ipynb": HALF})
    assert "Seed: 7" in run(tmp_path, "grade b/in --out b/out").stdout
    assert [list(row.values())[2:] for row in table(moved / "out/gradebook.csv")] == [
        ["", "6"],
        ["", "3"],
    ]
    (moved / "book.csv").unlink()
    assert "book.csv. Name it with --gradebook" in run(moved, "grade in --out out").stderr


def test_options_that_were_edited_into_nonsense_are_refused(tmp_path):
    graded(tmp_path, {"Ann.ipynb": FULL})
    for text in '{"lesson": "12"}', '{"lessons": ["1"]}', '{"lesson": ["1"],}', "[]":
        assert "Mend or delete" in graded(write(tmp_path, {"out/options.json": text})).stderr


def test_the_command_that_is_offered_can_be_typed(tmp_path):
    write(tmp_path, {"my class/Ann.ipynb": blank(LESSON), "my class/Bo.ipynb": blank(SECOND)})
    said = run(tmp_path, "grade 'my class' --out 'week 1'").stdout
    offered = next(line for line in said.splitlines() if "course grade" in line)
    assert shlex.split(offered)[:5] == ["course", "grade", "my class", "--out", "week 1"]
