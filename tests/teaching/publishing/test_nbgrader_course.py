import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from course_lib.exercises import lessons
from course_lib.teaching.publishing.nbgrader_course import export
from tests.teaching.making import LESSON, course, table


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbgrader")
    run = course("export-nbgrader", folder)
    assert run.returncode == 0, run.stderr
    return folder


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # it runs `alembic`
    environment = os.environ | {"PATH": path}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_nbgrader_gives_full_marks_when_solved_and_0_when_blank(exported):
    nbgrader(exported, "generate_assignment", LESSON)
    for student, version in ("solved", "source"), ("blank", "release"):
        shutil.copytree(exported / version / LESSON, exported / "submitted" / student / LESSON)
    nbgrader(exported, "autograde", LESSON)
    nbgrader(exported, "export")
    rows = table(exported / "grades.csv")
    scores = {row["student_id"]: (row["score"], row["max_score"]) for row in rows}
    assert scores == {"solved": ("6.0", "6.0"), "blank": ("0.0", "6.0")}
    told = nbgrader(exported, "validate", f"release/{LESSON}/{LESSON}.ipynb")
    assert "VALIDATION FAILED ON 4 CELL(S)" in told


def test_a_test_cell_that_the_first_release_exported_still_works():
    cell = "from course_lib.teaching import assert_passes\n\n"
    cell += 'assert_passes("count_filled", globals(), seed=734)'
    exec(cell, {"count_filled": lambda row: row.count("■")})
    with pytest.raises(AssertionError, match="Not yet: count_filled"):
        exec(cell, {"count_filled": lambda row: len(row)})


@pytest.mark.parametrize("lesson", list(lessons()), ids=lambda lesson: lesson.name)
def test_nbgrader_takes_every_answer_out_and_finds_every_point(exported, lesson):
    from nbgrader.nbgraderformat import read
    from nbgrader.preprocessors import ClearSolutions

    from course_lib.teaching.grading.statements import statements_in
    from course_lib.teaching.publishing.build import answer_cell, read_lesson

    def functions(cell):
        return [s.meaning for s in statements_in(cell.source) if s.binds]

    with (exported / "source" / lesson.name / f"{lesson.name}.ipynb").open(
        encoding="utf-8"
    ) as file:
        source = read(file, nbformat.NO_CONVERT)
    points = [cell.metadata.get("nbgrader", {}).get("points") for cell in source.cells]
    assert list(filter(None, points)) == [exercise.points for exercise in lesson.scored]
    release, _ = ClearSolutions(code_stub={"python": "..."}).preprocess(source, {})
    for exercise in lesson.exercises:
        ours, theirs = (answer_cell(one, exercise) for one in (read_lesson(lesson), release))
        assert functions(theirs) == functions(ours)


def test_an_instructors_edits_are_kept(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text("mine")
    assert len(export(tmp_path)) >= len(list(lessons()))
    assert export(tmp_path) == []
    assert (tmp_path / "nbgrader_config.py").read_text() == "mine"
