"""Make classes, and run the commands on them in this process."""

import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.testing import CliRunner

from course_lib.cli import app
from course_lib.exercises.source import plain_source
from course_lib.teaching.notebooks.handouts import handouts
from tests.teaching.making import DROPS_LAST_RUN, LESSON, notebook, table, write

SECOND, THIRD = "02_letters_to_digits", "03_clue_generation"
ADJUSTMENTS = "student,lesson,exercise,points,factor,comment\n"
_RESULTS = TemporaryDirectory()  # lent to each results folder, so that a notebook is run only once


def blank(lesson):
    return notebook(handouts()[lesson].notebook.code)


def solved(lesson=LESSON, **answers):
    """The lesson's notebook, with our answers in the stubs' cells, but for `answers`."""
    code = list(handouts()[lesson].notebook.code)
    for exercise in handouts()[lesson].scored:
        name = exercise.name
        place = next(n for n, cell in enumerate(code) if f"def {name}(" in cell)
        code[place] = f"{answers.get(name) or plain_source(exercise.function)}\n\n\ncheck({name})"
    return notebook(code)


FULL, HALF, NEXT = solved(), solved(check_row=DROPS_LAST_RUN), solved(SECOND)  # 6/6, 3/6 and 7/7


def moodle(name, number, file="x.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def run(folder, command):
    """On a thread of its own, since Playwright may have an event loop running in this one."""
    with chdir(folder), ThreadPoolExecutor(1) as thread:
        arguments = shlex.split(command)
        return thread.submit(CliRunner().invoke, app, arguments, catch_exceptions=False).result()


def graded(folder, files=None, options="", source="in", out="out", **beside):
    """Add the files to `source`, and grade that. `book="…"` writes book.csv beside it."""
    write(folder / source, files or {})
    write(folder, {f"{name}.csv": content for name, content in beside.items()})
    store = Path(folder, out, ".results")
    shutil.copytree(_RESULTS.name, store, dirs_exist_ok=True)
    done = run(folder, f"grade {source} --out {out} --seed 7 {options}")
    shutil.copytree(store, _RESULTS.name, dirs_exist_ok=True)
    return done


def column(file, title):
    return [row[title] for row in table(file)]


def scores(folder, out="out"):
    """By student, where each has one row."""
    rows = table(folder / out / "grades.csv")
    found = {row["student"]: row["score"] for row in rows}
    assert len(found) == len(rows), rows
    return found


def strays(folder):
    file = folder / "out/strays.csv"
    return [row["file"] for row in table(file) if not row["student"]] if file.exists() else []


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".results" not in path.parts)
    return {path: path.read_bytes() for path in files}
