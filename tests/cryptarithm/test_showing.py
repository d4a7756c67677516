import re

import pytest

from course_lib.cryptarithm import Puzzle, solutions

ANSWER = dict(zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2]))


def lines(thing):
    rows = (re.sub("<.*?>| ", "", row) for row in thing._repr_html_().split("</div>"))
    return [row for row in rows if row]


def test_a_solution_shows_its_columns_and_carries():
    found = next(solutions("MONEY = SEND + MORE"))
    assert lines(found)[:4] == ["111", "9567", "+1085", "10652"]
    assert repr(found) == "<Solution 10652 = 9567 + 1085>"
    assert {found} == set(solutions("money=send+more"))


def test_other_equations_are_shown_on_a_line():
    assert lines(next(solutions("A * A - 1 = 8"))) == ["3×3−1=8", "A=3"]


def test_a_board_learns_the_parts_of_a_sum():
    puzzle = Puzzle("AB + 1□ = CA")
    assert (puzzle.addends, puzzle.total) == ((("A", "B"), ("1", "□1")), ("C", "A"))
    assert (puzzle.letters, puzzle.leading) == (("A", "B", "C"), {"A", "C"})
    assert puzzle.fill({"A": 4}) == "4B + 1□ = C4"
    assert Puzzle("A - B = C").columns({}) == []


@pytest.mark.parametrize(
    ("digits", "place", "column"),
    [
        ({}, 0, (0, None)),
        ({"D": 7, "E": 5, "Y": 2}, 0, (0, True)),
        ({"D": 7, "E": 5, "Y": 3}, 0, (0, False)),
        ({"D": 7, "E": 5}, 1, (1, None)),
        ({"S": 9, "M": 1, "O": 0, "E": 5}, 3, (0, True)),
        ({"S": 8, "M": 1, "O": 5}, 3, (None, False)),
        ({"S": 7, "M": 1, "O": 8}, 3, (None, None)),
        ({"M": 2}, 4, (None, False)),
        (ANSWER, 4, (1, True)),
    ],
)
def test_columns_under_some_digits(digits, place, column):
    assert Puzzle("SEND + MORE = MONEY").columns(digits)[place] == column


def test_a_carry_out_of_the_last_column_is_wrong():
    assert Puzzle("A + B = C").columns({"A": 7, "B": 8, "C": 5}) == [(0, False)]


def test_holds_checks_the_rules_as_well_as_the_sum():
    puzzle = Puzzle("A + B = C")
    tries = [(1, 2, 3), (1, 2, 4), (2, 2, 4), (1, 2), (9, 2, 11)]
    assert [puzzle.holds(dict(zip("ABC", t))) for t in tries] == [True, False, False, False, False]
    assert not Puzzle("A + B = A").holds({"A": 1, "B": 0})


def test_the_iterator_shows_itself_without_being_used_up():
    found = solutions("A + B = C")
    assert "32 solutions. The first 12 are shown." in found._repr_html_()
    assert repr(found) == "<solutions of A + B = C>"
    assert len(list(found)) == 32


def test_says_when_only_a_lone_zero_would_help():
    assert "lone_zero=True" in solutions("A + B = A")._repr_html_()
    for text in ("A = B", "A + B = C"):
        assert "lone_zero" not in solutions(text)._repr_html_()


def test_no_solution_comes_with_the_reading_if_that_was_in_doubt():
    assert "read as ABCDX4 = DCBA" in solutions("abcdx4=dcba")._repr_html_()
    assert "read as" not in solutions("A = B")._repr_html_()
