"""Write the lessons as the source of an nbgrader course."""

import re
import secrets
from pathlib import Path
from typing import Any

import nbformat

from course_lib.exercises import lessons
from course_lib.exercises.exercise import Exercise, Lesson
from course_lib.exercises.source import plain_source
from course_lib.storage import NOTEBOOKS
from course_lib.teaching.publishing.build import answer_cell, read_lesson
from course_lib.teaching.publishing.lesson_files import add_files, lesson_files

CONFIG = """\
c = get_config()
c.CourseDirectory.course_id = "puzzles"
c.ClearSolutions.code_stub = {"python": "# Write your answer in the function above."}
c.ExecutePreprocessor.timeout = 120
"""
# Exported courses outlive a release, so this uses no more of course_lib than it must.
# The call is not hidden, or Validate would have nothing to run, and pass any notebook.
TEST = """\
# This cell gives the points for `{name}`. In grading, fresh cases are tried as well.
from course_lib.teaching import assert_passes

seed_of_the_cases = 0
### BEGIN HIDDEN TESTS
seed_of_the_cases = {seed}
### END HIDDEN TESTS
assert_passes("{name}", globals(), seed=seed_of_the_cases)"""


def export(folder: Path) -> list[Path]:
    """Write the files that `folder` lacks, and return them. Nothing there is ever replaced."""
    files = {Path("nbgrader_config.py"): CONFIG.encode()}
    for lesson in lessons():
        assignment, home = Path("source", lesson.name), Path(lesson.path).parent
        files[assignment / f"{lesson.name}.ipynb"] = (
            f"{nbformat.writes(_source(lesson))}\n".encode()
        )
        for path in lesson_files():  # an adapted lesson may have a picture or data beside it
            if path.suffix != ".ipynb" and home in path.parents[:-1]:
                files[assignment / path.relative_to(home)] = (NOTEBOOKS / path).read_bytes()
    return add_files(folder, files)


def _source(lesson: Lesson) -> Any:
    notebook = read_lesson(lesson)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\]\((?:[\w.]+/)*(\w+)\.ipynb", r"](../\1/\1.ipynb", cell.source)
    for exercise in lesson.exercises:
        answer = answer_cell(notebook, exercise)
        answer.source = _with_solution(answer.source, exercise)
        # A practice exercise may be called test_check_row, which is the id of a test cell.
        grade_id = exercise.name if exercise.points else f"practice_{exercise.name}"
        answer.metadata["nbgrader"] = _metadata(grade_id, solution=True)
    for exercise in lesson.scored:
        seed = 1 + secrets.randbelow(999_999_999)
        test = nbformat.v4.new_code_cell(TEST.format(name=exercise.name, seed=seed))
        test.metadata["nbgrader"] = _metadata(
            f"test_{exercise.name}", grade=True, locked=True, points=exercise.points
        )
        notebook.cells.insert(notebook.cells.index(answer_cell(notebook, exercise)) + 1, test)
    return notebook


def _metadata(grade_id: str, **fields: object) -> dict[str, object]:
    flags = dict.fromkeys(["grade", "solution", "locked", "task"], False)
    return {"schema_version": 3, "grade_id": grade_id, **flags, **fields}


def _with_solution(source: str, exercise: Exercise) -> str:
    """The answer between nbgrader's marks, below the stub or a bug hunt's faulty code."""
    start, check, end = source.rpartition(f"check({exercise.name})")
    answer = plain_source(exercise.function)
    return f"{start}### BEGIN SOLUTION\n{answer}\n### END SOLUTION\n{check}{end}"
