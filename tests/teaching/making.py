"""Make notebooks, zips and classes to grade."""

import csv
import io
import json
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

from course_lib.exercises.source import plain_source
from course_lib.teaching.grading import grader
from course_lib.teaching.grading.batch import run_to_the_end
from course_lib.teaching.publishing.lesson_files import NOTEBOOKS
from course_lib.teaching.submissions.notebook_file import Notebook

LESSON = "01_check_row"
COURSE = [sys.executable, "-m", "course_lib"]
EXERCISES = grader.lesson_named(LESSON).scored
RIGHT = {exercise.name: plain_source(exercise.function) for exercise in EXERCISES}
BLANK = (NOTEBOOKS / "1_beginner" / f"{LESSON}.ipynb").read_text("utf-8")
DROPS_LAST_RUN = "def check_row(row):\n    return [len(r) for r in row.split(EMPTY)[:-1] if r]"


def cells(**answers):
    """Lesson 1's code cells, solved but for `answers`. None deletes an answer's cell."""
    found = ["".join(c["source"]) for c in json.loads(BLANK)["cells"] if c["cell_type"] == "code"]
    for name, answer in (RIGHT | answers).items():
        place = next(n for n, cell in enumerate(found) if f"\ncheck({name})" in cell)
        found[place : place + 1] = [] if answer is None else [f"{answer}\n\n\ncheck({name})"]
    return found


def notebook(code=None, **answers):
    content = [{"cell_type": "code", "source": cell} for cell in code or cells(**answers)]
    return json.dumps({"cells": content, "nbformat": 4}, ensure_ascii=False)


def zipped(files, compression=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def grade(code, lesson=LESSON, seed=7, modules=(), **evidence):
    """The marks by exercise."""
    marks = run_to_the_end(grader.grade(Notebook(tuple(code), **evidence), lesson, seed, modules))
    return {mark.exercise: mark for mark in marks}


def failures(code):
    return {name: mark.kind for name, mark in grade(code).items() if mark.kind != "passed"}


def course(*arguments, **options):
    command = [*COURSE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))
