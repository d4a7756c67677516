"""Read a pack's folder, and refuse a pack that can't be graded."""

import json
import re
import sys
import traceback
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from types import ModuleType
from typing import Any

from course_lib.checking.judge import answer_key
from course_lib.errors import Refusal
from course_lib.exercises import register
from course_lib.exercises.exercise import ByHand, Exercise, parameters
from course_lib.exercises.source import plain_source
from course_lib.exercises.stand_in import on_copies
from course_lib.storage import write_atomically
from course_lib.teaching.grading.sandbox import visible_paths
from course_lib.teaching.grading.statements import is_as_given, statements_in
from course_lib.teaching.grading.student_code import numbered
from course_lib.teaching.notebooks.handouts import Handout
from course_lib.teaching.notebooks.reading import SavedNotebook, read_notebook
from course_lib.teaching.notebooks.written import answer_cells

EXERCISES = "exercises.py"
_EXAMPLE = Path(__file__).with_name("example")


def write_example(folder: Path) -> list[Path]:
    """Write a working pack to edit. Its notebook is named after the folder."""
    if folder.exists() and any(folder.iterdir()):
        raise Refusal(f"{folder} is not empty. Name a new folder for the pack.")
    files = {EXERCISES: EXERCISES, f"{folder.resolve().name}.ipynb": "exam.ipynb"}
    for name, original in files.items():
        write_atomically(folder / name, (_EXAMPLE / original).read_bytes())
    return [folder / name for name in files]


def use(folder: Path) -> str:
    """Let the grader recognise and mark the pack's notebooks. Return the lesson's name."""
    lesson = load(folder)
    for path in visible_paths():
        if folder.resolve().is_relative_to(Path(path).resolve()):
            raise Refusal(f"Move the pack out of {path}, which students' code can read.")
    register(lesson)
    return lesson.name


def load(folder: Path) -> Handout:
    """This runs the pack's Python file, which is the instructor's own, with no sandbox."""
    notebooks, file = sorted(folder.glob("[!.]*.ipynb")), folder / EXERCISES
    if not file.is_file() or len(notebooks) != 1:
        raise Refusal(
            f"{folder} is no pack: it must hold {EXERCISES} and exactly one notebook. "
            "`course new-pack DIR` makes one to edit."
        )
    (path,), variables = notebooks, _run(file)
    questions = _questions_in(variables, file)
    try:
        notebook = read_notebook(path.read_bytes())
        questions = _in_order(questions, notebook, folder)
    except Refusal as error:
        raise Refusal(f"In {path}, {error}.") from None
    heading = re.search(r"^# +(.+)", notebook.prose, re.MULTILINE)
    return Handout(
        path=path.stem,
        title=heading[1] if heading else path.stem,
        exercises=[question for question in questions if isinstance(question, Exercise)],
        notebook=notebook,
        questions=[question for question in questions if question.points],
        pack_code=b"".join(map(Path.read_bytes, sorted(folder.glob("*.py")))),
        is_private=variables.get("SHOW_PRIVATE") is not True,
    )


def _run(file: Path) -> dict[str, Any]:
    """The file's variables. It may import its neighbours, which the next pack must not find."""
    folder = str(file.parent.resolve())
    sys.path.insert(0, folder)
    module = sys.modules[folder] = ModuleType(folder)  # where `inspect` finds a class's source
    module.__file__ = str(file)
    try:
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
        return vars(module)
    except (Exception, SystemExit) as error:
        raise Refusal(f"Can't run {file}. {_explained(error, file)}") from None
    finally:
        sys.path.remove(folder)
        for neighbour in file.parent.glob("*.py"):
            if str(getattr(sys.modules.get(neighbour.stem), "__file__", "")).startswith(folder):
                del sys.modules[neighbour.stem]


def _explained(error: BaseException, file: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"Line {frame.lineno}: " for frame in frames if frame.filename == str(file)]
    return f"{''.join(places[-1:])}{type(error).__name__}: {error}"


def _questions_in(variables: dict[str, Any], file: Path) -> list[Exercise | ByHand]:
    """Every question that a variable of the file holds, by itself or in a list."""
    values = [one for v in variables.values() for one in (v if type(v) in (list, tuple) else [v])]
    found = list(dict.fromkeys(one for one in values if isinstance(one, Exercise | ByHand)))
    names = [question.name for question in found]
    if not any(question.points for question in found):
        raise Refusal(f"{file} has no exercise with points. Write `NAME = Exercise(...)`.")
    for number, question in enumerate(found):
        try:
            if isinstance(question, Exercise) and question.use:
                found[number] = question = _with_visible_use(question)
            problem = "is declared twice." if names.count(question.name) > 1 else _problem(question)
        except Exception as error:  # in the instructor's reference or generator
            problem = f"can't be tried. {_explained(error, file)}"
        if problem:
            raise Refusal(f"In {file}, {question.name} {problem}")
    return found


def _with_visible_use(exercise: Exercise) -> Exercise:
    """Students get its `use`, so a card can show a call of that."""
    use: Any = exercise.use
    (source,) = statements_in(plain_source(use))
    if source.kind != "definition" or source.uses & use.__globals__.keys():
        raise ValueError("students get `use` alone, so it must be a `def` that needs nothing else.")
    call = f"{use.__name__}({exercise.name}{', {}' * (len(parameters(use)) - 1)})"
    return replace(exercise, use=on_copies(use), call=exercise.call or call)


def _problem(question: Exercise | ByHand) -> str:
    if not isinstance(question.points, int) or question.points < 0:
        return "must have a whole number of points, or 0 for practice."
    if isinstance(question, ByHand):
        return ""
    if not question.examples:
        return "needs `examples`, so that students have something to check."
    for case, right in answer_key(question, 0):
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


def _in_order(
    questions: list[Exercise | ByHand], notebook: SavedNotebook, folder: Path
) -> list[Exercise | ByHand]:
    """As the notebook has them. They are refused if the two don't fit."""
    statements = numbered([cell.text if cell.is_code else "" for cell in notebook.cells])
    private = "|".join(re.escape(file.stem) for file in folder.glob("*.py"))
    for statement in statements:
        if statement.error:
            raise Refusal(f"a cell has a syntax error. {statement.error}")
        if re.match(rf"(from|import) ({private})\b", statement.meaning):
            raise Refusal(f"`{statement.meaning}` needs a file that students don't get")
    checked = {name for s in statements for name in re.findall(r"^check\((\w+)\)$", s.meaning)}
    answered = re.findall(r"^\W*Answer to `?(\w+)`?:", notebook.prose, re.MULTILINE)
    if unknown := checked.union(answered) - {question.name for question in questions}:
        raise Refusal(f"`{min(unknown)}` is asked for, but {EXERCISES} does not declare it")

    def place(question: Exercise | ByHand) -> int:
        name = question.name
        if isinstance(question, ByHand):
            if len(places := answer_cells(notebook, name)) != 1:
                raise Refusal(f"exactly one cell must say `Answer to {name}:`")
            text = notebook.cells[places[0]].text
            if re.search(rf"(?s)Answer to `?{re.escape(name)}\b.*[^\W_]", text):
                raise Refusal(f"students would see what follows `Answer to {name}:`. Delete it")
            return places[0]
        definitions = [s for s in statements if name in s.binds]
        if not definitions or name not in checked:
            raise Refusal(f"a cell must define `{name}` and end with `check({name})`")
        for one in definitions:
            is_partly_given = one.meaning.startswith("class") and "    ..." in one.meaning
            if not (is_partly_given or is_as_given(one.meaning, name, question.starter_source)):
                raise Refusal(f"`{name}` is written out for students to see. Leave only `...`")
        return definitions[0].cell

    return sorted(questions, key=place)
