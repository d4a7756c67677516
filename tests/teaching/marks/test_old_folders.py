"""Each zip holds what the code of that commit wrote, beside the downloads that it was given."""

from pathlib import Path
from zipfile import ZipFile

from tests.teaching.classes import FULL, NEXT, column, graded, run, scores
from tests.teaching.making import table, write, zipped


def unpacked(commit, folder):
    with ZipFile(Path(__file__).with_name(f"results_{commit}.zip")) as archive:
        archive.extractall(folder)
    return folder


def test_a_first_folder_has_totals_is_guarded_and_is_graded_again_to_the_same_marks(tmp_path):
    run(unpacked("ee461cb", tmp_path), "totals week1 --out term.csv")
    totals = {row["student"]: row["total"] for row in table(tmp_path / "term.csv")}
    assert totals == {"'007": "6", "Bo Lind": "3", "Cy Park": "0", "José Núñez": "6"}
    assert "holds marks" in graded(tmp_path, {"Bo Lind.ipynb": NEXT}, out="week1").stderr
    files = [tmp_path / "week1" / name for name in ("points.csv", "gradebook.csv", "seed.txt")]
    before = [file.read_bytes() for file in files], scores(tmp_path, "week1")
    for _ in range(2):
        graded(tmp_path, {}, "--gradebook book.csv", source="week1.zip", out="week1")
        assert ([file.read_bytes() for file in files], scores(tmp_path, "week1")) == before


def test_released_folders_have_the_totals_that_they_had_before_and_after_a_new_run(tmp_path):
    def numbers(file):
        return [list(row.values())[1:] for row in table(tmp_path / file)]

    run(unpacked("b102f72", tmp_path), "totals week1 week2 --out new.csv")
    assert numbers("new.csv") == numbers("term.csv")
    options = "--gradebook book.csv --column Homework"
    assert " had " not in graded(tmp_path, {}, options, source="week1.zip", out="week1").stdout
    run(tmp_path, "totals week1 week2 --out new.csv")
    assert numbers("new.csv") == [*numbers("term.csv"), ["", "", "0"]]  # Di handed in nothing


def test_an_appeal_and_a_resubmission_in_a_released_folder(tmp_path):
    week = unpacked("b102f72", tmp_path) / "week1"
    rows = (week / "adjustments.csv").read_text("utf-8").replace("2.5", "2")
    write(
        tmp_path, {"week1/adjustments.csv": rows, "book.csv": (week / "gradebook.csv").read_bytes()}
    )
    with ZipFile(tmp_path / "week1.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    write(tmp_path, {"better.zip": zipped(files | {"kingada_101_9099_x.ipynb": FULL})})
    options = "--gradebook book.csv --column Homework"
    (fault, _) = graded(tmp_path, {}, options, "better.zip", "week1").stderr.splitlines()
    assert "line 2: this gives King, Ada 2 for check_row" in fault
    assert (
        "King, Ada: replaced 11 with 10."
        in graded(tmp_path, {}, options, "week1.zip", "week1").stdout
    )
    assert column(week / "gradebook.csv", "Homework (71)")[1:] == ["10", "6", "6", "9.00", ""]


def test_the_sections_of_a_released_folder_keep_namesakes_apart(tmp_path):
    before = scores(unpacked("b102f72", tmp_path), "days")
    roster = "name,section\nAlex Kim,Tuesday"
    graded(tmp_path, {"Alex Kim.ipynb": NEXT}, "--roster r.csv", r=roster)
    run(tmp_path, "totals days out --out new.csv")
    assert column(tmp_path / "new.csv", "total") == ["6", "10", "3", "6"]
    graded(tmp_path, source="days.zip", out="days")
    assert scores(tmp_path, "days") == before
