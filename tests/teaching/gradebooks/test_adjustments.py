import pytest

from course_lib.teaching.gradebooks.grades import Adjustment, Grade
from course_lib.teaching.grading.batch import INTERRUPTED
from tests.teaching.classes import grade_of, graded, solved
from tests.teaching.making import DROPS_LAST_RUN, LESSON, table, write

HEADER = "student,lesson,exercise,points,factor,comment\n"
CLASS = {
    "José Núñez_11_assignsubmission_file/x.ipynb": solved(check_row=DROPS_LAST_RUN),
    "Wei Li_12_assignsubmission_file/x.ipynb": solved(),
    "Wei Li_13_assignsubmission_file/x.ipynb": solved(),
    "007.pdf": "%PDF",
}


def adjust(folder, content):
    write(folder, {"out/adjustments.csv": content})
    return graded(folder, CLASS)


def scores(folder):
    return [row["score"] for row in table(folder / "out/grades.csv")]


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "José Núñez,1,check_row,1.5,0.8,Très près\n",
        (HEADER + "jose_nunez,check_row,check_row,3/2,80%,Très près\n,,,,,\n").encode("utf-8-sig"),
        (HEADER.replace(",", ";") + "José Núñez;01;Check_Row;1,5;0,8;Très près\r\n").encode(
            "cp1252"
        ),
        (HEADER + "11,,check_row,1.5,.8,Très près").replace(",", "\t").encode("utf-16"),
        "Week 1\n\nComment,Factor,Points,Exercise,Lesson,Student,Seen\n"
        '"Très près",0.8,1.5,check_row,1,"Núñez, José",yes\n',
    ],
    ids=["plain", "Excel's UTF-8", "European Excel", "Unicode text", "rearranged"],
)
def test_an_adjustment_shows_everywhere_and_its_file_is_left_alone(tmp_path, content):
    assert adjust(tmp_path, content).exit_code == 0
    out = tmp_path / "out"
    assert scores(tmp_path) == ["", "3.6", "6", "6"]
    assert table(out / "points.csv")[1]["check_row"] == "1.5"
    for file in "grades.csv", "report.html", "feedback/José_Núñez.html":
        said = "check_row set to 1.5, score multiplied by 0.8: Très près"
        assert said in (out / file).read_text("utf-8")
    assert (out / "adjustments.csv").read_bytes() in (content, str(content).encode())


def test_the_first_run_leaves_a_file_to_fill_in(tmp_path):
    graded(tmp_path, CLASS)
    assert (tmp_path / "out/adjustments.csv").read_text("utf-8-sig") == HEADER
    assert graded(tmp_path, {}).exit_code == 0


def test_zero_counts_and_work_on_paper_can_get_points(tmp_path):
    rows = "Wei Li (12),1,,,0,\nWei Li (13),1,check_row,0,,\n'007,1,check_row,2,,On paper\n"
    adjust(tmp_path, HEADER + rows)
    assert scores(tmp_path) == ["", "2", "3", "0", "3"]


def test_an_appeal_is_not_the_whole_score_of_an_interrupted_notebook():
    result = grade_of("bo", None).result._replace(problem=INTERRUPTED)
    appeal = Adjustment(result.submission.student, LESSON, "check_row", points=2)
    assert Grade(result, [appeal]).score is None


def test_more_than_full_marks_is_pointed_out(tmp_path):
    assert "give 18, which is more" in adjust(tmp_path, HEADER + "11,1,check_row,15,,").stdout


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Nobody,1,,,0.5,", "No student is called “Nobody”"),
        ("Wei Li,1,,,0.5,", "Wei Li (12) or Wei Li (13)"),
        ("11,77,,,0.5,", "no lesson 77"),
        ("11,2,,,0.5,", "handed in nothing for 02"),
        ("11,1,letters,1,,", "no scored exercise letters"),
        ("11,1,,4,,", "Name the exercise"),
        ("11,1,check_row,,0.5,", "whole lesson"),
        ("11,1,check_row,-1,,", "“-1” is not a number"),
        ("11,1,check_row,1 Feb,,", "“1 Feb” is not a number"),
        ("11,1,check_row,nan,,", "“nan” is not a number"),
        ("11,1,,,80,", "write 0.8"),
        ("11,1,,,0,5,", "quotation marks"),
        ("12,1,,,0.5,", "Line 2 sets the factor"),
    ],
)
def test_a_row_that_cannot_be_carried_out_names_its_line(tmp_path, row, reason):
    run = adjust(tmp_path, f'{HEADER}12,1,,,0.9,"Two\nlines"\n\n{row}\n')
    assert run.exit_code == 1
    assert "adjustments.csv, line 5: " in run.stderr
    assert reason in run.stderr
    assert not (tmp_path / "out/grades.csv").exists()


@pytest.mark.parametrize("header", [HEADER.replace("points", "pints"), ""])
def test_a_wrong_header_is_refused(tmp_path, header):
    assert "first line must be" in adjust(tmp_path, header + "11,1,check_row,1,,Why").stderr
