"""Read a pack's folder, and refuse a pack that would give its answers away or can't be graded."""

import hashlib
import json
import re
import runpy
import sys
import traceback
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from course_lib.checking.judge import answer_key
from course_lib.exercises.exercise import Exercise, Lesson
from course_lib.storage import write_atomically
from course_lib.teaching.grading.statements import Statement, is_as_given, statements_in
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.lesson_files import PublishingError
from course_lib.teaching.submissions.notebook_file import Unreadable, read_notebook, text_of

EXERCISES = "exercises.py"
_EXAMPLE = Path(__file__).with_name("example")


class PackError(Unreadable, PublishingError):
    """A pack can't be used as it stands. The message says why."""


class Pack(NamedTuple):
    lesson: Lesson
    notebook: editions.Notebook  # as the instructor saved it
    version: str  # changes with its Python files


def write_example(folder: Path) -> list[Path]:
    """Write a working pack to edit. Its notebook is named after the folder."""
    if folder.exists() and any(folder.iterdir()):
        raise PackError(f"{folder} is not empty. Name a new folder for the pack.")
    files = {EXERCISES: EXERCISES, f"{folder.resolve().name}.ipynb": "exam.ipynb"}
    for name, original in files.items():
        write_atomically(folder / name, (_EXAMPLE / original).read_bytes())
    return [folder / name for name in files]


def load(folder: Path) -> Pack:
    """This runs the pack's Python file, which is the instructor's own, with no sandbox."""
    notebooks = [path for path in sorted(folder.glob("*.ipynb")) if not path.name.startswith(".")]
    if not (folder / EXERCISES).is_file() or len(notebooks) != 1:
        raise PackError(
            f"{folder} is no pack: it must hold {EXERCISES} and exactly one notebook. "
            "`course new-pack DIR` makes one to edit."
        )
    (path,) = notebooks
    text = text_of(path.read_bytes())
    try:
        code, prose = read_notebook(text)[:2]
        notebook = json.loads(text)
    except (Unreadable, ValueError) as error:
        raise PackError(f"Can't read {path}: {error}.") from None
    exercises = _exercises_in(folder / EXERCISES)
    statements = [s._replace(cell=n) for n, cell in enumerate(code) for s in statements_in(cell)]
    if problem := _notebook_problem(statements, exercises, folder):
        raise PackError(f"In {path}, {problem}")
    exercises.sort(key=lambda e: next(s.cell for s in statements if e.name in s.binds))
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    sources = b"".join(map(Path.read_bytes, sorted(folder.glob("*.py"))))
    lesson = Lesson(path.stem, heading[1] if heading else path.stem, exercises)
    return Pack(lesson, notebook, hashlib.sha256(sources).hexdigest())


def _exercises_in(file: Path) -> list[Exercise]:
    """Every Exercise that a variable of the file holds, by itself or in a list."""
    groups = (v if isinstance(v, list | tuple) else [v] for v in _run(file).values())
    found = list({e: None for group in groups for e in group if isinstance(e, Exercise)})
    names = [exercise.name for exercise in found]
    if not any(exercise.points for exercise in found):
        raise PackError(f"{file} has no exercise with points. Write `NAME = Exercise(...)`.")
    for exercise in found:
        if names.count(exercise.name) > 1:
            raise PackError(f"In {file}, two exercises are called {exercise.name}.")
        try:
            problem = _exercise_problem(exercise)
        except Exception as error:  # in the instructor's reference or generator
            problem = f"can't be tried. {_explained(error, file)}"
        if problem:
            raise PackError(f"In {file}, {exercise.name} {problem}")
    return found


def _run(file: Path) -> dict[str, Any]:
    """The file's variables. It may import its neighbours, which the next pack must not find."""
    folder = str(file.parent.resolve())
    sys.path.insert(0, folder)
    try:
        return runpy.run_path(str(file), run_name="pack")
    except (Exception, SystemExit) as error:
        raise PackError(f"Can't run {file}. {_explained(error, file)}") from None
    finally:
        sys.path.remove(folder)
        for neighbour in file.parent.glob("*.py"):
            if str(getattr(sys.modules.get(neighbour.stem), "__file__", "")).startswith(folder):
                del sys.modules[neighbour.stem]


def _explained(error: BaseException, file: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"Line {frame.lineno}: " for frame in frames if frame.filename == str(file)]
    return f"{''.join(places[-1:])}{type(error).__name__}: {error}"


def _exercise_problem(exercise: Exercise) -> str:
    if exercise.use:
        return "has `use`, which would put your code beside the students'. Test a plain call."
    if not isinstance(exercise.points, int) or exercise.points < 0:
        return "must have a whole number of points, or 0 for practice."
    if not exercise.examples:
        return "needs `examples`, so that students have something to check."
    for case, right in answer_key(exercise, 0):
        if not _is_plain(case.arguments):
            return f"has a case that is not plain data: {case.arguments!r:.200}"
        if right.kind == "returned" and '["other", ' in json.dumps(right.value):
            return f"returns something that is not plain data for {case.arguments!r:.200}"
    return ""


def _is_plain(value: Any) -> bool:
    """Does it reach the sandbox and the handout as just what it is?"""
    if type(value) in (list, tuple, set, dict):
        return all(map(_is_plain, value.items() if isinstance(value, dict) else value))
    if type(value).__module__ == "numpy":
        return bool(value.dtype.kind in "biuf")
    return value is None or type(value) in (bool, int, float, str, Fraction)


def _notebook_problem(statements: list[Statement], exercises: list[Exercise], folder: Path) -> str:
    if broken := [s.meaning for s in statements if s.kind == "broken"]:
        return f"a cell has a syntax error. {broken[0]}"
    meanings = {s.meaning for s in statements}
    for exercise in exercises:
        name = exercise.name
        definitions = [s for s in statements if name in s.binds]
        if not definitions or f"check({name})" not in meanings:
            return f"a cell must have `def {name}(...):` and end with `check({name})`."
        if not all(is_as_given(s.meaning, name, exercise.starter_source) for s in definitions):
            return f"`{name}` is written out, and students would see it. Leave only `...` in it."
    checked = {name for text in meanings for name in re.findall(r"^check\((\w+)\)$", text)}
    if unknown := checked - {exercise.name for exercise in exercises}:
        return f"`{min(unknown)}` is checked, but {EXERCISES} has no `NAME = Exercise(...)` for it."
    private = {file.stem for file in folder.glob("*.py")}
    for statement in statements:
        if statement.kind == "import" and statement.uses & private:
            return f"`{statement.meaning}` needs a file that students don't get."
    return ""
