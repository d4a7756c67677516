"""A card says what is true of the failing run, at the line that a teacher would point at."""

import re
from textwrap import dedent

import pytest

from course_lib import Exercise, check, hint
from course_lib.checking.diagnosis.code import read_code
from course_lib.checking.diagnosis.patterns import patterns
from course_lib.exercises import lessons
from tests.checking.cells import cell

NOTEBOOK = """
from functools import cache
from course_lib.nonogram import EMPTY, FILLED, UNKNOWN
from course_lib.solutions.lesson06 import put_in_front
from course_lib.solutions.lesson08 import sweep, unknown_grid
from course_lib.solutions.lesson09 import propagate_queue, run_fits
from course_lib.solutions.lesson10 import unknown_cells, with_cell
"""


def total(xs):
    return sum(xs)


TOTAL = Exercise(total, examples=[[], [1], [2, 2], [3, -1, 3], [4, 0, 5, 4]])


@pytest.fixture
def card_for(capsys):
    def card_for(source, exercise=None):
        """The card for the last function at the left margin."""
        name = re.findall(r"^def (\w+)", source, re.MULTILINE)[-1]
        check(cell(source, cell(NOTEBOOK))[name], exercise)
        return " ".join(capsys.readouterr().out.split())

    return card_for


def assert_points(card, source, words):
    [line] = [n for n, text in enumerate(source.splitlines(), 1) if text.endswith("#!")]
    assert re.search(rf"Look at line {line}\b", card), card
    assert words in card


def edited(source, old, new):
    assert dedent(source).count(old) == 1
    return dedent(source).replace(old, new)


KAKURO = """
    def is_possible(runs, digits):
        for total, cells in runs:
            used = [digits[cell] for cell in cells if cell in digits]
            if len(set(used)) < len(used):
                return False
            if sum(used) > total:
                return False
            if len(used) == len(cells) and sum(used) != total:
                return False
        return True
    def solve_kakuro_medium(runs):
        white = sorted({cell for total, cells in runs for cell in cells})
        digits = {}
        def search(n):
            if n == len(white):
                return True
            for digit in range(1, 10):
                digits[white[n]] = digit
                if is_possible(runs, digits):
                    if search(n + 1):
                        return True
                del digits[white[n]]
            return False
        return digits if search(0) else None"""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("True\n            del digits[white[n]]", "True  #!", "`digits` still holds it"),
        ("in range(1, 10):", "in b'\\1\\2\\3':  #!", "never goes on with the right guess"),
        ("sum(used) > total:", "sum(used) % 2:  #!", "gives `False` here"),
        (
            "if search(n + 1):\n                    return True",
            "return bool(search(n + 1))  #!",
            "gives up here as soon as a guess has failed",
        ),
    ],
)
def test_a_search_with_the_learners_own_helpers(old, new, words, card_for):
    source = edited(KAKURO, old, new)
    assert_points(card_for(source), source, words)


COLOURS = """
    def lines(clue, size):
        if not clue:
            return ["." * size] if size >= 0 else []
        (length, colour), rest = clue[0], clue[1:]
        run = colour * length + ("." if rest and rest[0][1] == colour else "")
        starts = ["." * gap + run for gap in range(size - length + 1)]
        return [start + end for start in starts for end in lines(rest, size - len(start))]
    def narrow(across, down):
        for _ in across + down:
            for r in range(len(across)):
                for c in range(len(down)):
                    both = {one[c] for one in across[r]} & {one[r] for one in down[c]}
                    across[r] = [one for one in across[r] if one[c] in both]
                    down[c] = [one for one in down[c] if one[r] in both]
    def search(across, down):
        narrow(across, down)
        if not all(across + down):
            return None
        for r in range(len(across)):
            if len(across[r]) > 1:
                for guess in across[r]:
                    trial = list(across)
                    crossing = list(down)
                    trial[r] = [guess]
                    if found := search(trial, crossing):
                        return found
                return None
        return [options[0] for options in across]
    def solve_colour_medium(rows, columns):
        across = [lines(clue, len(columns)) for clue in rows]
        return search(across, [lines(clue, len(rows)) for clue in columns])"""


def test_a_guess_that_spoils_a_shared_list(card_for):
    source = edited(COLOURS, "list(down)", "down  #!")
    assert_points(card_for(source), source, "makes no full copy of `down`")


def test_a_search_whose_options_lack_the_solution_is_given_no_false_line(card_for):
    card = card_for(edited(COLOURS, 'rest and rest[0][1] == colour else ""', 'rest else ""'))
    assert "Not yet" in card
    assert "Look at line" not in card


COUNT_FITS = """
    def count_fits(clue, line):
        memo = {}
        def ways(placed, start):
            key = (placed, start)
            if key in memo:
                return memo[key]
            if placed == len(clue):
                return 0 if FILLED in line[start:] else 1
            count = 0
            if line[start : start + 1] in (EMPTY, UNKNOWN):
                count += ways(placed, start + 1)
            if run_fits(line, start, clue[placed]):
                count += ways(placed + 1, start + clue[placed] + 1)
            memo[key] = count
            return count
        return ways(0, 0)"""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(placed, start)\n        if", "start  #!\n        if", "share the"),
        ("        key =", "        memo = {}  #!\n        key =", "was worked out"),
        (
            "def count_fits(clue, line):\n    memo = {}",
            "memo = {}  #!\ndef count_fits(clue, line):",
            "`memo` is made only once",
        ),
        ("def count_fits", "@cache  #!\ndef count_fits", "`@cache` keeps the arguments"),
    ],
)
def test_memos(old, new, words, card_for):
    source = edited(COUNT_FITS, old, new)
    assert_points(card_for(source), source, words)


CHECK_ROW = """
    def check_row(row):
        clue, n, i = [], 0, 0
        while i < len(row):
            if row[i] == FILLED:
                n += 1
            elif n > 0:
                clue.append(n)
                n = 0
            i += 1
        return clue + [n] if n else clue"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (edited(CHECK_ROW, "        i += 1\n", "").replace("len(row):", "len(row):  #!"), "stays"),
        (edited(CHECK_ROW, "        i += 1", "    i += 1  #!"), "stands outside the loop"),
        (
            "def check_row(row):\n n = 0\n for cell in row:\n  while cell == FILLED:  #!\n"
            "   n += 1\n return [n] * bool(n)",
            "`while` repeats; `if` asks once",
        ),
    ],
)
def test_endless_loops(source, words, card_for, capsys):
    assert_points(card_for(source), source, words)
    hint("check_row")
    assert "What should end this loop?" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "def check_row(row):\n for cell in row:\n  n = 0  #!\n  m = 1\n  k = 2\n"
            " if n > 0:\n  return [m]\n return []",
            "`n` gets its first value here",
        ),
        (
            "def first_run(row):\n for i in range(len(row)):\n  if row[i + 1] == EMPTY:  #!\n"
            "   return 7\n return 0",
            "`row[i + 1]` asks for position 1",
        ),
        (
            "def all_rows(length):\n if length == 0:\n  return ['']\n"
            " return put_in_front('x', all_rows(length - 1))  #!",
            "`all_rows(1)` is wrong, though every call that it makes of itself is right",
        ),
        (
            "def propagate(rows, columns, grid):\n sweep(rows, columns, grid)  #!\n return grid",
            "`sweep` gives back a result, and this line throws it away",
        ),
        (
            "def propagate(rows, columns, grid):\n for _ in range(11):  #!\n"
            "  grid = grid and sweep(rows, columns, grid)\n return grid",
            "stops after 11 passes",
        ),
        (
            "def solve_nonogram(rows, columns):\n"
            " grid = propagate_queue(rows, columns, unknown_grid(rows, columns))\n"
            " if grid is None or UNKNOWN not in grid:  #!\n  return grid",
            "with whole rows",
        ),
        (
            "def is_colour_solution(rows, columns, grid):\n"
            " runs = [[[1, cell] for cell in row if cell != '.'] for row in grid]\n"
            " return runs == rows  #!",
            "a list, with `(1, ",
        ),
    ],
)
def test_bad_values(source, words, card_for):
    assert_points(card_for(source), source, words)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("n = 0\n for x in xs:\n  n + x  #!\n return n", "throws it away"),
        ("n = 0\n n == sum(xs)  #!\n return n", "drops the answer"),
        ("for x in xs:\n  return x  #!\n return 0", "No second pass"),
        ("ys = [9]\n ys = ys.append(1)  #!\n return len(ys)", "gives back `None`"),
        ("xs = len(xs)  #!\n y = 2\n z = 3\n return xs[y]", "`xs` becomes a whole number"),
        ("if len(xs) == '0':  #!\n  return 0\n return 9", "They are never equal"),
        ("x = {}.get(1)  #!\n y = 2\n z = 3\n return x[y]", "`x` becomes None here"),
        ("n = sum(xs)\n xs.append(0)  #!\n return n", "changes an argument"),
    ],
)
def test_an_exercise_that_names_no_mistakes(body, words, card_for):
    source = f"def total(xs):\n {body}"
    assert_points(card_for(source, TOTAL), source, words)


@pytest.mark.parametrize("leftover", ["pass", "..."])
def test_a_leftover_after_return_is_no_cause(leftover, card_for):
    card = card_for(f"def total(xs):\n n = len(xs)\n n = n * 7\n return n\n {leftover}", TOTAL)
    assert "Not yet" in card
    assert "never runs" not in card
    assert not re.search("Look at line [45]", card)


def test_our_own_answers_show_no_pattern():
    for exercise in (exercise for lesson in lessons() for exercise in lesson.exercises):
        assert not list(patterns(read_code(exercise.function))), exercise.name


def test_flasks_request_is_not_asked_anything(card_for):
    source = "from flask import request\ndef total(xs):\n len(xs) + 1  #!\n return xs and request"
    assert_points(card_for(source, TOTAL), source, "throws it away")
