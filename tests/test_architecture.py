"""Imports run one way, and cost little."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import course_lib

PACKAGE = Path(course_lib.__file__).parent
BASE = {"errors", "deadline", "running", "storage"}
PUZZLES = {"nonogram", "cryptarithm", "worm_eaten"}
MAY_IMPORT = {
    **dict.fromkeys(BASE, frozenset()),
    "nonogram": BASE,
    "arithmetic": BASE,
    "worm_eaten": BASE | {"arithmetic"},
    "cryptarithm": BASE | {"arithmetic"},
    "web": BASE | {"arithmetic", "cryptarithm", "worm_eaten"},
    "widgets": BASE | PUZZLES,
    "plots": frozenset(),
    "solutions": BASE | PUZZLES | {"plots"},
    "exercises": BASE | PUZZLES | {"solutions"},
    "checking": BASE | {"nonogram", "exercises"},
    "teaching": BASE | {"exercises", "checking", "nonogram"},
    "cli": BASE | {"exercises", "checking", "teaching", "web"},
    "debugger": BASE | {"checking", "exercises", "widgets"},
    "__main__": {"cli"},
    "__init__": {"checking", "errors", "exercises", "debugger"},
}
TEACHING = [  # each may import only those before it
    "notebooks", "publishing", "grading", "packs", "tables", "assignment", "roster", "gradebook",
    "submissions", "marks", "reports", "commands", "gradescope", "__init__",
]  # fmt: skip


def imported_parts(file, package="course_lib"):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{file} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            inside = (re.match(rf"{package}\.(\w+)", prefix + one.name) for one in node.names)
            yield from (found[1] for found in inside if found)


def test_imports_run_one_way():
    for file in PACKAGE.rglob("*.py"):
        if "example" in file.parts:  # an instructor's pack, which imports as any user does
            continue
        part = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert set(imported_parts(file)) <= MAY_IMPORT[part] | {part}, file


def test_imports_run_one_way_inside_teaching():
    for file in PACKAGE.glob("teaching/**/*.py"):
        part = file.relative_to(PACKAGE).parts[1].removesuffix(".py")
        earlier = TEACHING[: TEACHING.index(part) + 1]
        assert set(imported_parts(file, "course_lib.teaching")) <= set(earlier), file


def test_importing_loads_nothing_heavy():
    script = f"import sys; from course_lib import {', '.join(PUZZLES)}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "course_lib.nonogram" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "flask", "pysat", "numpy", "PIL", "IPython"}


def test_listing_the_lessons_loads_nothing_heavy():
    script = "import sys, course_lib; course_lib.progress(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "course_lib.exercises.lesson14" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "flask", "pysat", "numpy", "PIL"}


def test_lessons_import_nothing_from_each_other():
    for file in PACKAGE.glob("exercises/*.py"):
        assert "course_lib.exercises.lesson" not in file.read_text("utf-8"), file
