"""The projects' puzzles are sound, and their tiers tell methods apart by the work that they do."""

from functools import partial
from xml.etree import ElementTree

import pytest

from course_lib.checking.judge import judge
from course_lib.checking.observe import observe
from course_lib.exercises import colour_puzzles, kakuro_puzzles, lesson15, lesson16
from course_lib.exercises.exercise import Slip
from course_lib.running.calls import call
from course_lib.running.limits import Stopped
from course_lib.solutions.lesson15 import solve_colour_large
from course_lib.solutions.lesson16 import solve_kakuro_large
from tests.answers import lesson15 as colour_answers


def ends_within(most_calls, solver, arguments):
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        if frame.f_code.co_name.startswith("<"):  # a generator being closed would not stop
            return
        calls += 1
        if calls > most_calls:
            raise Stopped

    return call(solver, arguments, 10, count).kind == "returned"


def solved_without_a_guess(solver, *arguments):
    """The result of a reference solver, whose `search` must be called only once."""
    names = []
    result = call(solver, arguments, 60, lambda frame, *_: names.append(frame.f_code.co_name))
    assert (result.kind, names.count("search")) == ("returned", 1)
    return solver(*arguments)


@pytest.mark.parametrize("name", colour_puzzles.PUZZLES)
def test_each_picture_comes_back_from_its_clues(name):
    puzzle, picture = colour_puzzles.PUZZLES[name], colour_puzzles.PICTURES[name].split()
    assert solve_colour_large(*puzzle) == picture
    if name in ("fish", "swan", "forest"):  # the notebook says so of these
        solved_without_a_guess(solve_colour_large, *puzzle)


@pytest.mark.parametrize("name", kakuro_puzzles.PUZZLES)
def test_reasoning_alone_solves_each_kakuro(name):
    runs = kakuro_puzzles.PUZZLES[name]
    digits = kakuro_puzzles.digits_of(kakuro_puzzles.SOLUTIONS[name].split())
    assert solved_without_a_guess(solve_kakuro_large, runs) == digits
    assert all(2 <= len(cells) <= 6 for _, cells in runs)


@pytest.mark.parametrize(
    ("lesson", "tier", "calls"),
    [(lesson15, 2, 8_000), (lesson15, 3, 10_000), (lesson16, 2, 50_000), (lesson16, 3, 5_000)],
)
def test_a_tier_is_too_much_for_the_solver_of_the_tier_before(lesson, tier, calls):
    before, exercise = lesson.LESSON.exercises[tier - 1 : tier + 1]
    last = exercise.cases()[-1].arguments
    assert ends_within(calls, exercise.function, last)
    assert not ends_within(3 * calls, before.function, last)


@pytest.mark.parametrize(
    ("exercise", "every_guess"),
    [
        (lesson15.SOLVE_COLOUR_LARGE, "across[r]"),
        (lesson16.SOLVE_KAKURO_LARGE, "sorted(options[cell])"),
    ],
)
@pytest.mark.parametrize("only", ["[:1]", "[-1:]"])
def test_a_solver_that_never_takes_a_guess_back_fails(exercise, every_guess, only):
    slip = Slip(f"in {every_guess}:", f"in {every_guess}{only}:")
    hasty = slip.made_in(exercise.function).function
    small = [case.arguments for case in exercise.cases() if case.role == "ordinary"]
    assert any(hasty(*puzzle) is None and exercise.function(*puzzle) for puzzle in small)


def test_the_colour_verifier_may_not_leave_the_clues_to_us():
    def is_colour_solution(rows, columns, grid):
        return colour_puzzles.puzzle_of(grid) == (rows, columns)

    exercise = lesson15.IS_COLOUR_SOLUTION
    assert judge(exercise, observe(exercise, is_colour_solution)).kind == "borrowed"


def test_counting_in_place_of_listing_solves_the_forest():
    solver = partial(colour_answers.solve_colour_large, solve_line=colour_answers.by_counting)
    assert solver(*colour_puzzles.PUZZLES["forest"]) == colour_puzzles.PICTURES["forest"].split()


def test_a_wrong_solution_is_told_where():
    fault = lesson15.fault_in(["RRB", "BB."], *colour_puzzles.PUZZLES["flag"])
    assert fault.startswith("Row 1 of your grid has the runs `[(2, 'B')]`")
    fault = lesson16.fault_in(kakuro_puzzles.digits_of(["13", "97"]), lesson16.square(4, 16, 12, 8))
    assert fault.startswith("The run from `(1, 1)` to `(2, 1)`")


def texts(drawing):
    return [node.text for node in ElementTree.fromstring(drawing.svg).findall(".//{*}text")]


def test_drawings_hold_the_clues_and_keep_text_as_text():
    assert texts(colour_puzzles.draw([[(2, "R")]], [[(1, "R")], [(1, "<")]])) == ["2R", "1R", "1<"]
    drawing = kakuro_puzzles.draw(kakuro_puzzles.PUZZLES["first"], {(1, 1): "<b>"})
    assert texts(drawing) == ["12", "8", "4", "<b>", "16"]
