"""What must hold for every exercise and every lesson."""

import ast
import json
import re
from importlib import import_module

import pytest

from course_lib.checking.cards.verdict import verdict_card
from course_lib.checking.judge import judge
from course_lib.checking.observe import Outcome, observe
from course_lib.checking.source import plain_source
from course_lib.exercises import lessons
from course_lib.teaching.publishing import build
from course_lib.teaching.publishing.lesson_files import NOTEBOOKS, SOLVED, lesson_files

LESSONS = list(lessons())
PAIRS = [(lesson, exercise) for lesson in LESSONS for exercise in lesson.exercises]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
each_exercise = pytest.mark.parametrize(
    ("lesson", "exercise"), PAIRS, ids=[f"{lesson.name}-{e.name}" for lesson, e in PAIRS]
)


def verdict(exercise, answer, seed=0, trusted=False):
    """Judge as the grader does, after a trip through JSON."""
    outcomes = json.loads(json.dumps(observe(exercise, answer, seed, trusted)))
    return judge(exercise, [Outcome(*outcome) for outcome in outcomes], seed)


@each_exercise
def test_reference_passes_unless_it_is_handed_in(lesson, exercise):
    for seed in 0, 1, 2:
        assert verdict(exercise, exercise.function, seed, trusted=True).passed
    assert verdict(exercise, lambda *given: exercise.function(*given)).kind == "borrowed"


@each_exercise
def test_stub_is_not_attempted(lesson, exercise):
    cell = build.answer_cell(build.read_lesson(lesson), exercise)
    stub = next(n for n in ast.parse(cell.source).body if getattr(n, "name", "") == exercise.name)
    assert ast.get_docstring(stub)
    names = dict(vars(import_module(exercise.function.__module__)))
    exec(ast.unparse(stub), names)
    assert verdict(exercise, names[exercise.name]).kind == "untouched"


@each_exercise
def test_each_mistake_gets_its_own_message(lesson, exercise):
    assert len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        found = verdict(exercise, mistake.function, trusted=True)
        assert not found.passed, mistake.message
        assert found.mistake == mistake.message
        assert mistake.message in verdict_card(found).text


@each_exercise
def test_another_right_answer_passes(lesson, exercise):
    answers = import_module("tests.answers." + exercise.function.__module__.rpartition(".")[2])
    for seed in 0, 3:
        found = verdict(exercise, getattr(answers, exercise.name), seed)
        assert found.passed, verdict_card(found).text


@each_exercise
def test_rubbish_fails_with_a_card(lesson, exercise):
    for rubbish in 0, True, "?", [[]], [None, {}], {"A": [1]}, object(), (1.5, "■"):
        outcomes = observe(exercise, lambda *_, result=rubbish: result)
        assert "Not yet" in verdict_card(judge(exercise, outcomes)).html


@each_exercise
def test_help_is_complete(lesson, exercise):
    assert 2 <= len(exercise.hints) <= 4
    assert exercise.explanation
    assert len(plain_source(exercise.function).splitlines()) <= 26


@each_lesson
def test_solved_notebook_is_current(lesson):
    assert build.is_current(lesson), "run `course build`"


@each_lesson
def test_notebooks_are_clean(lesson):
    blank, solved = build.read_lesson(lesson), build.read_lesson(lesson, SOLVED)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in blank.cells)
    assert not re.search(r"widget-view|\"stderr\"|/tmp/|site-packages", json.dumps(solved))
    prose = "\n".join(cell.source for cell in blank.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\((?!https?:|#|attachment:)([^)#\s]+)", prose):
        for folder in NOTEBOOKS, SOLVED:
            assert ((folder / lesson.path).parent / link).exists(), link


def test_names_are_unique_and_every_notebook_is_a_lesson():
    assert len({exercise.name for _, exercise in PAIRS}) == len(PAIRS)
    notebooks = {path.as_posix() for path in lesson_files() if path.suffix == ".ipynb"}
    assert notebooks == {f"{lesson.path}.ipynb" for lesson in LESSONS}
