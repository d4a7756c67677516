import pytest

from course_lib.errors import Refusal
from course_lib.exercises import lesson_called, lessons
from course_lib.exercises.exercise import Lesson


@pytest.mark.parametrize(
    "given", ["1", "01", "1.0", "Lesson 1", "lesson01", "01_check_row.ipynb", "Check-Row"]
)
def test_a_lesson_goes_by_its_number_or_its_name(given):
    assert lesson_called(given).name == "01_check_row"


def test_every_name_and_title_finds_its_own_lesson():
    for lesson in lessons():
        assert lesson_called(lesson.name) is lesson_called(lesson.title) is lesson
    assert lesson_called("0").name == "00_start_here"
    assert lesson_called("14").name == "14_sat_solver"
    assert lesson_called("14b").name == "14b_designing_a_solver"


def test_an_exact_name_wins_among_packs():
    packs = [Lesson(name, "Exam", []) for name in ("exam_a", "examA")]
    assert lesson_called("examA", packs) is packs[1]


@pytest.mark.parametrize("given", ["", "99", "1.5", "check"])
def test_an_unknown_lesson_is_refused_with_the_known_ones(given):
    with pytest.raises(Refusal, match=r"There is no lesson .*01_check_row"):
        lesson_called(given)
