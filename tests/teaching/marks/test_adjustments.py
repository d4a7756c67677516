import pytest

from tests.teaching.classes import ADJUSTMENTS, FULL, HALF, contents, graded, moodle, scores
from tests.teaching.making import table, write

JOSE = moodle("José Núñez", 11)
CLASS = {JOSE: HALF, moodle("Wei Li", 12): FULL, moodle("Wei Li", 13): FULL}
CLASS[moodle("007", 14, "x.pdf")] = "%PDF"


def adjust(folder, content, *options, **beside):
    write(folder, {"out/adjustments.csv": content})
    return graded(folder, CLASS, *options, **beside)


def page(folder, name):
    return (folder / "out/feedback" / f"{name}.html").read_text("utf-8")


@pytest.mark.parametrize(
    "content",
    [
        ADJUSTMENTS + "José Núñez,1,check_row,1.5,0.8,Très près\n",
        (ADJUSTMENTS + "jose_nunez,check_row,check_row,3/2,80%,Très près\n,,,,,\n").encode(
            "utf-8-sig"
        ),
        "sep=;\r\n"
        + ADJUSTMENTS.replace(",", ";")
        + "José Núñez;01;Check_Row;1,5;0,8;Très près\r\n",
        (ADJUSTMENTS + "11,,check_row,1.5,.8,Très près").replace(",", "\t").encode("utf-16"),
        "Week 1\n\nComment,Factor,Points,Exercise,Lesson,Student,Seen\n"
        '"Très près",0.8,1.5,check_row,1,"Núñez, José",yes\n',
    ],
    ids=["plain", "Excel's UTF-8", "European Excel", "Unicode text", "rearranged"],
)
def test_an_adjustment_shows_everywhere_and_its_file_is_left_alone(tmp_path, content):
    assert adjust(tmp_path, content).exit_code == 0
    out = tmp_path / "out"
    assert list(scores(tmp_path).values()) == ["", "3.6", "6", "6"]
    assert table(out / "points.csv")[1]["check_row"] == "1.5"
    for file in "grades.csv", "report.html", "feedback/José_Núñez.html":
        said = "check_row set to 1.5, score multiplied by 0.8: Très près"
        assert said in (out / file).read_text("utf-8")
    assert (out / "adjustments.csv").read_bytes() in (content, str(content).encode())


def test_the_first_run_leaves_a_file_to_fill_in(tmp_path):
    graded(tmp_path, CLASS)
    assert (tmp_path / "out/adjustments.csv").read_text("utf-8-sig") == ADJUSTMENTS


def test_zero_counts_and_whoever_is_marked_by_hand_is_not_called_ungraded(tmp_path):
    rows = "Wei Li (12),1,,,0,\nWei Li (13),1,check_row,0,,\n'007,1,check_row,2,,On paper\n"
    for _ in range(2):
        said = adjust(tmp_path, ADJUSTMENTS + rows).stdout
        assert list(scores(tmp_path).values()) == ["2", "3", "0", "3"]
    assert "Not graded" not in page(tmp_path, "007") + said
    assert "007: It has only the points that you gave" in said
    assert "2 / 6" in page(tmp_path, "007")


def test_one_row_is_for_everybody_who_has_a_score(tmp_path):
    rows = "*,1,check_row,3,,Voided\n*,1,,,0.5,\n11,1,,,0.5,\nDi,1,first_run,1,,Oral\n"
    book = "Identifier,Full name,Grade\n" + "".join(
        f"Participant {11 + n},{name},\n"
        for n, name in enumerate(["José Núñez", "Wei Li", "Wei Li", "007", "Cy", "Di"])
    )
    adjust(tmp_path, ADJUSTMENTS + rows, "--gradebook book.csv", book=book)
    assert list(scores(tmp_path).values()) == ["", "", "2", "1.5", "3", "3"]
    assert "Voided" in page(tmp_path, "José_Núñez")
    refused = adjust(tmp_path, ADJUSTMENTS + rows + "11,1,check_row,2.5,,An old appeal")
    assert "line 6: this gives José Núñez less" in refused.stderr


@pytest.mark.parametrize("is_applied", [True, False])
def test_an_appeal_never_lowers_a_better_resubmission(tmp_path, is_applied):
    appeal = ADJUSTMENTS + "11,1,check_row,2.5,,Close\n"
    adjust(tmp_path, appeal if is_applied else "")
    before = contents(write(tmp_path, {"out/adjustments.csv": appeal}) / "out")
    for _ in range(2):
        refused = graded(tmp_path, {JOSE: FULL})
        assert "adjustments.csv, line 2: this gives José Núñez 2.5" in refused.stderr
        assert contents(tmp_path / "out") == before
    for rows, score in ("", "6"), (appeal, "5.5"):
        graded(write(tmp_path, {"out/adjustments.csv": rows}))
        assert scores(tmp_path)["José Núñez"] == score


def test_more_than_full_marks_is_pointed_out(tmp_path):
    assert "give 18, which is more" in adjust(tmp_path, ADJUSTMENTS + "11,1,check_row,15,,").stdout


def test_every_row_that_cannot_be_carried_out_is_named(tmp_path):
    faults = {
        "Nobody,1,,,0.5,": "No student is called “Nobody”",
        "Wei Li,1,,,0.5,": "Wei Li (12) or Wei Li (13)",
        "11,77,,,0.5,": "no lesson '77'",
        "11,2,,,0.5,": "neither set nor handed in",
        "11,1,letters,1,,": "no scored exercise letters",
        "11,1,,4,,": "Name the exercise",
        "11,1,check_row,,0.5,": "whole lesson",
        "11,1,check_row,-1,,": "“-1” is not a number",
        "11,1,check_row,1 Feb,,": "“1 Feb” is not a number",
        "11,1,check_row,nan,,": "“nan” is not a number",
        "11,1,,,80,": "write 0.8",
        "11,1,,,0,8": "as 0.8",
        "11,1,,,0,8,": "as 0.8",
        "11,1,,,0,8,Late": "as 0.8",
        "11,1,check_row,1,2": "as 0.8",
        "12,1,,,0.5,": "Line 2 sets the factor",
    }
    refused = adjust(tmp_path, f'{ADJUSTMENTS}12,1,,,0.9,"Two\nlines"\n\n' + "\n".join(faults))
    lines = refused.stderr.splitlines()
    assert len(lines) == len(faults)
    for number, (line, reason) in enumerate(zip(lines, faults.values()), 5):
        assert f"adjustments.csv, line {number}: " in line
        assert reason in line
    assert not (tmp_path / "out/grades.csv").exists()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (ADJUSTMENTS.replace("points", "pints"), "a column pints, but no points"),
        ("11,1,check_row,1,,Why", "first line must have"),
        ((ADJUSTMENTS + "11,1,,,0.5,Поздно").encode("cp1251"), "line 2 is not in UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(tmp_path, content, reason):
    assert reason in adjust(tmp_path, content).stderr


@pytest.mark.parametrize("row", ["11,2,letters,1,,", "11,2,,,0.5,"])
def test_a_row_for_the_version_that_was_not_sat_is_refused(tmp_path, row):
    refused = adjust(tmp_path, f"{ADJUSTMENTS}*,2,letters,1,,\n{row}", "--lesson 1/2")
    (fault,) = refused.stderr.splitlines()
    assert "line 3: 11 handed in 01_check_row, not 02_letters_to_digits" in fault
    adjust(tmp_path, ADJUSTMENTS + "007,2,letters,1,,On paper", "--lesson 1/2")
    assert list(scores(tmp_path).values()) == ["1", "3", "6", "6"]
