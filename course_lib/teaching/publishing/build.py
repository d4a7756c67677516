"""Make the solved notebooks from the learners' notebooks and the reference solutions."""

import ast
import os
import re
from itertools import product
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError

from course_lib.errors import Refusal
from course_lib.exercises.exercise import Exercise, Lesson
from course_lib.exercises.source import plain_source
from course_lib.storage import NOTEBOOKS, write_atomically
from course_lib.teaching.publishing.lesson_files import SOLVED, copy_lessons

_WIDGET = "application/vnd.jupyter.widget-view+json"


def read_lesson(lesson: Lesson, folder: Path = NOTEBOOKS) -> Any:
    return nbformat.read(folder / f"{lesson.path}.ipynb", as_version=4)


def answer_cell(notebook: Any, exercise: Exercise) -> Any:
    """The cell that defines the exercise's function and ends with its check."""
    name = exercise.name
    pattern = re.compile(rf"^def {name}\(.*^check\({name}\)\s*\Z", re.MULTILINE | re.DOTALL)
    cells = [c for c in notebook.cells if c.cell_type == "code" and pattern.search(c.source)]
    if len(cells) != 1:
        raise Refusal(f"One cell must have `def {name}` and end with `check({name})`.")
    return cells[0]


def with_answer(source: str, exercise: Exercise) -> str:
    """An answer cell's source, with the reference solution in place of the stub."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    stub = next(node for node in functions if node.name == exercise.name)
    lines, first = source.split("\n"), min([stub.lineno, *(d.lineno for d in stub.decorator_list)])
    lines[first - 1 : stub.end_lineno] = [plain_source(exercise.function)]
    return "\n".join(lines)


def solved(lesson: Lesson) -> Any:
    """The lesson with its answers filled in, not yet run."""
    notebook = read_lesson(lesson)
    for exercise in lesson.exercises:
        cell = answer_cell(notebook, exercise)
        cell.source = with_answer(cell.source, exercise)
        if "explain" in cell.metadata.get("tags", []):  # prose that would give the answer away
            why = nbformat.v4.new_markdown_cell(exercise.explanation, id=f"{cell.id}-why")
            notebook.cells.insert(notebook.cells.index(cell) + 1, why)
    for prediction, cell in product(lesson.predictions, notebook.cells):
        opening = f'predict("{prediction.name}", guess='
        answer = repr(prediction.answer).replace("'", '"')
        cell.source = cell.source.replace(f"{opening}...", opening + answer)
    return notebook


def is_current(lesson: Lesson) -> bool:
    """Has the solved notebook the right cells? Whether its outputs hold is for nbval to say."""
    if not (SOLVED / f"{lesson.path}.ipynb").exists():
        return False
    stored, wanted = (
        [(cell.cell_type, cell.source, cell.metadata.get("tags")) for cell in notebook.cells]
        for notebook in (read_lesson(lesson, SOLVED), solved(lesson))
    )
    return stored == wanted


def build(lesson: Lesson) -> None:
    notebook = solved(lesson)
    run_in_kernel(notebook, Path(lesson.path).parent)
    for exercise in lesson.exercises:
        if f"Passed: {exercise.name}" not in str(cards := answer_cell(notebook, exercise).outputs):
            told = "\n".join(card.get("data", {}).get("text/plain", "") for card in cards)
            raise Refusal(f"The reference solution does not pass in the notebook:\n{told}")
    for data in (one.get("data", {}) for cell in notebook.cells for one in cell.get("outputs", [])):
        # A widget without its kernel shows an error, so keep only its picture, if it has one.
        if data.pop(_WIDGET, None) and list(data) == ["text/plain"]:
            data["text/markdown"] = "*Run this cell to use its controls.*"
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    notebook.metadata["language_info"] = {"name": "python"}
    write_atomically(SOLVED / f"{lesson.path}.ipynb", nbformat.writes(notebook) + "\n")


def run_in_kernel(notebook: Any, level: Path | None = None) -> None:
    """In an empty folder, or at that level of a fresh copy of the course, with no progress."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy_lessons(Path(folder), None if level else [])
        client = NotebookClient(notebook, timeout=120, record_timing=False, coalesce_streams=True)
        client.comm_open_handlers.clear()  # so a slider's first picture lands in its cell
        here, variables = str(Path(folder, level or "")), os.environ | {"COURSE_HOME": folder}
        try:
            client.execute(cwd=here, env=variables, stderr=DEVNULL)
        except (CellExecutionError, CellTimeoutError) as error:
            raise Refusal(f"The notebook does not run to its end. {error}") from None
