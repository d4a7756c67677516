import os

from tests.teaching.classes import SECOND, graded, run, solved
from tests.teaching.making import DROPS_LAST_RUN, LESSON, table, write

FULL, HALF, NEXT = solved(), solved(check_row=DROPS_LAST_RUN), solved(SECOND)


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/x.ipynb"


def worksheet(*rows):
    lines = [f"Participant {row},,10\n" for row in rows]
    return "Identifier,Full name,Email address,Group,Grade,Maximum Grade\n" + "".join(lines)


def term(folder, *weeks, books=()):
    """The rows of the totals, without the header, and what the command said."""
    for n, files in enumerate(weeks):
        options = ["--gradebook", write(folder, {"b.csv": books[n]}) / "b.csv"] if books else []
        assert graded(folder, files, *options, source=f"in{n}", out=f"week{n}").exit_code == 0
    said = run("totals", *sorted(folder.glob("week*")), "--out", folder / "term.csv").stdout
    return [list(row.values()) for row in table(folder / "term.csv")], said


def test_moodles_changing_numbers_make_no_new_students(tmp_path):
    first = {moodle("Ann", 1): FULL, moodle("Bo", 2): HALF, moodle("Cy", 3): FULL[:-9]}
    rows, said = term(tmp_path, first, {moodle("Ann", 2): NEXT, moodle("=Di", 1): NEXT})
    assert list(table(tmp_path / "term.csv")[0]) == ["student", LESSON, SECOND, "total"]
    assert rows == [
        ["'=Di", "", "7", "7"], ["Ann", "6", "7", "13"], ["Bo", "3", "", "3"], ["Cy", "", "", "0"],
    ]  # fmt: skip
    assert f"Cy: {LESSON} in {tmp_path / 'week0'} was not graded" in said


def test_canvas_goes_by_number_whatever_the_name(tmp_path):
    first = {
        "liwei_101_901_x.ipynb": FULL,
        "liwei_102_902_x.ipynb": HALF,
        "a_103_903_x.ipynb": FULL,
    }
    rows, said = term(tmp_path, first, {"liwei_102_904_x.ipynb": NEXT, "b_103_905_x.ipynb": NEXT})
    assert [(row[0], row[-1]) for row in rows] == [
        ("a", "13"), ("liwei (101)", "6"), ("liwei (102)", "10"),
    ]  # fmt: skip
    assert said.startswith("Totals")


NAMESAKES = {moodle("Wei Li", 1): FULL, moodle("Wei Li", 2): HALF}, {moodle("Wei Li", 1): NEXT}


def test_namesakes_in_moodle_are_never_guessed(tmp_path):
    rows, said = term(tmp_path, *NAMESAKES)
    assert sorted(row[-1] for row in rows) == ["3", "6", "7"]
    assert "who may be the same" in said


def test_the_worksheets_addresses_tell_namesakes_apart(tmp_path):
    books = [worksheet(f"1,Wei Li,{a}@x.edu,", f"2,Wei Li,{b}@x.edu,") for a, b in ("ab", "ba")]
    rows, _ = term(tmp_path, *NAMESAKES, books=books)
    assert rows == [["Wei Li (a@x.edu)", "6", "", "6"], ["Wei Li (b@x.edu)", "3", "7", "10"]]


def test_a_teams_mark_counts_for_each_member(tmp_path):
    books = [worksheet(f"1,Ann,a@x.edu,{team}", f"2,Bo,b@x.edu,{team}") for team in ("Owls", "")]
    rows, _ = term(tmp_path, {moodle("Owls", 2): FULL}, {moodle("Bo", 2): NEXT}, books=books)
    assert rows == [["Ann", "6", "", "6"], ["Bo", "6", "7", "13"]]


def test_sections_and_spellings_are_followed(tmp_path):
    first = {"Section A/Al.ipynb": FULL, "Section B/Al.ipynb": HALF, "Section A/Bo Ek.ipynb": FULL}
    rows, _ = term(tmp_path, first, {"Section B/Al.ipynb": NEXT, "Section A/bo_ek.ipynb": NEXT})
    totals = [("Al (Section A)", "6"), ("Al (Section B)", "10"), ("Bo Ek", "13")]
    assert [(row[0], row[-1]) for row in rows] == totals


def test_a_lesson_counts_once_and_from_the_week_in_which_it_was_set(tmp_path):
    second = {f"{name}/2.ipynb": NEXT for name in ("ann", "bo", "cy", "di", "ed", "flo")}
    second |= {"ann/1.ipynb": FULL, "cy/1.ipynb": FULL}
    rows, said = term(tmp_path, {"ann.ipynb": HALF, "bo.ipynb": HALF}, second, {"bo.ipynb": FULL})
    assert [row[1] for row in rows] == ["3", "3", "6", "", "", ""]
    assert "has 6, but the first mark counts" in said
    assert "came in with another week's work" in said


def test_adjustments_count_and_one_not_yet_applied_is_told(tmp_path):
    write(tmp_path, {"week0/adjustments.csv": "student,lesson,factor\nann,1,0.75"})
    rows, said = term(tmp_path, {"ann.ipynb": FULL})
    assert (rows, said[:6]) == ([["ann", "4.5", "4.5"]], "Totals")
    os.utime(tmp_path / "week0/grades.csv", (1e9, 1e9))
    assert "was changed after" in term(tmp_path)[1]


def test_bad_arguments_are_refused(tmp_path):
    graded(tmp_path, {"ann.ipynb": FULL})
    assert "not a results folder" in run("totals", tmp_path, "--out", tmp_path / "t.csv").stderr
    assert (
        "part of a results"
        in run("totals", tmp_path / "out", "--out", tmp_path / "out/grades.csv").stderr
    )


def test_namesakes_in_two_sections_are_not_joined_for_missing_each_others_week(tmp_path):
    first = {"Section A/Al.ipynb": FULL, "Section B/Bo.ipynb": FULL}
    rows, said = term(tmp_path, first, {"Section B/Al.ipynb": NEXT, "Section A/Cy.ipynb": NEXT})
    assert rows[:2] == [["Al (Section A)", "6", "", "6"], ["Al (Section B)", "", "7", "7"]]
    assert "who may be the same" in said
